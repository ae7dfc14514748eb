"""Proposals are counted in the order in which they were made. One that is ready waits, and may still be voted on, until
no older one is open. An urgent matter, such as an appeal, neither waits nor holds others up. Nor does a
proposal that binds only some players."""

from lawspeaker.engine import CANCEL, EVERYONE, Cancel, Event, Game, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.proposals import URGENT, Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/queue", "The queue", needs=[voting.rule], revision=2)
IS_DUE = rule.attribute("_is_due", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)


@rule.event()
class MovesUp(Event, Business):
    """A timer, so that the votes are read once the whole of a submission is in."""


def is_in_the_queue(game: View, proposal: Proposal) -> bool:
    return not game[URGENT, proposal] and proposals.binds(game, proposal) is None


@remembered
def oldest(game: View) -> Proposal | None:
    return next((proposal for proposal in proposals.open_ones(game) if is_in_the_queue(game, proposal)), None)


def must_wait(game: View, proposal: Proposal) -> bool:
    return is_in_the_queue(game, proposal) and not proposals.unless_open(game, proposal) and proposal != oldest(game)


@rule.adjust(voting.closes_early)
def only_the_oldest_closes_early(game: View, early: bool, proposal: Proposal) -> bool:
    return early and not must_wait(game, proposal)


@rule.replace(voting.VotingCloses)
def the_others_wait_their_turn(game: Game, closes: voting.VotingCloses) -> Cancel | None:
    game[IS_DUE, closes.proposal] = must_wait(game, closes.proposal)
    return CANCEL if game[IS_DUE, closes.proposal] else None


@rule.after(proposals.Closed)
@rule.after(voting.VotingOpens)
def one_that_is_closed_or_revised_is_not_due(game: Game, event: proposals.Closed | voting.VotingOpens) -> None:
    game[IS_DUE, event.proposal] = False


@rule.adjust(voting.is_held_back)
def one_that_is_due_needs_no_deadline(game: View, held: bool, proposal: Proposal) -> bool:
    return held or game[IS_DUE, proposal]


@rule.whenever(proposals.STATUS)
def the_next_moves_up(game: Game) -> None:
    if oldest(game):
        game.schedule(MovesUp())


@rule.carry_out(MovesUp)
def it_is_counted_if_it_was_waiting(game: Game, moves_up: MovesUp) -> None:
    proposal = oldest(game)
    if proposal and (game[IS_DUE, proposal] or voting.is_ready(game, proposal)):
        game[IS_DUE, proposal] = False
        voting.count_now(game, proposal)


@rule.on_repeal
def those_that_waited_are_counted(game: Game) -> None:
    for proposal in game.where(IS_DUE, True):
        game.schedule(voting.VotingCloses(proposal))
