"""A preview's comparisons as rows of a chart: two bars, each with its interval, on one scale."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import ceil
from typing import Any

Data = Mapping[str, Any]


@dataclass
class Bar:
    style: str
    words: str
    interval: str
    length: str  # these three are shares of the chart's width
    low: str
    high: str


@dataclass
class Row:
    name: str
    colour: str
    bars: list[Bar]
    change: str
    interval: str
    is_clear: bool


def chances(games: Data, colours: Mapping[str, str]) -> list[Row]:
    rows = [(each, colours[each["name"]]) for each in games["chances"]]
    if rows and any(games["no_winner"][side]["value"] for side in ("before", "after")):
        rows.append((games["no_winner"], ""))
    top = ceil(4 * max((each[side]["high"] for each, _ in rows for side in ("before", "after")), default=1)) / 4
    return [_row(each, colour, top, "{:.0%}".format, lambda x: f"{100 * x:+.0f}", "points") for each, colour in rows]


def length(games: Data) -> list[Row]:
    each = games["length"]
    if each is None:
        return []
    top = 1.1 * max(each["before"]["high"], each["after"]["high"], 1)
    named = {**each, "name": f"{each['name'].capitalize()} left"}
    return [_row(named, "", top, "{:.1f}".format, "{:+.1f}".format, each["name"])]


def _row(
    each: Data, colour: str, top: float, said: Callable[[float], str], signed: Callable[[float], str], unit: str
) -> Row:
    bars = []
    for side in ("before", "after"):
        value, low, high = (each[side][part] for part in ("value", "low", "high"))
        shares = (f"{100 * max(figure, 0) / top:.1f}%" for figure in (value, low, high))
        bars.append(Bar(side, said(value), f"{said(low)} to {said(high)}", *shares))
    value, low, high = (
        signed(each["change"][part]).replace("-", "\N{MINUS SIGN}") for part in ("value", "low", "high")
    )
    change = f"{value} {unit}" if each["is_clear"] else "No clear effect"
    return Row(each["name"], colour, bars, change, f"{low} to {high}", each["is_clear"])
