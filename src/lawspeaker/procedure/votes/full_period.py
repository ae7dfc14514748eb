"""Votes are not counted early, even when everyone has voted, so that there is time to think again. That does not hold
for an urgent matter, such as an appeal."""

from lawspeaker.engine import Rule, View
from lawspeaker.procedure import voting
from lawspeaker.procedure.proposals import URGENT, Proposal

rule = Rule("procedure/full-period", "Voting runs its full time", needs=[voting.rule])


@rule.adjust(voting.closes_early)
def only_an_urgent_matter_closes_early(game: View, early: bool, proposal: Proposal) -> bool:
    return early and game[URGENT, proposal]
