"""Each player may vote Yes or No on a proposal, in public, and change their vote until the count. The
author counts as Yes, and may withdraw the proposal until someone else has voted. Votes are counted once
everyone has voted, or after {vote_hours}. More Yes than No accepts the proposal, and a tie rejects it. It
needs a quorum of {quorum} besides its author, or it is dead.

Bots never decide for people: with two or more people in the game they have no vote, and with one they
vote Yes."""

from lawspeaker.engine import Rule
from lawspeaker.procedure import voting, withdrawing

rule = Rule("castle/voting", "Voting", includes=[withdrawing.rule])
rule.sets(voting.QUORUM, 1)
