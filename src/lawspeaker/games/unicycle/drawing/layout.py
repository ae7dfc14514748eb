"""Where each territory stands as the Wheel turns, and the way that each link takes between them."""

from cmath import phase, pi, rect

from lawspeaker.boards.graph_picture import Line, rounded
from lawspeaker.games.unicycle.rules.land.board import GRAPH

TYRE = 420  # from the hub
# The rings that are clear of tokens, for links between what turns and what does not.
LACING = (156, 184)
CRANK_LANES = {"pedal-1": 340, "pedal-5": 360}
BEND = pi / 24


class Layout:
    """The rims turn clockwise by eighths. The spokes follow by quarters, so as to keep clear of the frame."""

    def __init__(self, position: int) -> None:
        self.quarters = position // 2
        turned = {"rim": position * pi / 4, "spoke": self.quarters * pi / 2}
        self.at = {
            node.id: complex(node.x, -node.y) * rect(1, turned.get(_kind(node.id), 0)) for node in GRAPH.nodes.values()
        }

    def is_wound(self, origin: str, target: str) -> bool:
        """Whether the Wheel has carried one end of a link away from the other."""
        return bool(self.quarters) and {_kind(origin), _kind(target)} in ({"axle", "spoke"}, {"pedal", "spoke"})

    def line(self, origin: str, target: str) -> Line:
        if _kind(origin) > _kind(target):
            return self.line(target, origin)[::-1]
        start, end, kinds = self.at[origin], self.at[target], (_kind(origin), _kind(target))
        if target not in GRAPH.neighbours[origin]:
            return [start, end]
        if kinds == ("rim", "rim"):
            return [start, *_arc(phase(start), phase(end / start), TYRE, TYRE)[1:-1], end]
        if not self.is_wound(origin, target):
            return [start, end]
        if kinds == ("axle", "spoke"):
            return rounded([start, *_arc(phase(start), (0, 1, 2, -1)[self.quarters] * pi / 2, *LACING)[2:-1:3], end])
        if abs(end - start) > TYRE * 0.6:
            # The way round the bottom never meets the Fork.
            first, last = ((phase(point) + pi / 2) % (2 * pi) - pi / 2 for point in (start, end))
            lane = CRANK_LANES[origin]
            return rounded([start, *_arc(first, last - first, lane, lane)[3:-2:3], end])
        return [start, end]


def _kind(territory: str) -> str:
    return territory.partition("-")[0]


def _arc(angle: float, sweep: float, inner: float, outer: float) -> list[complex]:
    steps = round(abs(sweep) / BEND)
    return [rect(inner + (outer - inner) * step / steps, angle + sweep * step / steps) for step in range(steps + 1)]
