"""Each player may vote Yes or No on a proposal, in public, and change their vote until the count. The
author counts as Yes, and may withdraw the proposal until someone else has voted. Votes are counted once
everyone has voted, or after {vote_hours}. More Yes than No accepts the proposal, and a tie rejects it. It
needs a quorum of {quorum} besides its author, or it is dead.

Bots never decide for people: with two or more people in the game they have no vote, and with one they
vote Yes."""

from lawspeaker.engine import Rule, View
from lawspeaker.procedure import proposals, voting

rule = Rule("castle/voting", "Voting", includes=[voting.rule])
rule.sets(voting.QUORUM, 1)


@rule.refuse(proposals.Withdraw)
def too_late_once_another_has_voted(game: View, withdraw: proposals.Withdraw) -> str | None:
    others = voting.ballots(game, withdraw.proposal).keys() - {withdraw.actor}
    return "Someone else has voted on it, so it can no longer be withdrawn." if others else None
