"""Before rolling to move, a player chooses up, down, left or right, with up as the default, and moves along that column
or row. Both wrap, and holes are skipped. The top square in play of each column is on the Home Straight, and the bottom
one on the Starting Line. Each step up off the Home Straight gains a lap, with its pay, and each step down off the
Starting Line loses one. Other moves still follow the numbers."""

from itertools import pairwise

from lawspeaker.engine import CANCEL, EVERYONE, Cancel, Event, Game, Player, Rule, Stage, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, neighbours, null_space
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.board.neighbours import OFFSETS, Direction
from lawspeaker.games.nomopoly.rules.travel import dice, laps, movement, turns
from lawspeaker.procedure.choices import Choice

rule = Rule("nomopoly/compass-movement", "Compass movement", needs=[dice.rule, neighbours.rule, laps.rule])


@rule.action("roll {direction}", seen_by=EVERYONE)
class RollTowards(turns.UsesTurn):
    """Take your turn in a direction."""

    direction: Direction


@rule.event(seen_by=EVERYONE, awaited="{player} chooses a direction to move in")
class WhichWay(Choice):
    dice: int
    still_to_throw: int
    direction: Direction = "up"


def _cell(square: Square) -> tuple[int, int]:
    return boards.cell(boards.number_of(square))


@rule.bar(RollTowards)
def only_on_a_board(game: View, player: Player) -> str | None:
    return null_space.unless_on_a_board(game, player)


@rule.carry_out(RollTowards)
def off_they_go(game: Game, roll: RollTowards) -> None:
    turns.begin(game, roll.actor)
    if (count := dice.movement_dice(game, roll.actor)) > 0:
        game.happen(dice.Throw(roll.actor, count, heading=roll.direction))
    turns.finish(game, roll.actor)


@rule.replace(dice.Throw)
def a_direction_comes_first(game: Game, throw: dice.Throw) -> Event | Cancel | None:
    if throw.heading in OFFSETS:
        return None
    if throw.forced:
        return throw.but(heading="up")
    calendar.ask(game, WhichWay(throw.player, throw.dice, throw.still_to_throw))
    return CANCEL


@rule.carry_out(WhichWay)
def then_the_dice(game: Game, way: WhichWay) -> None:
    if not null_space.holds(game, way.player):
        game.happen(dice.Throw(way.player, way.dice, still_to_throw=way.still_to_throw, heading=way.direction))


@rule.adjust(movement.path, stage=Stage.SET)
def along_the_line(
    game: View, path: tuple[Square, ...], origin: Square, steps: int, heading: str
) -> tuple[Square, ...]:
    if heading not in OFFSETS or not path:
        return path
    fixed = 0 if heading in ("up", "down") else 1
    squares = {
        origin,
        *(square for square in boards.track_of(game, origin) if _cell(square)[fixed] == _cell(origin)[fixed]),
    }
    line = sorted(squares, key=_cell, reverse=heading in ("down", "left"))
    start = line.index(origin)
    return tuple(line[(start + step) % len(line)] for step in range(1, steps + 1))


@rule.adjust(laps.crossings, stage=Stage.SET)
def over_the_top_is_a_lap(game: View, crossed: int, origin: Square, path: tuple[Square, ...], heading: str) -> int:
    rise = {"up": 1, "down": -1}.get(heading)
    if rise is None:
        return crossed
    return rise * sum((_cell(after)[1] - _cell(before)[1]) * rise <= 0 for before, after in pairwise((origin, *path)))
