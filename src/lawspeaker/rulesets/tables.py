"""A running game's players, open proposals and rules, from CSV or from rows pasted out of a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from lawspeaker.engine import Malformed
from lawspeaker.engine.commands import tidy
from lawspeaker.engine.notation import words_of
from lawspeaker.rulesets import records
from lawspeaker.rulesets.labels import label_of
from lawspeaker.rulesets.model import Leftover, Reading

MOST_ROWS = 500

_PLAYERS = {
    "name": ("name", "player", "players", "player name"),
    "points": ("points", "score", "scores"),
    "offices": ("offices", "office", "role", "roles"),
}
_PROPOSALS = {
    "title": ("title", "name"),
    "number": ("number", "no", "id", "proposal", "proposal number"),
    "author": ("author", "proposer", "by", "player"),
    "text": ("text", "body"),
    "changes": ("changes",),
}
_RULES = {
    "number": ("number", "no", "id", "rule number"),
    "text": ("text", "wording", "description", "rule text"),
    "title": ("title", "name"),
    "section": ("section", "category"),
    "type": ("type", "status", "mutability"),
    "power": ("power",),
    "revision": ("revision",),
}


class Member(NamedTuple):
    name: str
    points: int | None = None
    offices: tuple[str, ...] = ()


class OpenProposal(NamedTuple):
    number: int
    title: str
    author: str
    text: str
    changes: str  # as they would be typed after a proposal's title


def members(text: str, remarks: list[str]) -> list[Member]:
    return [
        Member(
            _needed(place, row, "name"),
            _whole(place, row["points"]) if row["points"] else None,
            tuple(office.strip() for office in re.split(r"[;,\n]", row["offices"]) if office.strip()),
        )
        for place, row in _rows(text, "players", _PLAYERS, remarks)
    ]


def open_proposals(text: str, remarks: list[str]) -> list[OpenProposal]:
    return [
        OpenProposal(
            _whole(place, _needed(place, row, "number").removeprefix("#")),
            _needed(place, row, "title"),
            _needed(place, row, "author"),
            row["text"] if row["changes"] else _needed(place, row, "text"),
            row["changes"],
        )
        for place, row in _rows(text, "proposals", _PROPOSALS, remarks)
    ]


def rules(lines: Sequence[str]) -> Reading | None:
    """None unless an early line names columns for a number and a text. Either may be called just "Rule"."""
    for line in lines[:10]:
        names = {" ".join(_name_in(cell)) for cell in re.split(r"[,;\t]", line[:300])}
        lacking = [column for column in ("number", "text") if names.isdisjoint(_RULES[column])]
        is_a_sentence = any(name.count(" ") > 2 for name in names)
        if len(lacking) <= ("rule" in names) and not is_a_sentence:
            return _rules("\n".join(lines), _RULES | dict.fromkeys(lacking, ("rule",)))
    return None


def _rules(text: str, columns: Mapping[str, tuple[str, ...]]) -> Reading:
    reading = Reading()
    for place, row in _rows(text, "rules", columns, reading.remarks):
        label = label_of(_needed(place, row, "number"))
        if label is None or label.rest:
            raise Malformed(f'{place}: "{row["number"][:40]}" is not a rule\'s number. Write one like 101 or 2.3.')
        rule, unused = records.understood(row | {"number": label.facts.number, "text": _needed(place, row, "text")})
        if row["type"].lower() == "repealed":
            reading.leftovers.append(Leftover(place.lower(), "repealed", f"{rule.title} {rule.text}".strip()))
        else:
            reading.rules.append(rule)
            reading.leftovers += [Leftover(place.lower(), "other columns", f"{c}: {row[c]}") for c in sorted(unused)]
    return reading


def _name_in(cell: str) -> tuple[str, ...]:
    return words_of(cell.replace("#", " number "))


def _rows(
    text: str, what: str, columns: Mapping[str, tuple[str, ...]], remarks: list[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    """The header is the early row that names the most columns, with whichever separator makes it so."""
    if not text.strip():
        return
    known = {words_of(name): column for column, names in columns.items() for name in names}
    tables = [_cells(text, what, separator) for separator in ",;\t"]
    headers = [(table, at) for table in tables for at in range(min(len(table), 10))]
    table, at = max(
        headers, key=lambda h: len({known.get(_name_in(c)) for c in h[0][h[1]][1]} - {None}), default=([], 0)
    )
    header = table[at][1] if table else []
    named = [known.get(_name_in(cell)) for cell in header]
    if not any(named):
        raise Malformed(f"The table of {what} needs a row that names its columns: {', '.join(columns)}.")
    if twice := next((column for column in columns if named.count(column) > 1), None):
        raise Malformed(f"The table of {what} has two columns for the {twice}. Remove or rename one.")
    if len(table) > MOST_ROWS:
        raise Malformed(f"The table of {what} is too long. The limit is {MOST_ROWS} rows.")
    unread = [f'the column "{cell}"' for cell, column in zip(header, named, strict=True) if cell and not column]
    unread += [f"line {line}" for line, _ in table[:at]]
    remarks += [f"In the table of {what}, {part} was not read." for part in unread]
    for line, cells in table[at + 1 :]:
        place = f"Line {line} of the {what}"
        if any(cells[len(header) :]):
            raise Malformed(f"{place} has more cells than there are columns. Put quotes round a cell with a comma.")
        if cells[0].startswith("```") or cells[0].lower().rstrip(":") in ("total", "totals"):
            remarks.append(f"In the table of {what}, line {line} was not read.")
        elif cells != header:
            yield place, dict.fromkeys(columns, "") | {c: cell for c, cell in zip(named, cells, strict=False) if c}


def _cells(text: str, what: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows = ((reader.line_num, [tidy(cell).strip() for cell in row]) for row in reader)
    try:
        return list(islice((row for row in rows if any(row[1])), MOST_ROWS + 1))
    except csv.Error as error:
        raise Malformed(f"Line {reader.line_num} of the {what} cannot be read: {error}.") from None


def _needed(place: str, row: Mapping[str, str], column: str) -> str:
    if not row[column]:
        raise Malformed(f"{place} has no {column}.")
    return row[column]


def _whole(place: str, cell: str) -> int:
    found = re.fullmatch(r"([-+]?\d{1,9})(?:[.,]00?)?", cell.replace("\u2212", "-"))
    if found is None:
        raise Malformed(f'{place}: "{cell[:40]}" is not a whole number. Write it in digits alone, as in 1200.')
    return int(found[1])
