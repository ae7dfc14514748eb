"""Numbered lines that begin no rule: those in the middle of a sentence, a glossary or a table of contents."""

import re
from collections import Counter
from collections.abc import Sequence

from lawspeaker.engine.notation import words_of
from lawspeaker.rulesets.headings import Heading, breaks_off, indent_of, is_a_name, is_empty
from lawspeaker.rulesets.labels import RULE_WORDS, Label, bare

_CONTENTS = re.compile(r"\W*((table of )?contents|index( of \w+)?|toc)\W*", re.IGNORECASE)
_POINTS_ELSEWHERE = re.compile(r"(\. ?){3}\s*\d{1,4}$|^\[[^\[\]]+\]\(#[^()]*\)$|^\[\[#[^\[\]]+\]\]$")


def without_wrapped_lines(lines: Sequence[str], numbered: Sequence[Heading], ends: set[int]) -> list[Heading]:
    """`ends` are the lines straight under marked headings."""
    sure = {h for h in numbered if h.markup != "plain" or h.bulleted or h.start in ends or _begins(lines, h)}
    given = {(heading.said.word, heading.number) for heading in sure}
    unpunctuated = _with_neighbours(lines, numbered)
    kept: list[Heading] = []
    latest: dict[int, str] = {}
    for heading, following in zip(numbered, [*numbered[1:], None], strict=False):
        label, number = heading.said, heading.number
        if heading.markup == "plain" and not label.stop:
            reads_as_one = _reads_as_a_heading(label, lines[heading.start]) if label.word else heading in unpunctuated
            if not reads_as_one:
                continue
        if heading not in sure:
            above = lines[heading.start - 1]
            if number == _next(latest.get(heading.indent, "")):
                is_wrapped = following in sure and (following.number, following.indent) == (number, heading.indent)
            else:
                is_short = len(above) < 40 or bool(kept and kept[-1].end == heading.start)
                is_wrapped = not is_short or breaks_off(above) or (number != "1" and (label.word, number) in given)
            if is_wrapped:
                continue
        latest[heading.indent] = number
        kept.append(heading)
    return kept


def without_glossaries(numbered: Sequence[Heading]) -> list[Heading]:
    """Among rules that begin like "101.", a line like "100 - the most that anyone may win" explains a figure."""
    plain = [heading for heading in numbered if heading.markup == "plain" and not heading.said.word]
    dashed = {heading for heading in plain if heading.said.stop in ("-", "\u2013", "\u2014")}
    stopped = sum(heading.said.stop == "." and len(heading.number) > 2 for heading in plain)
    return [heading for heading in numbered if heading not in dashed or stopped <= len(dashed)]


def _begins(lines: Sequence[str], heading: Heading) -> bool:
    """Whether what stands above a line is plainly finished: a gap, a sentence, or a section's name."""
    at = heading.start
    above = lines[at - 1] if at else ""
    if is_empty(above) or indent_of(above) > heading.indent:
        return True
    if is_a_name(above) and (at < 2 or is_empty(lines[at - 2])):
        return True
    return above.rstrip("\"')*")[-1:] in ".:!?" and not breaks_off(above)


def _next(number: str) -> str | None:
    found = re.fullmatch(r"(.*?)(\d+)", number)
    return found and f"{found[1]}{int(found[2]) + 1}"


def _reads_as_a_heading(label: Label, line: str) -> bool:
    """With nothing to mark it off, "Rule 5 Hats" does and "Rule 5 says that hats are worn." does not."""
    return not label.rest or (len(line) < 60 and line[-1] not in ".,;:" and not breaks_off(line))


def _with_neighbours(lines: Sequence[str], numbered: Sequence[Heading]) -> set[Heading]:
    """A number with nothing to mark it off is a sum, as in "100 points win", unless it is part of a numbering."""
    numbers = {heading.number for heading in numbered}
    parents = Counter(number.rpartition(".")[0] for number in numbers)
    lettered = {number for number in numbers if re.fullmatch(r"\d+[a-z]", number)}
    found = {h for h in numbered if h.number in lettered and f"{h.number[:-1]}a" in lettered and len(lettered) > 1}
    apart = {}
    for heading in numbered:
        label, number, parent = heading.said, heading.number, heading.number.rpartition(".")[0]
        stands_apart = heading.bulleted or not heading.start or is_empty(lines[heading.start - 1])
        is_nested = parent and (parent in numbers or parents[parent] > 1 or number.endswith(".1"))
        if parents[number] or is_nested or (len(number) == 3 and stands_apart and not label.rest[:1].islower()):
            found.add(heading)
        if (stands_apart or len(number) == 3) and not (parent or label.stop or label.word):
            apart[heading] = number
    alike = set(apart.values())
    in_a_run = {each for number in alike if _next(number) in alike for each in (number, _next(number))}
    hundreds = any(len(number or "") == 3 for number in in_a_run)
    return found | {h for h, number in apart.items() if number in in_a_run or (hundreds and len(number) == 3)}


def without_contents(lines: Sequence[str], numbered: list[Heading], headings: Sequence[Heading]) -> list[Heading]:
    """A table of contents is the document's first run of numbered lines, if what they list comes again."""
    numbered = [h for h in numbered if h.markup != "plain" or not _POINTS_ELSEWHERE.search(h.said.rest[:300])]
    run: dict[str, Heading] = {}
    for before, heading in zip([None, *numbered], numbered, strict=False):
        between = [line for line in lines[before.end : heading.start] if line] if before else []
        is_next = before and len(between) < 3 and not any(line.endswith(".") for line in between)
        if heading.markup == "heading" or heading.number in run or (len(run) > 1 and not is_next):
            break
        if not is_next:
            run.clear()
        run[heading.number] = heading
    if len(run) < 2:
        return numbered
    first, *_, last = run.values()
    # Only a list from 1 could come again by chance, in the next section.
    is_contents = first.number != "1" or first.said.word in RULE_WORDS
    is_contents |= any(map(_CONTENTS.fullmatch, lines[max(first.start - 4, 0) : first.start]))
    titles = {words_of(h.words) for h in headings if h.markup == "heading" and h.start > last.start}
    again = {number for number, entry in run.items() if _listed(entry) in titles}
    for later in numbered:
        entry = run.get(later.number) if later.start > last.start else None
        if entry and (_is_listed_as(later, entry) or (is_contents and not entry.said.rest.endswith("."))):
            again.add(later.number)
    return numbered if len(again) <= len(run) / 2 else [h for h in numbered if run.get(h.number) is not h]


def _title(heading: Heading) -> tuple[str, ...]:
    return words_of(bare(f"{heading.said.rest} {heading.after}"[:200]))


def _listed(entry: Heading) -> tuple[str, ...]:
    """Its title, without its page."""
    words = _title(entry)
    return words[:-1] if words and words[-1].isdecimal() else words


def _is_listed_as(heading: Heading, entry: Heading) -> bool:
    title, listed = _title(heading), _listed(entry)
    is_marked = heading.markup != "plain" or heading.said.word or len(heading.number) > 2
    return title[: len(listed)] == listed or bool(is_marked and not title)
