"""Which of a document's possible headings begin its rules.

A ruleset writes its rules' headings alike, so those of one style are weighed together against the other styles.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from lawspeaker.engine.facts import Facts, whole_number
from lawspeaker.engine.notation import words_of
from lawspeaker.rulesets import candidates
from lawspeaker.rulesets.headings import (
    UNMARKED,
    Heading,
    by_their_brevity,
    by_their_looks,
    is_empty,
    last_filled,
    next_filled,
)
from lawspeaker.rulesets.labels import DIVISION_WORDS, RULE_WORDS, Label

NO_LAW = re.compile(
    r"(table of )?contents|index|toc|preamble|preface|foreword|(revision |version )?history"
    r"|change ?log|copyright|licen[cs]e|credits|references|see also|external links"
)
OPENING = re.compile(r"introduction|about( this \w+)?|welcome|overview")
NOT_IN_FORCE = re.compile(
    r"(repealed|former|old|dead|removed|proposed) rules|(rule )?graveyard|repealed|change ?log|player list"
    r"|list of players|scoreboard|(open|pending|current|past) proposals"
)
_CALL_FOR_CONTENTS = re.compile(r"\.\. (contents|sectnum)::.*| +:(depth|local|backlinks):.*|__\w+__", re.IGNORECASE)
_YEARS = range(1900, 2100)


def is_named(heading: Heading, names: re.Pattern[str]) -> bool:
    return bool(names.fullmatch(" ".join(words_of(heading.words))))


def numbered_rules(lines: Sequence[str], headings: Sequence[Heading]) -> list[Heading]:
    numbered = [heading for heading in _outside(headings, NOT_IN_FORCE) if heading.label]
    numbered = candidates.without_glossaries(numbered)
    ends = {heading.end for heading in headings if heading.markup != "plain" and not heading.after}

    def best_of(among: list[Heading]) -> list[Heading]:
        possible = candidates.without_contents(lines, candidates.without_wrapped_lines(lines, among, ends), headings)
        return _of_the_best_style(lines, possible, headings)

    by_number = best_of([heading for heading in numbered if not _is_lettered(heading)])
    by_letter = best_of(_in_an_alphabet(numbered))
    if not by_letter or _titled_texts(lines, headings, by_letter) >= len(by_letter):
        return by_number
    if not by_number:
        return by_letter
    # Letters are the sections above numbered rules, or the paragraphs in them, unless the numbers are only a list.
    first = by_number[0]
    is_introduced = _weight(first) <= 1 and lines[last_filled(lines, first.start)].endswith(":")
    return by_letter if is_introduced and by_letter[0].start < first.start else by_number


def _is_lettered(heading: Heading) -> bool:
    """With a bare letter or Roman numeral."""
    return not heading.said.word and heading.number.isalpha()


def _in_an_alphabet(numbered: Sequence[Heading]) -> list[Heading]:
    """The first lettered headings that are typed alike, from where two of them follow in order. Initials do not."""
    manners: dict[tuple[object, ...], list[Heading]] = defaultdict(list)
    for heading in filter(_is_lettered, numbered):
        is_capital = heading.words.lstrip("([")[0].isupper()
        manners[heading.markup, heading.level, heading.indent // 4, heading.said.stop, is_capital].append(heading)
    for alike in manners.values():
        for at, (heading, following) in enumerate(pairwise(alike)):
            if following.number == f"{heading.number}I":
                return [roman for roman in alike[at:] if not roman.number.strip("IVX")]
            if following.number == chr(ord(heading.number[0]) + 1):
                letters = {other.number for other in alike}
                return [h for h in alike[at:] if h.number.strip("IVX") or chr(ord(h.number[0]) - 1) in letters]
    return []


def _titled_texts(lines: Sequence[str], headings: Sequence[Heading], rules: Sequence[Heading]) -> int:
    """How many passages beside these rules have a title and no number, and so might be the rules instead."""
    titles = [heading for heading in headings if heading.markup == "heading"] or by_their_brevity(lines)
    starts = {heading.start for heading in (*titles, *rules)}
    return sum(not h.label and h.level <= rules[0].level and next_filled(lines, h.end) not in starts for h in titles)


def _of_the_best_style(lines: Sequence[str], possible: list[Heading], headings: Sequence[Heading]) -> list[Heading]:
    if not possible:
        return []
    marked = [heading.start for heading in headings if heading.markup == "heading"]
    styles: dict[tuple[object, ...], list[Heading]] = defaultdict(list)
    for heading in possible:
        word = heading.said.word
        depth = 0 if "." in heading.number else heading.indent // 4
        styles[heading.markup, "rule" if word in RULE_WORDS else word, depth, heading.bulleted].append(heading)
    looks = [heading.start for heading in by_their_looks(lines) if not heading.label]
    breaks = marked if len(marked) > 1 else [at for at in looks if lines[at].isupper() and lines[at][-1] != ":"]
    some_are_marked = any(len(family) > 1 and family[0].markup != "plain" for family in styles.values())
    families = [
        _without_inner_lists(family, sorted({*marked, *breaks}))
        for family in styles.values()
        if not (some_are_marked and _counts_itself(family))
    ]
    best = max(families, key=lambda family: sum({h.number: _weight(h) for h in family}.values()), default=[])
    if not best or _is_a_detail(lines, best, headings, marked if len(marked) > 1 else looks):
        return []
    return sorted(_with_kin(best, possible), key=lambda heading: heading.start)


def unnumbered_rules(lines: Sequence[str], headings: Sequence[Heading]) -> list[Heading]:
    """Each heading with text of its own, numbered by its place in the outline, as a wiki's contents would."""
    outline = [heading for heading in headings if heading.markup == "heading"]
    ends = [*(heading.start for heading in outline[1:]), len(lines)]
    worded = {h for h, end in zip(outline, ends, strict=False) if any(map(_has_words, lines[h.end : end]))}
    outline = _outside([*_outside(outline[:3], OPENING), *outline[3:]], NO_LAW)
    outline = _outside(outline, NOT_IN_FORCE)
    held: list[Heading] = []  # those with words, and those above them
    for heading in reversed(outline):
        if heading in worded or (held and held[-1].level > heading.level):
            held.append(heading)
    outline = held[::-1]
    while len(outline) > 1 and _is_unlike(lines, outline[0], outline[1:]):
        del outline[0]  # the document's title
    places: list[tuple[int, int]] = []
    for heading in outline:
        before = 0
        while places and places[-1][0] >= heading.level:
            before = places.pop()[1]
        places.append((heading.level, before + 1))
        heading.label = Label("", Facts(".".join(str(place) for _, place in places)), "", heading.words)
    return [heading for heading in outline if heading in worded]


def parent_number(number: str) -> str:
    return number.rpartition(".")[0]


def _has_words(line: str) -> bool:
    return not is_empty(line) and not _CALL_FOR_CONTENTS.fullmatch(line)


def _is_unlike(lines: Sequence[str], first: Heading, others: Sequence[Heading]) -> bool:
    """Whether a heading stands above all the others, or alone is in another markup."""
    own, *kinds = ((h.end - h.start, re.sub(r"[^\W_]", "", lines[h.end - 1][0])) for h in (first, *others))
    is_foreign = len(others) > 1 and own not in kinds
    names_the_game = own == (1, "") and not {"rules", "ruleset", "nomic"}.isdisjoint(words_of(first.words))
    return is_foreign or (names_the_game and first.start < 3) or all(heading.level > first.level for heading in others)


def _weight(heading: Heading) -> float:
    """How strongly one heading suggests a rule. An item of a plain list counts 1."""
    word = heading.said.word
    if word in DIVISION_WORDS:
        return 2
    if heading.markup != "plain":
        return 12 if word else 6 if heading.markup == "heading" else 4
    weight = 8 if word else 3 if len(heading.number) > 2 else 1
    return weight / 2 if heading.bulleted or heading.indent > 3 else weight


def _outside(headings: Sequence[Heading], names: re.Pattern[str]) -> list[Heading]:
    """Leave out the headings with such names, and all that stands under them."""
    kept: list[Heading] = []
    shut = None
    for heading in headings:
        if shut is not None and heading.level <= shut:
            shut = None
        if shut is None and heading.markup == "heading" and is_named(heading, names):
            shut = heading.level if names is NOT_IN_FORCE else None
        elif shut is None:
            kept.append(heading)
    return kept


def _counts_itself(family: list[Heading]) -> bool:
    """Whether every item is numbered 1, for the markup to count up."""
    return len(family) > 1 and all(heading.number == "1" and heading.markup == "plain" for heading in family)


def _without_inner_lists(family: list[Heading], marked: list[int]) -> list[Heading]:
    """A list that starts again from 1 inside a rule is part of that rule."""
    if family[0].markup == "heading" or family[0].said.word:
        return family
    if _counts_itself(family):
        family = [heading for heading in family if heading.indent == family[0].indent]
        for place, heading in enumerate(family, 1):
            heading.label = heading.said._replace(facts=heading.said.facts._replace(number=str(place)))
        return family
    undated = [heading for heading in family if (whole_number(heading.number) or 0) not in _YEARS]
    if len(undated) > 1 and all(len(heading.number) < 4 for heading in undated):
        family = undated
    numbers = [whole_number(heading.number) or 0 for heading in family]
    if sum(number >= 100 for number in numbers) > 1 and not any(40 < number < 100 for number in numbers):
        return [heading for heading, number in zip(family, numbers, strict=True) if not 0 < number < 100]
    kept: list[Heading] = []
    outer = inner = 0
    for at, (heading, number) in enumerate(zip(family, numbers, strict=True)):
        if number and kept and bisect_right(marked, kept[-1].start) == bisect_right(marked, heading.start):
            last = kept[-1]
            alike = (heading.indent <= last.indent + 1) and heading.said.stop == last.said.stop
            comes_again = numbers[at + 1 : at + 2] == [outer + 1]
            resumes = number == outer + 1 and alike and not comes_again
            if not resumes and (number == 1 or (inner and number == inner + 1) or heading.indent > last.indent + 1):
                inner = number
                continue
        kept.append(heading)
        outer, inner = number, 0
    return kept


def _is_a_detail(lines: Sequence[str], best: list[Heading], headings: Sequence[Heading], marked: list[int]) -> bool:
    """Whether the numbers are only a list or two in a document that is divided by unnumbered headings."""
    if len(best) == 1 and _weight(best[0]) < 3:
        return best[0].number != "1" or len(marked) > 1 or sum(map(bool, lines[: best[0].start])) > 2
    are_enough = len(best) > (1 if best[0].markup == "plain" else 2) and _weight(best[0]) > 1
    if len(marked) < 2 or are_enough or best[0].said.word in RULE_WORDS:
        return False
    if best[0].level != UNMARKED:
        return len(marked) > 4 * len(best)
    size = [0, *accumulate(len(line) for line in lines)]
    firsts: dict[int, int] = {}
    for heading in best:
        firsts.setdefault(bisect_right(marked, heading.start), heading.start)
    ends = [*marked, len(lines)]
    covered = sum(size[ends[part]] - size[start] for part, start in firsts.items())
    is_about_rules = any("rules" in words_of(h.words) and bisect_right(marked, h.start) in firsts for h in headings)
    return covered < size[-1] * (0.2 if is_about_rules else 0.6)


def _with_kin(best: list[Heading], possible: list[Heading]) -> set[Heading]:
    """Add the rules whose headings were typed another way, and those above and below in a nested numbering."""
    chosen, numbers = set(best), {heading.number for heading in best}
    shapes = {re.sub(r"\d", "0", number) for number in numbers}
    parents = {parent_number(number) for number in numbers}
    parents |= {parent_number(number) for number in parents}
    is_called_a_rule = best[0].said.word in RULE_WORDS
    last_place = {heading.number: heading for heading in possible if _weight(heading) > 1}
    for heading in possible:
        label, number = heading.said, heading.number
        if number in numbers or heading.indent > best[0].indent + 3 * (1 + number.count(".")):
            continue
        if label.word in RULE_WORDS:
            belongs = heading.markup != "plain" or (bool(label.stop) and not heading.bulleted)
        elif parent_number(number) in numbers:
            belongs = not is_called_a_rule  # under "Rule 2", 2.1 is one of its paragraphs
        elif number in parents:
            belongs = last_place.get(number) is heading
        else:
            belongs = not label.word and bool(label.stop) and len(number) > 2 and re.sub(r"\d", "0", number) in shapes
        if belongs:
            chosen.add(heading)
            numbers.add(number)
    return chosen
