"""Proposals are counted in the order in which they were made. One that is ready waits, and may still be voted on, until
no older one is open. An urgent matter, such as an appeal, neither waits nor holds others up."""

from lawspeaker.engine import CANCEL, EVERYONE, Cancel, Game, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.proposals import URGENT, Proposal

rule = Rule("procedure/queue", "The queue", needs=[voting.rule], revision=2)
IS_DUE = rule.attribute("_is_due", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)


@remembered
def oldest(game: View) -> Proposal | None:
    return next((proposal for proposal in proposals.open_ones(game) if not game[URGENT, proposal]), None)


def must_wait(game: View, proposal: Proposal) -> bool:
    return not (game[URGENT, proposal] or proposals.unless_open(game, proposal) or proposal == oldest(game))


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
    proposal = oldest(game)
    if proposal and game[IS_DUE, proposal]:
        game[IS_DUE, proposal] = False
        game.schedule(voting.VotingCloses(proposal))
    elif proposal:
        voting.close_early_if_settled(game, [proposal])


@rule.on_repeal
def those_that_waited_are_counted(game: Game) -> None:
    for proposal in game.where(IS_DUE, True):
        game.schedule(voting.VotingCloses(proposal))
