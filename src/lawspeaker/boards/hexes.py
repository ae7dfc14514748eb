"""Hexes in axial coordinates, numbered in a spiral from the centre."""

from collections.abc import Iterator
from itertools import count

Point = tuple[int, int]

DIRECTIONS: tuple[Point, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def around(point: Point) -> list[Point]:
    """The six hexes that share a side with it, in direction order."""
    return [(point[0] + dq, point[1] + dr) for dq, dr in DIRECTIONS]


def distance(start: Point, end: Point) -> int:
    dq, dr = end[0] - start[0], end[1] - start[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def ring(radius: int, centre: Point = (0, 0)) -> Iterator[Point]:
    """It starts at (radius, 0) from the centre, and runs toward (0, radius)."""
    q, r = centre[0] + radius, centre[1]
    if radius == 0:
        yield q, r
    for dq, dr in DIRECTIONS[2:] + DIRECTIONS[:2]:
        for _ in range(radius):
            yield q, r
            q, r = q + dq, r + dr


def spiral() -> Iterator[Point]:
    """Every hex, ring by ring."""
    for radius in count():
        yield from ring(radius)
