"""Every public number of a game, now and over time."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction
from threading import Lock
from time import time
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache, cached
from django.db.models import F, Min

from lawspeaker.boards.guide import guide_for
from lawspeaker.engine import PLAYERS, Admin, Attribute, Variable, View, codec
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.references import declarations
from lawspeaker.service.past import Past
from lawspeaker.service.reports import moment
from lawspeaker.storage.journal import Append, history
from lawspeaker.storage.models import StoredGame, StoredSample

MOST_CHARTED = 120  # moments
MOST_EXPORTED = 2_000
KEPT_EVERY = 32  # public lines. Counted in entries, the moments would show how much is done in secret.
MOST_KEYS = 12  # of a number that is kept for something other than players, such as gangs
THE_GAME = ""  # holds a number that is nobody's

Numbers = dict[str, dict[str, int | float]]  # by name, then by whose it is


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


def keep_up(append: Append, admin: Admin) -> None:
    """Store the numbers with a change now and then, while the game is at hand. To load it again is slow."""
    public = [told for told in append.told if not told.reader]
    if any(told.number % KEPT_EVERY == 0 for told in public):
        sample = Sample(public[-1].number, public[-1].time, admin.read(None, numbers))
        append.samples.append((append.game.pk, sample.line, codec.encode(sample)))


class Course:
    """How a game's numbers have gone. Make one while the game is held still, and ask it afterwards."""

    def __init__(self, game: StoredGame, admin: Admin) -> None:
        self._past = Past(game, admin.game.catalogue)
        line = admin.public_lines
        told = history(game.pk, None, line, most=1)  # a script's line may have come out empty
        self.present = Sample(line, told[0].time if told else time(), admin.read(None, numbers))

    def over_time(self, most: int = MOST_CHARTED) -> list[Sample]:
        """The numbers just after each public line or, in a longer game, once in each two, four, eight..."""
        return self._sampled(self._stride(most))

    def make_up(self) -> None:
        """Store those of a game that was played elsewhere, as many as anyone may ask for."""
        self._sampled(max(self._stride(MOST_EXPORTED), KEPT_EVERY))

    def _stride(self, most: int) -> int:
        return 1 << (self.present.line // most).bit_length()

    def _sampled(self, stride: int) -> list[Sample]:
        past, latest_line = self._past, self.present.line
        kept = _first_in_each(past, stride, latest_line) if stride >= KEPT_EVERY else {}
        samples = [_sample(past, 1)]
        missing = []
        for line in range(stride, latest_line, stride):
            if line > samples[-1].line:
                samples.append(sample := kept.get(line) or _sample(past, line))
                if stride >= KEPT_EVERY and line not in kept:
                    missing.append(StoredSample(game=past.game, line=sample.line, body=codec.encode(sample)))
        StoredSample.objects.bulk_create(missing, ignore_conflicts=True)
        return [*(sample for sample in samples if sample.line < latest_line), self.present]


def _first_in_each(past: Past, stride: int, latest_line: int) -> dict[int, Sample]:
    """Of those that are stored, by the line that begins their stretch."""
    stored = past.game.samples.filter(line__lt=latest_line)
    firsts = stored.values(stretch=F("line") / stride).annotate(first=Min("line")).values("first")
    rows = stored.filter(line__in=firsts).values_list("line", "body")
    return {line - line % stride: msgspec.json.decode(body, type=Sample) for line, body in rows}


@cached(LRUCache(2 * MOST_EXPORTED), key=lambda past, line: (past.game.pk, line), lock=Lock())
def _sample(past: Past, line: int) -> Sample:
    sequence = past.telling(line)
    entry = past.entry(sequence)
    return Sample(entry.public_lines, entry.wall_time, past.after(sequence).read(None, numbers))


def as_csv(samples: Iterable[Sample]) -> str:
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
