"""The board is {size} squares wide and {size} high. A square is named (x,y), counting from (1,1) at the
lower left, with x running right and y up. The board may be made larger, but never smaller."""

from typing import Annotated, NamedTuple

from lawspeaker.boards.grid import Grid, Squares, grid_of
from lawspeaker.engine import Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.procedure import changes

rule = Rule("castle/board", "The board")
SIZE = rule.parameter("size", 10, least=10, most=30)


@remembered
@rule.query
def grid(game: View) -> Grid:
    return grid_of(game[SIZE])


SQUARES = Squares(grid)
Square = Annotated[tuple[int, int], SQUARES]
Path = tuple[Square, ...]


class Mark(NamedTuple):
    square: tuple[int, int]
    symbol: str
    meaning: str


@rule.query
def marks(game: View) -> tuple[Mark, ...]:
    """What other rules want drawn on the board."""
    return ()


@rule.refuse(changes.SetParameter)
def the_board_never_shrinks(game: View, change: changes.SetParameter) -> str | None:
    _, parameter, value = changes.figure_of(game, change)
    return "The board cannot shrink under its pieces." if parameter is SIZE and value < game[SIZE] else None
