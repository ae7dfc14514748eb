"""A grid of squares, counted from (1,1) at the lower left."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from lawspeaker.engine import Malformed, Notation, View

Point = tuple[int, int]

# Anticlockwise from the east.
DIRECTIONS: tuple[Point, ...] = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class Grid:
    """Get one from `grid_of`, which shares them. Lists of squares come in square order: by x, then y."""

    def __init__(self, size: int, wraps: bool) -> None:
        self.size = size
        self.wraps = wraps
        self.squares = tuple((x, y) for x in range(1, size + 1) for y in range(1, size + 1))
        self._round_about = [min(apart, size - apart) for apart in range(size)]  # the shorter way along one axis
        self._neighbours = {square: self._around(square, DIRECTIONS) for square in self.squares}
        self._sides = {square: self._around(square, DIRECTIONS[::2]) for square in self.squares}

    def wrapped(self) -> "Grid":
        return grid_of(self.size, wraps=True)

    def holds(self, square: Point) -> bool:
        return square in self._neighbours

    def step(self, square: Point, direction: Point) -> Point | None:
        """The next square in a direction, or None off the edge."""
        x, y = square[0] + direction[0], square[1] + direction[1]
        if self.wraps:
            return (x - 1) % self.size + 1, (y - 1) % self.size + 1
        return (x, y) if 1 <= x <= self.size and 1 <= y <= self.size else None

    def neighbours(self, square: Point) -> tuple[Point, ...]:
        """The squares that share a side or a corner."""
        return self._neighbours[square]

    def sides(self, square: Point) -> tuple[Point, ...]:
        """The squares that share a side."""
        return self._sides[square]

    def offset(self, start: Point, end: Point) -> Point:
        """The shortest way from one square to another, along each axis."""
        across, up = end[0] - start[0], end[1] - start[1]
        if self.wraps:
            half = self.size // 2
            return (across + half) % self.size - half, (up + half) % self.size - half
        return across, up

    def distance(self, start: Point, end: Point) -> int:
        across, up = abs(end[0] - start[0]), abs(end[1] - start[1])
        if self.wraps:
            across, up = self._round_about[across % self.size], self._round_about[up % self.size]
        return across if across > up else up

    def path(self, start: Point, end: Point) -> tuple[Point, ...]:
        """A shortest path, diagonal steps first, without its starting square."""
        steps = []
        while start != end:
            across, up = self.offset(start, end)
            start = self.step(start, ((across > 0) - (across < 0), (up > 0) - (up < 0))) or end
            steps.append(start)
        return tuple(steps)

    def _around(self, square: Point, directions: Sequence[Point]) -> tuple[Point, ...]:
        return tuple(sorted({step for direction in directions if (step := self.step(square, direction))}))


@lru_cache(maxsize=64)
def grid_of(size: int, *, wraps: bool = False) -> Grid:
    return Grid(size, wraps)


class Squares(Notation[Point]):
    """A square, typed as 4,2 or (4, 2)."""

    control = "place"
    pattern = r"\( ?-?\d{1,4} ?, ?-?\d{1,4} ?\)|-?\d{1,4} ?, ?-?\d{1,4}"

    def __init__(self, grid: Callable[[View], Grid]) -> None:
        self.grid = grid

    def read(self, view: View, text: str) -> Point:
        if not re.fullmatch(self.pattern, text):
            raise Malformed(f'"{text[:40]}" is not a square. Write one like 4,2.')
        x, y = map(int, re.findall(r"-?\d+", text))
        grid = self.grid(view)
        if not grid.holds((x, y)):
            raise Malformed(f"({x},{y}) is off the board, which runs from (1,1) to ({grid.size},{grid.size}).")
        return x, y

    def label(self, view: View, value: Point) -> str:
        return name_of(value)

    def spell(self, value: Point) -> str:
        return name_of(value)

    def options(self, view: View) -> Sequence[Point]:
        return self.grid(view).squares


@lru_cache(maxsize=4096)
def name_of(square: Point) -> str:
    return f"({square[0]},{square[1]})"
