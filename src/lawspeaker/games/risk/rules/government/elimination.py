"""A player who owns no territory, once an order or a step is over, is out. They take no more turns, and all that they
still hold vanishes. They may watch, and have their say on the result."""

from lawspeaker.engine import EVERYONE, PLAYERS, Event, Game, Player, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.government import players

rule = Rule("risk/elimination", "Elimination", needs=[units.rule])
OUT = rule.attribute("eliminated", of=Player, holds=bool, default=False, seen_by=EVERYONE)
FALLEN = rule.variable(
    "_fallen", holds=tuple[tuple[str, ...], ...], default=(), seen_by=EVERYONE
)  # in order, with ties


@rule.event("{player} is eliminated.", seen_by=EVERYONE)
class Eliminated(Event):
    player: Player


@rule.query
def keeps_them_in(game: View, unit: units.Unit) -> bool:
    """Whether this unit alone would keep its owner in the game."""
    return units.holds_ground(game, unit)


@remembered
def _is_landless(game: View, player: Player) -> bool:
    return would_fall(game, player)


def would_fall(game: View, player: Player, losing: tuple[units.Unit, ...] = ()) -> bool:
    return not any(keeps_them_in(game, unit) for unit in units.owned_by(game, player) if unit not in losing)


@rule.adjust(players.remaining)
def the_eliminated_play_no_more(game: View, remaining: tuple[Player, ...]) -> tuple[Player, ...]:
    return tuple(player for player in remaining if not game[OUT, player])


@rule.whenever(*units.DISPOSITIONS, PLAYERS)
def the_landless_are_out(game: Game) -> None:
    if fallen := tuple([player for player in players.remaining(game) if _is_landless(game, player)]):
        game[FALLEN] += (fallen,)
        for player in fallen:
            game.happen(Eliminated(player))


@rule.carry_out(Eliminated)
def their_forces_vanish(game: Game, eliminated: Eliminated) -> None:
    game[OUT, eliminated.player] = True
    units.disband(game, eliminated.player)
