"""A number over time, with a line for each holder, laid out for a template."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

SIZE = 1000  # of the plot each way; the page stretches it
MOST_TICKS = 5
DASHES = ("", "9 5", "2 5", "12 4 2 4", "5 5", "16 6", "2 3 2 9", "7 3 7 9")


@dataclass
class Line:
    name: str
    colour: str
    dashes: str
    path: str
    latest: float


@dataclass
class Chart:
    lines: list[Line]
    values: list[tuple[str, str]]  # each tick's label, and how far down it stands
    moments: list[tuple[int, str]]  # each tick's line of history, and how far across


def plot(samples: Sequence[tuple[int, Mapping[str, float]]], colour: Callable[[str], str]) -> Chart:
    everything = [value for _, values in samples for value in values.values()]
    ticks = _ticks(min(0, *everything), max(1, *everything))
    first, last = samples[0][0], samples[-1][0]

    def across(line: float) -> float:
        return (line - first) / max(last - first, 1)

    def down(value: float) -> float:
        return (ticks[-1] - value) / (ticks[-1] - ticks[0])

    lines = []
    for nth, name in enumerate(dict.fromkeys(name for _, values in samples for name in values)):
        path, is_drawing, latest = "", False, 0.0
        for line, values in samples:
            x = f"{SIZE * across(line):.0f}"
            if name in values:
                latest = values[name]
                y = f"{SIZE * down(latest):.0f}"
                path += f"H{x}V{y}" if is_drawing else f"M{x} {y}"
            is_drawing = name in values
        ending = f"H{SIZE}" if is_drawing else ""
        lines.append(Line(name, colour(name), DASHES[nth % len(DASHES)], path + ending, latest))
    return Chart(
        sorted(lines, key=lambda line: -line.latest),
        [(f"{tick:,}", f"{down(tick):.1%}") for tick in ticks],
        [(tick, f"{across(tick):.1%}") for tick in _ticks(first, last + 1) if first <= tick <= last],
    )


def _ticks(least: float, most: float) -> list[int]:
    """Round whole numbers that span these two."""
    rough = max((most - least) / MOST_TICKS, 1)
    unit: int = 10 ** floor(log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    return [step * nth for nth in range(floor(least / step), ceil(most / step) + 1)]
