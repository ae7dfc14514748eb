"""The author of a proposal may withdraw it only until someone else has voted on it."""

from lawspeaker.engine import Rule, View
from lawspeaker.procedure import proposals, voting

rule = Rule("procedure/withdrawing", "Withdrawing in time", includes=[voting.rule])


@rule.refuse(proposals.Withdraw)
def too_late_once_another_has_voted(game: View, withdraw: proposals.Withdraw) -> str | None:
    others = voting.ballots(game, withdraw.proposal).keys() - {withdraw.actor}
    return "Someone else has voted on it, so it can no longer be withdrawn." if others else None
