"""A ruleset that is kept as a table with a row for each rule, in Markdown or a wiki's markup."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lawspeaker.engine.notation import words_of
from lawspeaker.rulesets import records
from lawspeaker.rulesets.headings import Heading
from lawspeaker.rulesets.labels import bare, label_of, mutability_in
from lawspeaker.rulesets.model import Leftover, Reading


class Row(NamedTuple):
    start: int
    end: int
    cells: list[str]


def read(lines: Sequence[str], headings: Sequence[Heading]) -> Reading | None:
    """None unless numbered rows make up most of the document."""
    reading, others = Reading(), list(lines)
    above = {heading.start: heading for heading in headings if heading.markup == "heading"}
    names: list[str] = []  # of the columns after the first
    has_sections = False
    over: Heading | None = None
    at = 0
    for start, end, cells in _rows(lines):
        over = next((above[line] for line in range(start, at - 1, -1) if line in above), over)
        at, section = end, over.words if over and not has_sections else ""
        label = label_of(bare(cells[0]))
        if label is None or label.rest:
            if any(map(str.isalnum, cells[0])) or cells[0] == "#":
                names = [" ".join(words_of(name)) for name in cells[1:]]
                has_sections = "section" in map(str.lower, cells)
            continue
        if len(cells) < 2 or len(names) != len(cells) - 1 or len(set(names)) < len(names):
            continue
        fields = dict(zip(names, cells[1:], strict=True))
        text = fields.pop(next((name for name in ("text", "rule", "wording", "description") if name in fields), ""), "")
        if not text:
            continue
        rule, unused = records.understood({"section": section} | fields | {"number": label.facts.number, "text": text})
        if rule.facts.mutable is None:
            rule = rule._replace(facts=rule.facts._replace(mutable=mutability_in(section)))
        reading.rules.append(rule._replace(title=bare(rule.title)))
        if unused:
            said = "\n".join(f"{name}: {cell}" for name, cell in fields.items() if name in unused)
            reading.leftovers.append(Leftover(f"line {start + 1}", "other columns", said))
        for line in (*range(start, end), *(range(over.start, over.end) if over and section else ())):
            others[line] = ""
    if len(reading.rules) < 2 or _letters(others) > 2 * _letters(lines) / 3:
        return None
    reading.leave("outside any rule", others, 0, len(others))
    return reading


def _letters(lines: Sequence[str]) -> int:
    return sum(character.isalnum() for line in lines for character in line)


def _rows(lines: Sequence[str]) -> Iterator[Row]:
    """In MediaWiki, a row runs from one |- to the next. Elsewhere it is a line."""
    opened = None
    for at, line in enumerate(lines):
        if line.startswith("{|") or (opened is not None and line.startswith(("|-", "|}"))):
            if opened is not None and lines[opened:at]:
                cells = re.split(r"^[|!]|\|\||!!", "\n".join(lines[opened:at]), flags=re.MULTILINE)
                if len(cells) > 1 and not cells[0].strip():
                    yield Row(opened, at, [cell.strip() for cell in cells[1:]])
            opened = None if line.startswith("|}") else at + 1
        elif opened is None and (line.startswith("^") or "|" in line):
            bar = "^" if line.startswith("^") else "|"
            cells = re.split(rf"(?<!\\)\{bar}", line.strip().removeprefix(bar).removesuffix(bar))
            yield Row(at, at + 1, [cell.strip().replace("\\|", "|") for cell in cells])
