"""Drawing maps of hexes, side by side. Like hexes share one path, so that a large map stays small."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lawspeaker.boards.hexes import Point
from lawspeaker.boards.picture import Picture, Place, canvas, draw
from lawspeaker.engine import Notation

WIDTH, ROW = 70, 60  # between the centres of neighbours, across and down
GAP = 3 * WIDTH  # between maps
HOME_MARGIN = 130

Pixel = tuple[int, int]


def centres(maps: Iterable[Mapping[Any, Point]]) -> dict[Any, Pixel]:
    """The first map keeps its place as it grows. Each other stands to the right of the one before."""
    found: dict[Any, Pixel] = {}
    for points in maps:
        own = {key: (WIDTH * q + WIDTH // 2 * r, ROW * r) for key, (q, r) in points.items()}
        shift = max(x for x, _ in found.values()) + GAP - min(x for x, _ in own.values()) if found else 0
        found |= {key: (x + shift, y) for key, (x, y) in own.items()}
    return found


def outline(centre: Pixel) -> str:
    return f"M{centre[0]} {centre[1] - 40}l35 20v40l-35 20-35-20v-40z"


def inner_outline(centre: Pixel) -> str:
    return f"M{centre[0]} {centre[1] - 36}l31 18v36l-31 18-31-18v-36z"


def bounds(pixels: Iterable[Pixel], margin: int) -> tuple[int, int, int, int]:
    across, down = zip(*pixels, strict=True)
    left, top = min(across) - margin, min(down) - margin
    return left, top, max(across) + margin - left, max(down) + margin - top


def empty_map(
    at: Mapping[Any, Pixel], grounds: Mapping[Any, str], notation: Notation[Any], home: Sequence[Any]
) -> Picture:
    """`grounds` gives each hex its classes, and the map opens on the hexes of `home`, or on them all."""
    svg = canvas(*bounds(at.values(), WIDTH))
    places = {key: Place(outline(centre)) for key, centre in at.items()}
    for ground in sorted(set(grounds.values())):
        draw(svg, "path", f"hex {ground}", d="".join(places[key].outline for key in at if grounds[key] == ground))

    def route(keys: Sequence[Any]) -> str:
        """It stops short of the centres at its ends, where the pieces stand."""
        points = [complex(*at[key]) for key in keys]
        for end, beside in ((0, 1), (-1, -2)):
            step = points[beside] - points[end]
            points[end] += step / (abs(step) or 1) * 20
        return "M" + "L".join(f"{point.real:.0f} {point.imag:.0f}" for point in points)

    frame = bounds((at[key] for key in home), HOME_MARGIN) if home else bounds(at.values(), WIDTH)
    return Picture(svg, draw(svg, "g"), notation, places, route, home=frame)
