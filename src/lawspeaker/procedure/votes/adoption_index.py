"""A proposal may say "index N", from 1 to 9.9, and its index is 1 if it does not. To be accepted it needs at least N
times as much Yes as No, reckoned exactly, as well as more Yes than No."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import Rule, Sender, Stage, View
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.proposals import Proposal, Rider

rule = Rule("procedure/adoption-index", "The adoption index", needs=[voting.rule])


@rule.action("index {index}", "adoption index {index}", sender=Sender.EITHER)
class Index(Rider):
    """Ask for a larger majority: so many times as much Yes as No."""

    index: Annotated[float, Meta(ge=1, le=9.9)]

    def described(self, view: View) -> str:
        return f"(adoption index {self.index:g})"


def index_of(game: View, proposal: Proposal) -> float:
    return next((rider.index for rider in proposals.riders(game, proposal, Index)), 1)


@rule.adjust(voting.ratio, stage=Stage.LIMIT)
def so_many_times_no(game: View, ratio: float, proposal: Proposal) -> float:
    return max(ratio, index_of(game, proposal))
