"""Drawing a grid of squares."""

from collections.abc import Sequence
from itertools import pairwise

from lawspeaker.boards.grid import Grid, Point, Squares
from lawspeaker.boards.picture import Picture, Place, canvas, draw

SIDE = 60
MARGIN = 22


def corner(grid: Grid, square: Point) -> tuple[int, int]:
    """The upper left corner of a square in the picture."""
    return (square[0] - 1) * SIDE, (grid.size - square[1]) * SIDE


def empty_board(grid: Grid, notation: Squares) -> Picture:
    extent = grid.size * SIDE
    svg = canvas(-MARGIN, -4, extent + MARGIN + 4, extent + MARGIN + 4)
    places = {}
    for square in grid.squares:
        x, y = corner(grid, square)
        places[square] = Place(f"M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z")
        draw(svg, "path", "ground odd" if sum(square) % 2 else "ground", d=places[square].outline)
    for count in range(1, grid.size + 1):
        middle = (count - 0.5) * SIDE
        draw(svg, "text", "axis", str(count), x=middle, y=extent + MARGIN / 2)
        draw(svg, "text", "axis", str(count), x=-MARGIN / 2, y=extent - middle)
    draw(svg, "rect", "edge open" if grid.wraps else "edge", width=extent, height=extent)
    return Picture(svg, draw(svg, "g"), notation, places, lambda squares: _route(grid, squares))


def _route(grid: Grid, squares: Sequence[Point]) -> str:
    """A step across the seam leaves by one edge and comes in by the other."""

    def at(square: Point, across: float = 0, up: float = 0) -> str:
        x, y = corner(grid, square)
        return f"{x + SIDE * (0.5 + across):g} {y + SIDE * (0.5 - up):g}"

    path = f"M{at(squares[0])}"
    for here, there in pairwise(squares):
        across, up = grid.offset(here, there)
        if (here[0] + across, here[1] + up) != there and grid.distance(here, there) == 1:
            path += f"L{at(here, across / 2, up / 2)}M{at(there, -across / 2, -up / 2)}"
        path += f"L{at(there)}"
    return path
