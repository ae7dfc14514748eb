"""With many proposals open, the Admin looks for those that are settled once, and not after each vote or count."""

from lawspeaker.engine import Event, Game, Rule, View
from lawspeaker.procedure import proposals
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/reviews", "Reviews")
FEW = 10  # proposals, which cost less to look at there and then


class Review(Event, Business):
    pass


@rule.event()
class BeforeAnyCount(Review):
    """So that those which one submission settles are counted in number order."""

    place_among_ties = -9


@rule.event()
class AfterEveryCount(Review):
    place_among_ties = 9


def one_is_coming(game: View) -> bool:
    return game.is_scheduled(AfterEveryCount()) or game.is_scheduled(BeforeAnyCount())


def follow_the_counts(game: Game) -> None:
    if not one_is_coming(game) and len(proposals.open_ones(game)) > FEW:
        game.schedule(AfterEveryCount())
