"""A path that lies wholly on its owner's land, its start included, is a home move. Home moves are made first,
and all other moves after them. Within each group every unit takes one step at a time, all at once. Units are
built after moves, and buildings last.

A unit that finds itself in a square with a hostile unit halts for the rest of the turn, even before it has set
off. A player's unit also halts on entering an enemy castle. When hostile units would swap squares, a die picks
the one in which they all meet: 1 to 3 the earlier, by x and then y, and 4 to 6 the later. Paths that merely
cross do not meet."""

from itertools import combinations

from lawspeaker.engine import EVERYONE, Event, Game, Rule, View
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import OWNER, SQUARE, Unit, moving
from lawspeaker.games.castle.rules.armies.units.moving import ROUTE, Tick
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.games.castle.rules.land.board import Square

rule = Rule("castle/turn-order", "The order of a turn", needs=[turns.rule, units.rule])


@rule.event(
    "Hostile units meet between {earlier} and {later}. A roll of {die} puts them on {square}.", seen_by=EVERYONE
)
class Met(Event):
    earlier: Square
    later: Square
    die: int
    square: Square


@rule.during(turns.MOVES, overrides=[moving.all_move_together])
def home_moves_come_first(game: Game) -> None:
    home_movers = [unit for unit in moving.movers(game) if _stays_at_home(game, unit)]
    _halt_those_who_meet(game)
    moving.march(game, home_movers)
    moving.march(game, moving.movers(game))


def _stays_at_home(game: View, unit: Unit) -> bool:
    owner, squares = game[OWNER, unit], (game[SQUARE, unit], *game[ROUTE, unit])
    return owner is not None and all(castles.owner(game, square) == owner for square in squares)


@rule.replace(Tick)
def hostile_units_cannot_swap(game: Game, tick: Tick) -> Tick | None:
    steps = dict(tick.steps)
    crossings: dict[tuple[Square, ...], list[Unit]] = {}
    for unit, square in tick.steps:
        crossings.setdefault(tuple(sorted((game[SQUARE, unit], square))), []).append(unit)
    for pair, crossing in sorted(crossings.items()):
        if any(steps[a] != steps[b] and units.hostile(game, a, b) for a, b in combinations(crossing, 2)):
            die = game.roll(6)
            meeting = pair[0] if die <= 3 else pair[1]
            game.happen(Met(pair[0], pair[1], die, meeting))
            for unit in crossing:
                moving.halt(game, unit)
                if steps[unit] != meeting:
                    steps.pop(unit)
    return Tick(tuple(steps.items())) if len(steps) < len(tick.steps) else None


@rule.after(Tick)
def hostile_units_halt_each_other(game: Game, tick: Tick) -> None:
    _halt_those_who_meet(game)


def _halt_those_who_meet(game: Game) -> None:
    for unit in moving.movers(game):
        if units.has_hostile(game, unit, game[SQUARE, unit]):
            moving.halt(game, unit)


@rule.after(moving.Entered)
def an_enemy_castle_halts(game: Game, entered: moving.Entered) -> None:
    owner = game[OWNER, entered.unit]
    if owner is not None and castles.lord_of(game, entered.square) not in (None, owner):
        moving.halt(game, entered.unit)
