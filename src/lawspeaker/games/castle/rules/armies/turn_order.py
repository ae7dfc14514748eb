"""A path that lies wholly on its owner's land, its start included, is a home move. Home moves are made first,
and all other moves after them. Within each group every unit takes one step at a time, all at once. Units are
built after moves, and buildings last.

A unit that finds itself in a square with a hostile unit halts for the rest of the turn, even before it has set
off. A player's unit also halts on entering an enemy castle. When hostile units would swap squares, a die picks
the one in which they all meet: 1 to 3 the earlier, by x and then y, and 4 to 6 the later. Paths that merely
cross do not meet."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, View
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import OWNER, SQUARE, Unit, moving
from lawspeaker.games.castle.rules.armies.units.moving import ROUTE, Tick
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.games.castle.rules.land.board import Path, Square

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
    home_movers = [unit for unit, route in game.items(ROUTE) if _stays_at_home(game, unit, route)]
    _halt_those_who_meet(game)
    moving.march(game, home_movers)
    moving.march(game, moving.movers(game))


def _stays_at_home(game: View, unit: Unit, route: Path) -> bool:
    owner, squares = game[OWNER, unit], (*reversed(route), game[SQUARE, unit])  # most paths lead away from home
    return owner is not None and all(castles.owner(game, square) == owner for square in squares)


@rule.replace(Tick)
def hostile_units_cannot_swap(game: Game, tick: Tick) -> Tick | None:
    steps = dict(tick.steps)
    going: dict[tuple[Square, Square], list[Unit]] = {}
    for unit, square in tick.steps:
        going.setdefault((game[SQUARE, unit], square), []).append(unit)
    for earlier, later in sorted([(start, end) for start, end in going if start < end and (end, start) in going]):
        outward, back = going[earlier, later], going[later, earlier]
        if any(units.hostile(game, unit, other) for unit in outward for other in back):
            die = game.roll(6)
            meeting = earlier if die <= 3 else later
            game.happen(Met(earlier, later, die, meeting))
            for unit in sorted(outward + back):
                moving.halt(game, unit)
                if steps[unit] != meeting:
                    del steps[unit]
    return Tick(tuple(steps.items())) if len(steps) < len(tick.steps) else None


@rule.after(Tick)
def hostile_units_halt_each_other(game: Game, tick: Tick) -> None:
    _halt_those_who_meet(game)


def _halt_those_who_meet(game: Game) -> None:
    movers = moving.movers(game)
    shared = units.shared_squares(game) if movers else []
    for unit, square in zip(movers, game.each(SQUARE, movers), strict=True):
        if square in shared and units.has_hostile(game, unit, square):
            moving.halt(game, unit)


@rule.after(moving.Entered)
def an_enemy_castle_halts(game: Game, entered: moving.Entered) -> None:
    lord = castles.lord_of(game, entered.square)
    if lord and game[OWNER, entered.unit] not in (None, lord):
        moving.halt(game, entered.unit)
