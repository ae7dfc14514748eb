"""How units are ordered to move, and how they step."""

from itertools import pairwise

from lawspeaker.boards.grid import name_of
from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.castle.rules.armies.units.roster import SQUARE, Task, Unit, kind_of, obeys, owned_by
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board
from lawspeaker.games.castle.rules.land.board import Path, Square
from lawspeaker.procedure import sealed_orders

rule = Rule("castle/units/moving", "Moving units")

# The steps that a unit has still to take this turn, and the squares that it has stood on.
ROUTE = rule.attribute("_route", of=Unit, holds=Path, default=(), seen_by=EVERYONE)
TRAIL = rule.attribute("trail", of=Unit, holds=Path, default=(), seen_by=EVERYONE)
LAST_ENTERED = rule.attribute("_last_entered", of=Unit, holds=Square | None, seen_by=EVERYONE)


class Journey(Task):
    """A task that takes a unit off its square."""


@rule.action("move {unit} to {path}", "move {unit}[:] {path}")
class Move(Journey):
    """Send a unit along a path. List every square that it steps on."""

    path: Path


@rule.event(seen_by=EVERYONE)
class Tick(Event):
    """These units each take one step, all at once."""

    steps: tuple[tuple[Unit, Square], ...]


@rule.event(seen_by=EVERYONE)
class Entered(Event):
    unit: Unit
    square: Square


@rule.event("{unit} stops short, at {square}.", seen_by=EVERYONE)
class StoppedShort(Event):
    unit: Unit
    square: Square


@remembered
@rule.query
def movement(game: View, unit: Unit) -> int:
    return kind_of(game, unit).movement


@rule.query
def reach(game: View, unit: Unit) -> int:
    """The longest path that may be ordered, counting on whatever else the sheet orders."""
    return movement(game, unit)


def has_entered(game: View, unit: Unit) -> bool:
    """Whether a unit entered its square this turn."""
    return game[LAST_ENTERED, unit] == game[SQUARE, unit]


@rule.refuse(Move)
def a_path_must_be_walkable(game: View, move: Move) -> str | None:
    return path_objection(game, game[SQUARE, move.unit], move.path, reach(game, move.unit))


def path_objection(game: View, start: Square, path: Path, longest: int) -> str | None:
    # Paths that are too long are not kept: anyone may type any number of them, each of a thousand squares.
    return (_remembered_flaw if len(path) <= longest else _flaw)(game, start, path, longest)


def _flaw(game: View, start: Square, path: Path, longest: int) -> str | None:
    grid, squares = board.grid(game), (start, *path)
    if len(set(squares)) < len(squares):
        return f"A path starts after {name_of(start)}, where the unit stands, and may not come back to a square."
    needed = sum(map(grid.distance, squares, path))
    if needed > longest:
        return f"That takes {needed} steps, and its Movement is {longest}."
    if needed > len(path):
        steps = " ".join(name_of(step) for here, there in pairwise(squares) for step in grid.path(here, there))
        return f"A path lists every square on the way, such as: {steps}"
    return None


_remembered_flaw = remembered(_flaw)


@rule.options(Move, "unit")
def own_units(game: View, player: Player) -> list[Unit]:
    return owned_by(game, player)


@rule.options(Move, "path")
def a_path_to_each_square_in_reach(game: View, player: Player, unit: Unit) -> list[Path]:
    return paths_from(game, game[SQUARE, unit], reach(game, unit))


def paths_from(game: View, start: Square, longest: int) -> list[Path]:
    grid = board.grid(game)
    return [grid.path(start, end) for end in grid.squares if 0 < grid.distance(start, end) <= longest]


@rule.during(turns.RESOLUTION, before=[turns.BIDDING])
def old_trails_fade(game: Game) -> None:
    game.clear(TRAIL)
    game.clear(LAST_ENTERED)


@rule.during(turns.SETTING_OUT)
def movers_set_out(game: Game) -> None:
    for move in sealed_orders.given(game, Move):
        # A path is void once the unit has been driven from the square that it starts on.
        if obeys(game, move) and not game[TRAIL, move.unit]:
            set_out(game, move.unit, move.path)


def set_out(game: Game, unit: Unit, path: Path) -> None:
    """Give a unit as much of a path as it can walk this turn."""
    route = path[: max(movement(game, unit), 0)]
    while route and path_objection(game, game[SQUARE, unit], route, len(route)):
        route = route[:-1]
    game[ROUTE, unit] = route


def halt(game: Game, unit: Unit) -> None:
    game[ROUTE, unit] = ()


def movers(game: View) -> list[Unit]:
    return [unit for unit, _ in game.items(ROUTE)]


@rule.during(turns.MOVES)
def all_move_together(game: Game) -> None:
    march(game, movers(game))


def march(game: Game, marchers: list[Unit]) -> None:
    while routes := [(unit, route) for unit in marchers if (route := game[ROUTE, unit])]:
        for unit, route in routes:
            game[ROUTE, unit] = route[1:]
        game.happen(Tick(tuple([(unit, route[0]) for unit, route in routes])))


@rule.carry_out(Tick)
def each_takes_its_step(game: Game, tick: Tick) -> None:
    enter(game, tick.steps)


ARRIVALS = rule.step("arrivals", within=turns.RESOLUTION, after=[turns.MOVES], before=[turns.FIGHTS])


@rule.during(ARRIVALS)
def unfinished_moves_are_reported(game: Game) -> None:
    for move in sorted(sealed_orders.given(game, Move), key=lambda move: move.unit):
        if obeys(game, move) and (game[SQUARE, move.unit],) != move.path[-1:]:
            game.happen(StoppedShort(move.unit, game[SQUARE, move.unit]))


def enter(game: Game, steps: tuple[tuple[Unit, Square], ...]) -> None:
    """Have units enter squares, all before any rule answers."""
    for unit, square in steps:
        shift(game, unit, square)
        game[LAST_ENTERED, unit] = square
    for unit, square in steps:
        game.happen(Entered(unit, square))


def shift(game: Game, unit: Unit, square: Square) -> None:
    """Put a unit on a square, setting nothing off there."""
    game[TRAIL, unit] = (*(game[TRAIL, unit] or (game[SQUARE, unit],)), square)
    game[SQUARE, unit] = square
