"""A win or a draw ends the game."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, core
from lawspeaker.procedure import ending

rule = Rule("risk/victory", "Victory", includes=[ending.rule])


@rule.event(seen_by=EVERYONE)
class Decided(Event):
    outcome: core.Outcome
    winners: tuple[Player, ...]


@rule.carry_out(Decided)
def the_game_ends(game: Game, decided: Decided) -> None:
    ending.declare(game, decided.outcome, decided.winners)
