"""Dividing a document into rules, sections and leftovers. Each of its lines goes to exactly one of them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import count

from lawspeaker.engine.notation import words_of
from lawspeaker.rulesets import bodies, choosing, headings, rows
from lawspeaker.rulesets.headings import UNMARKED, Heading, is_empty, is_ruled, last_filled, next_filled
from lawspeaker.rulesets.labels import DIVISION_WORDS, bare, label_of, mutability_in
from lawspeaker.rulesets.model import Leftover, Reading, Written

_REPEALED = re.compile(r"\W{0,4}(repealed|deleted)( (by|on|in) .{1,60})?\W{0,4}", re.IGNORECASE)


def read(lines: Sequence[str]) -> Reading:
    reading = Reading()
    # The whole ruleset may have been pasted as one block of code, or have no markup at all.
    fallbacks = (headings.by_their_looks, headings.by_their_brevity, headings.with_bullets)
    for find in (headings.find, partial(headings.find, in_code=True), *fallbacks):
        found = find(lines)
        rules = choosing.numbered_rules(lines, found)
        if not rules and find is headings.find and (tabled := rows.read(lines, found)):
            return tabled
        if not rules and len(unnumbered := choosing.unnumbered_rules(lines, found)) > 1:
            if all(_heads_a_list_of_rules(lines, heading) for heading in unnumbered):
                found = headings.with_bullets(lines)
                unnumbered = choosing.numbered_rules(lines, found) or unnumbered
            rules = unnumbered
            reading.remarks.append("The rules had no numbers, so they are numbered by their places in the document.")
        if rules:
            _take_titles_from_above(lines, rules)
            _divide(lines, rules, _sections(lines, found, rules), reading)
            break
    return reading


def _heads_a_list_of_rules(lines: Sequence[str], heading: Heading) -> bool:
    return words_of(heading.words)[-1:] == ("rules",) and lines[next_filled(lines, heading.end)][:2] in ("- ", "* ")


def _take_titles_from_above(lines: Sequence[str], rules: Sequence[Heading]) -> None:
    """Where every number has a name on the line above it, and none beside it."""
    if len(rules) > 1 and all(
        rule.markup == "plain"
        and not rule.said.rest
        and (rule.start == 1 or (rule.start > 1 and is_empty(lines[rule.start - 2])))
        and headings.is_a_name(lines[rule.start - 1])
        for rule in rules
    ):
        for rule in rules:
            rule.start, rule.markup = rule.start - 1, "bold"
            rule.label = rule.said._replace(rest=lines[rule.start])


def _sections(lines: Sequence[str], found: Sequence[Heading], rules: Sequence[Heading]) -> list[Heading]:
    """The other headings, but for those inside a rule."""
    chosen, starts = set(rules), {rule.start for rule in rules}
    others = [heading for heading in found if heading not in chosen and heading.markup == "heading"]
    deepest = max((h.level for h in others if next_filled(lines, h.end) in starts), default=UNMARKED)
    sections, inside = _unmarked_sections(lines, rules, others), None
    for heading in sorted([*rules, *others], key=lambda heading: heading.start):
        if heading in chosen:
            inside = deepest if heading.level == UNMARKED else heading.level
        elif inside is None or heading.level <= inside or next_filled(lines, heading.end) in starts:
            sections.append(heading)
            inside = None
    return sections


def _unmarked_sections(lines: Sequence[str], rules: Sequence[Heading], marked: Sequence[Heading]) -> list[Heading]:
    """In plain text, a few words on a line of their own above a rule."""
    taken = {at for heading in (*rules, *marked) for at in range(heading.start, heading.end)}
    bare_numbers = {rule.end for rule in rules if rule.label and (rule.markup == "heading" or not rule.label.rest)}
    bare_numbers -= {rule.end for rule in rules if rule.after}
    sections: list[Heading] = []
    for rule in rules:
        at = last_filled(lines, rule.start)
        if at < 0 or at in taken or len(lines[at]) > 70 or (at and not is_empty(lines[at - 1])):
            continue
        words, before = bare(lines[at]).removesuffix(":"), last_filled(lines, at)
        label = label_of(words)
        is_a_name = len(words.split()) < 7 and re.fullmatch(r"\w[^.,;:!?]*", label.rest if label else words)
        is_all_of_a_rule = before + 1 in bare_numbers
        ending = "." if rule is rules[0] else lines[before].rstrip("\"')]*_")[-1:]
        signs = (
            words_of(words)[-1:] == ("rules",),
            label and (label.word in DIVISION_WORDS or label.facts.number == choosing.parent_number(rule.number)),
            label and re.match(r"[A-Z]+[.)] ", words) and (rule is rules[0] or (sections and sections[0].label)),
            ending in ".!?" and len(words.split()) < 5 and headings.is_a_name(lines[at]),
            ending != ":" and words.isupper() and sections and sections[0].words.isupper(),
        )
        if is_a_name and not is_all_of_a_rule and any(signs):
            sections.append(Heading(at, at + 1, "plain", words, label, UNMARKED - 1))
    return sections


def _divide(lines: Sequence[str], rules: list[Heading], sections: list[Heading], reading: Reading) -> None:
    parts = sorted([*rules, *sections], key=lambda heading: heading.start)
    chosen, divider = set(rules), _divider(lines, rules)
    parents = {choosing.parent_number(rule.number) for rule in rules}
    above: list[Heading] = []
    placed: list[tuple[Written, list[Heading]]] = []
    demoted: list[Heading] = []  # numbered like rules, but only names for those under them
    titles: set[tuple[str, str]] = set()
    aside = [("preamble", 0, parts[0].start)]
    for heading, end in zip(parts, [*(part.start for part in parts[1:]), len(lines)], strict=True):
        while above and not _holds(above[-1], heading):
            above.pop()
        if heading in chosen:
            stop = next((at for at in range(heading.end, end) if lines[at] == divider), end)
            stop = stop if any(map(str.strip, lines[heading.end : stop])) else end
            aside.append(("outside any rule", stop, end))
            rule = bodies.written(lines, heading, stop, reading)
            is_a_parent = heading.number in parents
            only_names_others = is_a_parent and (not rule.text or (not rule.title and _is_a_name(rule.text)))
            if not only_names_others:
                is_listed = (heading.number, rule.text) in titles and rule.text and not rule.title
                if is_listed or _REPEALED.fullmatch(rule.text or rule.title):
                    place, kind = f"line {heading.start + 1}", "contents" if is_listed else "repealed"
                    words = " ".join(filter(None, (heading.number, rule.title, rule.text)))
                    reading.leftovers.append(Leftover(place, kind, words))
                elif rule.title or rule.text:
                    titles.add((heading.number, rule.title))
                    placed.append((rule if rule.text else rule._replace(title="", text=rule.title), above[:]))
                else:
                    aside.append(("a number with no text", heading.start, heading.end))
                continue
            heading.words = f"{heading.number} {rule.title or rule.text}".strip()
            demoted.append(heading)
        else:
            aside.append(("outside any rule" if placed else "preamble", heading.end, end))
        above.append(heading)

    # A heading over every rule is the document's title, and a heading over none is no section.
    sizes = Counter(heading for _, path in placed for heading in path)
    named = {heading for heading, size in sizes.items() if size < len(placed)}
    reading.leftovers += [Leftover(f"line {h.start + 1}", "heading", h.words) for h in demoted if h not in named]
    aside += [("heading", heading.start, heading.end) for heading in sections if heading not in named]
    reading.rules += [_in_its_section(rule, path, named) for rule, path in placed]
    _number_by_section(reading)
    _leave(lines, aside, reading)


def _in_its_section(rule: Written, path: Sequence[Heading], named: set[Heading]) -> Written:
    """Any heading above it may say whether it is mutable, the nearest first. Only the `named` are its section."""
    said = [rule.facts.mutable, *(mutability_in(heading.words) for heading in reversed(path))]
    mutable = next((mutable for mutable in said if mutable is not None), None)
    section = " / ".join(heading.words for heading in path if heading in named)
    return rule._replace(facts=rule.facts._replace(section=section, mutable=mutable))


def _number_by_section(reading: Reading) -> None:
    """Where each section counts from 1, its own number or place goes before its rules' numbers."""
    starting = {rule.facts.section for rule in reading.rules if rule.facts.number in ("1", "A")}
    sections = list(dict.fromkeys(rule.facts.section for rule in reading.rules))
    if len(starting) < 2:
        return
    own = [label.facts.number for section in sections if (label := label_of(section.rpartition(" / ")[2]))]
    before = dict(zip(sections, own if len(set(own)) == len(sections) else count(1), strict=False))
    reading.rules = [
        rule._replace(facts=rule.facts._replace(number=f"{before[rule.facts.section]}.{rule.facts.number}"))
        for rule in reading.rules
    ]
    reading.remarks.append("The numbers start again in each section, so the section's number goes before each.")


def _leave(lines: Sequence[str], aside: list[tuple[str, int, int]], reading: Reading) -> None:
    """Neighbouring stretches are reported as one. A ruled line by itself is not text."""
    joined: list[tuple[str, int, int]] = []
    for kind, start, end in sorted(aside, key=lambda stretch: stretch[1:]):
        if joined and joined[-1][2] == start and not all(map(is_empty, lines[start:end][:50])):
            earlier, start, _ = joined.pop()
            kind = kind if earlier == "heading" else earlier
        joined.append((kind, start, end))
    for kind, start, end in joined:
        if not all(map(is_empty, lines[start:end])):
            reading.leave(kind, lines, start, end)
    reading.leftovers.sort(key=lambda leftover: int(re.findall(r"\d+", leftover.place)[0]))


def _holds(section: Heading, heading: Heading) -> bool:
    if section.label and section.level == heading.level and heading.number.startswith(f"{section.number}."):
        return True
    return section.level < heading.level


def _is_a_name(text: str) -> bool:
    return len(text) < 70 and "\n" not in text and text[-1] not in ".!?"


def _divider(lines: Sequence[str], rules: Sequence[Heading]) -> str | None:
    """The line that this document draws between its rules, if it draws one."""
    drawn = Counter(lines[at] for rule in rules for at in range(last_filled(lines, rule.start) + 1, rule.start))
    underlines = {lines[rule.end - 1] for rule in rules}
    most = (line for line, times in drawn.most_common(2) if times > max(1, len(rules) / 2))
    return next((line for line in most if is_ruled(line) and line not in underlines and len(line) > 20), None)
