"""Drawing a graph: tokens that differ in shape as well as colour, and lines that bend round whatever is in the way.

A point is a complex number, with y running down as in SVG.
"""

from cmath import pi, rect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element

from lawspeaker.boards.picture import draw

RADIUS = 38  # of a token
HEAD = 27  # the length of an arrow's head

Line = Sequence[complex]


def path(points: Line) -> str:
    return "M" + "L".join(f"{point.real:.0f} {point.imag:.0f}" for point in points)


def rounded(line: Line) -> Line:
    """With its corners cut off, twice over."""
    for _ in range(2):
        cuts = [start + (end - start) * share for start, end in pairwise(line) for share in (0.25, 0.75)]
        line = [line[0], *cuts[1:-1], line[-1]]
    return line


def circle(centre: complex, radius: int) -> str:
    return f"{path([centre - radius])}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0z"


def _polygon(corners: int, *reaches: float, turn: float = 0, shift: complex = 0) -> str:
    angles = ((corner / corners + turn) * 2 * pi - pi / 2 for corner in range(corners))
    return path([rect(reaches[at % len(reaches)] * RADIUS, angle) + shift for at, angle in enumerate(angles)]) + "z"


# By the name of a seat's colour. The style sheet cuts the dots beside players' names to match.
SHAPES = {
    "green": circle(0, RADIUS),
    "red": _polygon(4, 1.24, turn=1 / 8),
    "blue": _polygon(4, 1.24),
    "pink": _polygon(6, 1.12, turn=1 / 12),
    "orange": _polygon(3, 1.42, turn=1 / 2, shift=-1j),
    "purple": _polygon(16, 1.2, 0.86),
    "teal": _polygon(5, 1.12),
    "grey": "M-35-34H35V8Q35 32 0 44Q-35 32-35 8z",
    "nobody": circle(0, RADIUS - 8),
}


def token(layer: Element, centre: complex, colour: str, count: int) -> Element:
    style = f"token {colour}{'' if count else ' empty'}"
    drawn = draw(layer, "g", style, transform=f"translate({centre.real:.0f} {centre.imag:.0f})")
    draw(drawn, "path", d=SHAPES[colour])
    draw(drawn, "text", "long" if count > 99 else "", str(count))
    return drawn


def counter(layer: Element, colour: str, radius: float, style: str = "counter", at: complex = 0) -> None:
    """A seat's shape, at any size, for boards of every kind."""
    place = f"translate({at.real:g} {at.imag:g})" if at else ""
    draw(layer, "path", style, d=SHAPES[colour], transform=f"{place}scale({radius / RADIUS:.2f})")


def badge(layer: Element, centre: complex, words: str, style: str = "") -> None:
    drawn = draw(layer, "g", f"pill {style}", transform=f"translate({centre.real:.0f} {centre.imag:.0f})")
    width = 20 + 18 * len(words)
    draw(drawn, "rect", x=-width // 2, y=-19, width=width, height=38, rx=19)
    draw(drawn, "text", text=words)


def between_tokens(line: Line, aside: float = 0) -> list[complex]:
    """The part of a line that no token covers, moved to its right so that it can pass one going the other way."""
    marks = [0, *accumulate(abs(end - start) for start, end in pairwise(line))]
    first, last = RADIUS + 2, marks[-1] - RADIUS - 2

    def at(distance: float) -> complex:
        leg = min(sum(mark <= distance for mark in marks), len(line) - 1)
        heading = (line[leg] - line[leg - 1]) / (marks[leg] - marks[leg - 1])
        return line[leg - 1] + heading * (distance - marks[leg - 1] + aside * 1j)

    return [at(distance) for distance in (first, *(mark for mark in marks if first < mark < last - HEAD), last)]


def arrow(layer: Element, line: Line, style: str, words: str, aside: float = 15) -> None:
    *shaft, tip = between_tokens(line, aside)
    heading = (tip - shaft[-1]) / abs(tip - shaft[-1])
    neck = tip - heading * HEAD
    drawn = draw(layer, "g", f"sortie {style}")
    for stroke in ("casing", "shaft"):
        draw(drawn, "path", stroke, d=path([*shaft, neck]))
    draw(drawn, "path", "point", d=path([tip, neck + heading * 16j, neck - heading * 16j]) + "z")
    if words:
        start, end = [*shaft, tip][(len(shaft) - 1) // 2 :][:2]
        badge(drawn, (start + end) / 2 + (end - start) / abs(end - start) * (-8 + 27j), words)
