"""A proposal is accepted only if Yes comes to at least {times} times No, and someone has voted Yes. One that was open
already keeps the terms under which it opened."""

from lawspeaker.engine import Rule, Stage, View
from lawspeaker.procedure import days_to_vote, voting
from lawspeaker.procedure.proposals import Proposal

rule = Rule(
    "procedure/two-to-one-majority", "A majority of two to one", needs=[voting.rule], conflicts=[days_to_vote.rule]
)
TIMES = rule.parameter("times", 2, least=1, most=100)


@rule.adjust(voting.ratio, stage=Stage.LIMIT)
def twice_as_many(game: View, ratio: float, proposal: Proposal) -> float:
    return max(ratio, game[TIMES])
