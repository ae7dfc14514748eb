"""Every public number of a game, now and over time."""

import csv
import io
from collections.abc import Iterator
from fractions import Fraction
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from lawspeaker.boards.guide import guide_for
from lawspeaker.engine import PLAYERS, Attribute, Variable, View
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.references import declarations
from lawspeaker.service.past import Past
from lawspeaker.service.reports import moment

MOST_CHARTED = 120  # moments
MOST_EXPORTED = 2_000
MOST_KEYS = 12  # of a number that is kept for something other than players, such as gangs
THE_GAME = ""  # holds a number that is nobody's

Numbers = dict[str, dict[str, float]]  # by name, then by whose it is


class Sample(NamedTuple):
    line: int
    time: float
    numbers: Numbers


def numbers(view: View) -> Numbers:
    """Give it a spectator's view."""
    found: Numbers = {}
    for name, column in guide_for(view).standings().items():
        found[name] = dict(column)
    for cell in declarations(view):
        values: dict[str, Any] = {}
        if not isinstance(cell, Cell) or not (cell.notation.control == "number" or type(cell.default) is int):
            continue
        if isinstance(cell, Variable) and view.sees(cell, None):
            values = {THE_GAME: view[cell]}
        elif isinstance(cell, Attribute) and cell.keys is PLAYERS:
            values = {player: cell.shown(view, player) for player in view.players if view.sees(cell, player)}
        elif isinstance(cell, Attribute) and not any(cell.pieces) and len(cells := view.items(cell)) <= MOST_KEYS:
            values = {cell.keys.label(view, key): value for key, value in cells}
        if values := {who: _plain(value) for who, value in values.items() if value is not None}:
            name = cell.name.replace("_", " ")
            found[f"{name} ({cell.rule.rpartition('/')[2]})" if name in found else name] = values
    return found


def _plain(value: float | Fraction) -> float:
    return int(value) if value == int(value) else round(float(value), 2)


def over_time(past: Past, latest_line: int, most: int = MOST_CHARTED) -> Iterator[Sample]:
    """The numbers just after each public line or, in a longer game, after every second, fourth, eighth..."""
    stride = 1 << (latest_line // most).bit_length()
    covered = 0
    for line in sorted({1, *range(stride, latest_line, stride), latest_line}):
        if line > covered:
            sample = _sample(past, line)
            covered = sample.line
            yield sample


@cached(LRUCache(2 * MOST_EXPORTED), key=lambda past, line: (past.game.pk, line), lock=Lock())
def _sample(past: Past, line: int) -> Sample:
    sequence = past.telling(line)
    entry = past.entry(sequence)
    return Sample(entry.public_lines, entry.wall_time, past.after(sequence).read(None, numbers))


def as_csv(samples: Iterator[Sample]) -> str:
    """A row each time that a number changes."""
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(("line", "time", "number", "of", "value"))
    latest: dict[tuple[str, str], float] = {}
    for sample in samples:
        for name, values in sample.numbers.items():
            for who, value in values.items():
                if latest.get((name, who)) != value:
                    latest[name, who] = value
                    rows.writerow((sample.line, moment(sample.time), _inert(name), _inert(who), value))
    return text.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, and turns one such as 007 or 1-2 into a number or date."""
    return text if not text or text[0].isalpha() else f"'{text}"
