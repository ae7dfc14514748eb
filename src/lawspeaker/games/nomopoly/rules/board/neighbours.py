"""A square's successor is the next higher one in play, and the last square's is the first. Its predecessor is the
reverse, and both are sequential to it. Squares that share an edge are bordering, and those that share an edge or a
corner are adjacent. Bordering and adjacent never wrap, and never cross to another board."""

from bisect import bisect_left, bisect_right
from typing import Literal

from lawspeaker.engine import Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import NULL, Square

rule = Rule("nomopoly/neighbours", "Neighbours", needs=[boards.rule])

Direction = Literal["up", "down", "left", "right"]
OFFSETS: dict[Direction, tuple[int, int]] = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def onward(game: View, square: Square, steps: int) -> tuple[Square, ...]:
    """So many successors in turn or, if negative, predecessors. The square itself need not be in play."""
    track, number = boards.track_of(game, square), boards.number_of(square)
    if not track:
        return ()
    if steps >= 0:
        start = bisect_right(track, number, key=boards.number_of)
        return tuple([track[at % len(track)] for at in range(start, start + steps)])
    start = bisect_left(track, number, key=boards.number_of) - 1
    return tuple([track[at % len(track)] for at in range(start, start + steps, -1)])


@rule.query
def successor(game: View, square: Square) -> Square:
    return next(iter(onward(game, square, 1)), NULL)


@rule.query
def predecessor(game: View, square: Square) -> Square:
    return next(iter(onward(game, square, -1)), NULL)


@rule.query
def bordering(game: View, square: Square) -> tuple[Square, ...]:
    return _around(game, square, tuple(OFFSETS.values()))


@remembered
@rule.query
def adjacent(game: View, square: Square) -> tuple[Square, ...]:
    return _around(game, square, (*OFFSETS.values(), *CORNERS))


def towards(game: View, square: Square, direction: Direction) -> Square | None:
    return next(iter(_around(game, square, (OFFSETS[direction],))), None)


def direction_between(origin: Square, square: Square) -> Direction | None:
    """None unless the two are bordering."""
    (board, start, level), (other_board, end, other_level) = boards.parts(origin), boards.parts(square)
    (column, row), (other_column, other_row) = boards.cell(start), boards.cell(end)
    offset = (other_column - column, other_row - row) if (board, level) == (other_board, other_level) else None
    return next((direction for direction, step in OFFSETS.items() if step == offset), None)


def or_successor(game: View, square: Square) -> Square:
    """Where something that is sent to a square comes down."""
    return square if boards.is_in_play(game, square) else successor(game, square)


def _around(game: View, square: Square, offsets: tuple[tuple[int, int], ...]) -> tuple[Square, ...]:
    board, number, level = boards.parts(square)
    (column, row), track = boards.cell(number), boards.track_of(game, square)
    numbers = sorted(filter(None, (boards.number_in(column + right, row + up) for right, up in offsets)))
    return tuple(near for near in (boards.square_at(board, number, level) for number in numbers) if near in track)
