"""The Admin looks for settled proposals once a submission, and all else that falls at that moment, is done.

So they are counted in number order, many votes or counts need one look, and a vote that is changed at once settles
nothing.
"""

from collections.abc import Callable, Collection

from lawspeaker.engine import PLAYERS, Event, Game, Rule, View, core
from lawspeaker.engine.changes import Change
from lawspeaker.procedure import proposals
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/reviews", "Reviews")
FEW = 10  # proposals that one submission votes on. With more, it costs less to look at all that are open.


# It tells of secret ballots, so nobody sees it, and what a command reads must not depend on whether one is coming.
@rule.event()
class Review(Event, Business):
    proposal: Proposal | None = None  # or all that are open

    place_among_ties = 9


def ask_for_one(game: Game) -> None:
    """For a rule to call when something that bears on `voting.is_settled` has changed."""
    if proposals.open_ones(game) and not game.is_scheduled(Review()):
        game.schedule(Review())


def ask_about(game: Game, concerned: Collection[Proposal], is_ready: Callable[[View, Proposal], bool]) -> None:
    """Most votes settle nothing, and need no review."""
    if len(concerned) > FEW:
        ask_for_one(game)
        return
    for proposal in sorted(concerned):
        if is_ready(game, proposal):
            game.schedule(Review(proposal))


def take_together(game: Game, first: Review) -> list[Proposal]:
    """What this review is to look at, with all the others that are coming."""
    asked = [first, *(review for review, _ in game.timers(Review))]
    for review in asked:
        game.cancel(review)
    return proposals.open_ones(game) if Review() in asked else sorted(r.proposal for r in asked if r.proposal)


@rule.whenever(PLAYERS, core.IS_BOT)
def other_voters_or_rules_may_settle_any(game: Game) -> None:
    ask_for_one(game)


@rule.after(Change)
def so_may_an_edit(game: Game, change: Change) -> None:
    ask_for_one(game)
