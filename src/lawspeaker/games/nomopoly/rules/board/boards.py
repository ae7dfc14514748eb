"""There are two boards, A and M, whose squares start numbered from 1 to {starting_size}. Each is ten columns wide and
winds up from the bottom left, so 10 is below 11 and 20 below 21. The first and last squares of a board are the lowest
and highest that are in play."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Annotated, Literal

from lawspeaker.engine import EVERYONE, Game, Malformed, Notation, Player, Rule, View, core
from lawspeaker.engine.notation import words_of
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.nomopoly.rules import calendar

BOARDS = ("a", "m")
COLUMNS = 10
NULL = "null"  # where whatever is on neither board is


class Squares(Notation[str]):
    """Typed as A7 or, on a higher level, A7.2. Kept as a7 and a7-2."""

    control = "choice"
    pattern = r"[am] ?\d{1,3}(?:[.-]\d)?|(?:the )?null(?: space)?"

    def read(self, view: View, text: str) -> str:
        if NULL in words_of(text):
            return NULL
        typed = re.fullmatch(r"([am]) ?(\d{1,3})(?:[.-](\d))?", text.strip('"').lower())
        if not typed:
            raise Malformed(f'"{text[:40]}" is not a square. Write one like A7 or M12.')
        found = square_at(typed[1], int(typed[2]), int(typed[3] or 1))
        if not exists(view, found):
            raise Malformed(f"There is no square {name(found)}.")
        return found

    def spell(self, value: str) -> str:
        return name(value)

    def options(self, view: View) -> Sequence[str]:
        return every_square(view)


SQUARES = Squares()
Square = Annotated[str, SQUARES]
# What a player can reach to act on, or where they can be met and hurt.
Purpose = Literal["acting", "exposed"]

rule = Rule("nomopoly/boards", "The boards", needs=[calendar.rule])
STARTING_SIZE = rule.parameter("starting_size", 40, least=10, most=200)
NUMBERS = rule.variable("_numbers", holds=tuple[int, ...], default=(1,), seen_by=EVERYONE)
SQUARE = rule.attribute("square", of=Player, holds=Square, default=NULL, seen_by=EVERYONE)


def square_at(board: str, number: int, level: int = 1) -> Square:
    return f"{board}{number}" if level == 1 else f"{board}{number}-{level}"


@lru_cache(maxsize=4096)
def name(square: Square) -> str:
    return "the Null Space" if square == NULL else square.upper().replace("-", ".")


@lru_cache(maxsize=4096)
def parts(square: Square) -> tuple[str, int, int]:
    """Its board, number and level. The Null Space has "", 0 and 1."""
    if square == NULL:
        return "", 0, 1
    number, _, level = square[1:].partition("-")
    return square[0], int(number), int(level or 1)


def board_of(square: Square) -> str:
    return parts(square)[0]


@lru_cache(maxsize=4096)
def number_of(square: Square) -> int:
    return parts(square)[1]


def level_of(square: Square) -> int:
    return parts(square)[2]


def cell(number: int) -> tuple[int, int]:
    """Its column from the left and row from the bottom, from 0."""
    row, along = divmod(number - 1, COLUMNS)
    return COLUMNS - 1 - along if row % 2 else along, row


def number_in(column: int, row: int) -> int | None:
    if row < 0 or not 0 <= column < COLUMNS:
        return None
    return row * COLUMNS + (COLUMNS - column if row % 2 else column + 1)


@rule.query
def size(game: View) -> int:
    """How many numbers exist."""
    return len(game[NUMBERS])


@rule.query
def levels(game: View) -> int:
    return 1


@rule.query
def out_of_play(game: View) -> tuple[Square, ...]:
    """Squares that exist, but that nothing can be on."""
    return ()


@remembered
@rule.query
def locations(game: View, player: Player, purpose: Purpose) -> tuple[Square, ...]:
    """Where a player counts as being, their own piece first. The Null Space is not listed."""
    square = game[SQUARE, player]
    return () if square == NULL else (square,)


@rule.query
def notes(game: View, square: Square) -> tuple[str, ...]:
    """What is on a square, in a few words each."""
    return tuple(game.where(SQUARE, square))


def exists(game: View, square: Square) -> bool:
    _, number, level = parts(square)
    return number in game[NUMBERS] and 1 <= level <= levels(game)


def squares_numbered(game: View, number: int) -> list[Square]:
    return [square_at(board, number, level) for level in range(1, levels(game) + 1) for board in BOARDS]


def every_square(game: View) -> list[Square]:
    """On every level, in play or not."""
    each_level = range(1, levels(game) + 1)
    return [square_at(board, number, level) for level, board, number in product(each_level, BOARDS, game[NUMBERS])]


@remembered
def track(game: View, board: str, level: int = 1) -> tuple[Square, ...]:
    """The squares in play on one level of one board, first to last."""
    squares, closed = tuple(square_at(board, number, level) for number in game[NUMBERS]), out_of_play(game)
    return tuple(square for square in squares if square not in closed) or squares  # a board is never wholly shut


@remembered
def track_of(game: View, square: Square) -> tuple[Square, ...]:
    board, _, level = parts(square)
    return track(game, board, level) if board and level <= levels(game) else ()


def is_in_play(game: View, square: Square) -> bool:
    return square in track_of(game, square)


def first(game: View, board: str) -> Square:
    return track(game, board)[0]


def ground(game: View) -> tuple[Square, ...]:
    """The squares that chance picks among: those in play on the lowest level."""
    return track(game, "a") + track(game, "m")


def random_square(game: Game, board: str | None = None) -> Square:
    return game.pick(track(game, board) if board else ground(game))


def players_on(game: View, square: Square) -> list[Player]:
    """Those who can be met there, in seat order."""
    return [player for player in game.players if square in locations(game, player, "exposed")]


def spot(game: View, player: Player, named: Square | None, suits: Callable[[Square], object]) -> Square | None:
    """Where a player does something: on the square that they name or, with none, the first of theirs that suits."""
    within_reach = locations(game, player, "acting")
    return next((square for square in within_reach if named in (None, square) and suits(square)), None)


def unless_on(game: View, player: Player, named: Square | None) -> str | None:
    return None if spot(game, player, named, bool) else "You are not on that square."


def choice_of_spots(game: View, player: Player, *earlier: object) -> tuple[Square, ...]:
    """The options for a field that `spot` reads. With one location there is nothing to ask."""
    within_reach = locations(game, player, "acting")
    return within_reach if len(within_reach) > 1 else ()


@rule.on_enact
def lay_out_the_boards(game: Game) -> None:
    game[NUMBERS] = tuple(range(1, game[STARTING_SIZE] + 1))


@rule.adjust(core.places)
def the_boards_in_words(game: View, places: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    noted = ((square, notes(game, square)) for square in (*every_square(game), NULL))
    return (*places, *((name(square), ", ".join(words)) for square, words in noted if words))
