"""Reading a ruleset as a group keeps it, and writing one out. Nothing here does I/O.

No text is lost in the reading: each line is in a rule, in a section's name, or among the leftovers.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath

from lawspeaker.engine import Malformed
from lawspeaker.engine.commands import printable
from lawspeaker.engine.facts import whole_number
from lawspeaker.engine.notation import words_of
from lawspeaker.rulesets import documents, exports, folders, headings, records, tables
from lawspeaker.rulesets.model import Leftover, Reading, Written

__all__ = ["LARGEST", "MOST_RULES", "Leftover", "Reading", "Written", "read", "read_files"]

LARGEST = 1_000_000  # bytes, of a file or of all the files in a folder
MOST_LINES = 50_000  # in a file
MOST_RULES = 1_000
LONGEST_RULE = 50_000  # characters
SUFFIXES = ("", ".md", ".markdown", ".txt", ".text", ".rst", ".wiki", ".mediawiki", ".adoc", ".org")  # read in a folder

_NOT_TEXT = {b"%PDF": "a PDF", b"PK\x03\x04": "a Word file or an archive", b"{\\rtf": "an RTF file"}


def read(text: str) -> Reading:
    check_size(len(text))
    text = text.lstrip("\ufeff")
    if re.match(r'\s*(\{\s*"|\[\s*[{"\]])', text):
        return _settled(records.read_json(text))
    if re.match(r"\s*<(!doctype|html)", text, re.IGNORECASE):
        raise Malformed("That is the source of a web page. Copy the page's text, or its wiki markup, instead.")
    if not text.strip():
        raise Malformed("The ruleset is empty.")
    return _settled(_document(_lines(text)))


def read_files(files: Mapping[str, bytes]) -> Reading:
    """One file, or those of a folder by their paths in it."""
    check_size(sum(map(len, files.values())))
    if not files:
        raise Malformed("That folder has no file of plain text, Markdown, reStructuredText or wiki markup.")
    if len(files) == 1:
        [(name, content)] = files.items()
        return read(decoded(name, content))
    return _settled(folders.read({name: _lines(decoded(name, data)) for name, data in files.items()}, _document))


def sift(paths: Iterable[str]) -> tuple[list[str], list[Leftover]]:
    """Of the paths in a folder, those to read, and the others for reporting. Hidden files are neither."""
    shown = [path for path in sorted(paths) if not any(part.startswith(".") for part in path.split("/"))]
    endings = {path: PurePosixPath(path).suffix.lower() for path in shown}
    are_read = {path: ending in SUFFIXES or ending[1:].isdecimal() for path, ending in endings.items()}
    others = [Leftover(path, "a kind of file that is not read", "") for path in shown if not are_read[path]]
    return [path for path in shown if are_read[path]], others


def check_size(size: int) -> None:
    if size > LARGEST:
        raise Malformed(f"The ruleset is too large. The limit is {LARGEST:,} bytes.")


def decoded(name: str, content: bytes) -> str:
    if len(content) > LARGEST:
        raise Malformed(f"{name} is too large. The limit is {LARGEST:,} bytes.")
    for start, kind in _NOT_TEXT.items():
        if content.startswith(start):
            raise Malformed(f"{name} is {kind}. Save it as plain text or Markdown.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Malformed(f"{name} is not UTF-8 text (see line {line}). Save it as UTF-8.") from None
    if "\0" in text:
        raise Malformed(f"{name} is not UTF-8 text: it holds zero bytes. Save it as UTF-8.")
    return text


def _lines(text: str) -> list[str]:
    lines = re.split(r"\r\n|\r|\n", text)
    if len(lines) > MOST_LINES:
        raise Malformed(f"The ruleset is too long. The limit is {MOST_LINES:,} lines.")
    return [printable(line) for line in lines]


def _document(lines: Sequence[str]) -> Reading:
    if exports.is_one(lines):
        return exports.read(lines)
    if tabled := tables.rules(lines):
        return tabled
    if headings.is_org(lines):
        lines = [headings.from_org(line) for line in lines]
    lines = [line.expandtabs(4).replace("\u00a0", " ").rstrip() for line in lines]
    fields, start = folders.front_matter(lines)
    reading = documents.read([""] * start + lines[start:])
    if not reading.rules and any(line.startswith(">") for line in lines):  # quoted in a mail
        reading = documents.read([""] * start + [re.sub(r"^[> ]*> ?", "", line) for line in lines[start:]])
    if len(reading.rules) < 2 and fields.keys() & {"number", "rule", "id"}:
        return folders.one_rule(lines)
    reading.leave("front matter", lines, 0, start)
    return reading


def _settled(reading: Reading) -> Reading:
    """Give each rule a number that no other has."""
    if not reading.rules:
        raise Malformed(
            "No rules were found, since no line reads as a rule's heading. Begin each rule with its number, "
            'as in "101." or "Rule 101: Title", or put a heading over each.'
        )
    if len(reading.rules) > MOST_RULES:
        raise Malformed(f"The ruleset has {len(reading.rules):,} rules. The limit is {MOST_RULES:,}.")
    taken = {words_of(rule.facts.number or "") for rule in reading.rules}
    free = count(1 + max(whole_number(rule.facts.number or "") or 0 for rule in reading.rules))
    seen: set[tuple[object, ...]] = set()
    uses: Counter[str] = Counter()
    rules: list[Written] = []
    made_up = []
    for title, text, facts in reading.rules:
        number = facts.number or str(next(free))
        if len(text) + len(title) + len(facts.section) > LONGEST_RULE:
            raise Malformed(f"Rule {number} is too long. The limit is {LONGEST_RULE:,} characters: divide it.")
        made_up += [] if facts.number else [number]
        wording = (number, title, " ".join(text.split()), facts.mutable, facts.power, facts.revision)
        if wording in seen:
            reading.remarks.append(f"Rule {number} appears twice, word for word. It is kept once.")
            reading.leftovers.append(Leftover(f"rule {number}", "duplicate", f"{title}\n{text}".strip()))
            if facts.section not in {rule.facts.section for rule in rules}:
                reading.leftovers.append(Leftover(f"rule {number}", "heading", facts.section))
            continue
        seen.add(wording)
        uses[number] += 1
        if uses[number] > 1:
            other = next(f"{number}-{n}" for n in count(uses[number]) if words_of(f"{number}-{n}") not in taken)
            reading.remarks.append(f"Two different rules have the number {number}. The later is kept as {other}.")
            taken.add(words_of(number := other))
        facts = facts._replace(number=number, section=printable(facts.section))
        rules.append(Written(printable(title), printable(text), facts))
    if made_up:
        reading.remarks.append(f"Rules with no number were given one, from {made_up[0]} to {made_up[-1]}.")
    reading.rules = rules
    return reading
