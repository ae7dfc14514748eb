"""If the rules leave a player unable to finish their turn, that player wins. That is so when the rules set each other
off without end on their command, or when a case that they called on their turn is finally judged paradoxical."""

from lawspeaker.engine import EVERYONE, Game, Rule, core
from lawspeaker.games.nomic.rules import first_to_win
from lawspeaker.procedure import ending, judgements
from lawspeaker.procedure.judgements import Case
from lawspeaker.procedure.pace import proposing_in_turn
from lawspeaker.procedure.pace.proposing_in_turn import MOVER

rule = Rule("nomic/deadlock", "Winning by deadlock", needs=[proposing_in_turn.rule, first_to_win.rule, judgements.rule])
CALLED_ON_TURN = rule.attribute("_called_on_turn", of=Case, holds=bool, default=False, seen_by=EVERYONE)


@rule.after(core.Looped)
def an_endless_turn_wins(game: Game, looped: core.Looped) -> None:
    if looped.actor and looped.actor == game[MOVER]:
        ending.declare(game, "paradox", [looped.actor])


@rule.after(judgements.Called)
def note_whose_turn_it_was(game: Game, called: judgements.Called) -> None:
    game[CALLED_ON_TURN, called.case] = called.caller == game[MOVER]


@rule.after(judgements.Settled)
def so_does_a_paradox(game: Game, settled: judgements.Settled) -> None:
    caller = game[judgements.CALLER, settled.case]
    if settled.verdict == "paradoxical" and game[CALLED_ON_TURN, settled.case] and caller in game.players:
        ending.declare(game, "paradox", [caller])
