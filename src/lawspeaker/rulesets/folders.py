"""A ruleset that is kept as a file for each rule."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath

from lawspeaker.engine.facts import Facts
from lawspeaker.engine.notation import words_of
from lawspeaker.rulesets import bodies, choosing, headings, records
from lawspeaker.rulesets.headings import Heading, is_empty
from lawspeaker.rulesets.labels import RULE_WORDS, Label, in_one_case, label_of, mutability_in
from lawspeaker.rulesets.model import Leftover, Reading

_ABOUT_THE_FOLDER = re.compile(
    r"readme|licen[cs]e|contributing|changelog|_?index|summary|toc|contents|_?template", re.IGNORECASE
)
_NOT_IN_FORCE = re.compile(
    r"(repealed|former|old|dead|removed|rejected|proposed|archived?|graveyard|drafts?|proposals|players)( rules)?"
)
_NAMED = re.compile(r"(?:rule|r)?[-_ ]?0*(\d+(?:(?:\.|[a-z])\d+)*[a-z]?)(?:[-_. ]+(.*))?", re.IGNORECASE)


def read(files: Mapping[str, Sequence[str]], read_document: Callable[[Sequence[str]], Reading]) -> Reading:
    """`files` holds each file's lines by its path within the folder."""
    sizes = Counter(folder for name in files for folder in PurePosixPath(name).parents)
    paths = {name: _as_a_file(PurePosixPath(name), sizes) for name in sorted(files, key=_in_natural_order)}
    readings = {name: _file(path, files[name], read_document) for name, path in paths.items()}
    some_are_numbered = any(rule.facts.number for reading in readings.values() for rule in reading.rules)
    whole = Reading()
    for name, reading in readings.items():
        if any(_NOT_IN_FORCE.fullmatch(" ".join(words_of(part))) for part in PurePosixPath(name).parent.parts):
            whole.leftovers.append(Leftover(name, "not in force", "\n".join(files[name]).strip()))
            continue
        if not reading.rules or (some_are_numbered and not reading.rules[0].facts.number):
            whole.leftovers.append(Leftover(name, "a file with no rule", "\n".join(files[name]).strip()))
            continue
        folder = " / ".join(paths[name].parent.parts)
        for rule in reading.rules:
            mutable = mutability_in(folder) if rule.facts.mutable is None else rule.facts.mutable
            whole.rules.append(
                rule._replace(facts=rule.facts._replace(section=rule.facts.section or folder, mutable=mutable))
            )
        whole.leftovers += [leftover._replace(place=f"{name}, {leftover.place}") for leftover in reading.leftovers]
        whole.remarks += reading.remarks
    return whole


def front_matter(lines: Sequence[str]) -> tuple[dict[str, int], int]:
    """The line of each field between the dashes at a file's top, and the first line after them."""
    if not lines or lines[0] not in ("---", "+++") or lines[0] not in lines[1:]:
        return {}, 0
    end = lines.index(lines[0], 1)
    fields = {found[1].lower(): at for at in range(1, end) if (found := re.match(r"([\w-]+) ?[:=]", lines[at]))}
    return (fields, end + 1) if 1 in fields.values() else ({}, 0)


def one_rule(lines: Sequence[str], name: str = "") -> Reading:
    """The front matter has the first word on the rule's number and title, then its heading, then the file's name."""
    reading = Reading()
    places, start = front_matter(lines)
    fields = {key: re.split("[:=]", lines[at], maxsplit=1)[1].strip().strip("\"'") for key, at in places.items()}
    given, unused = records.understood(fields)
    used = {places[key] for key in fields.keys() - unused}
    reading.leave("front matter", ["" if at in used else line for at, line in enumerate(lines)], 1, start - 1)
    if re.fullmatch("repealed|rejected|withdrawn", fields.get("status", ""), re.IGNORECASE):
        return Reading()
    if fields.get("repealed", "").lower() not in ("", "false", "no", "null", "~"):
        return Reading()

    named = _NAMED.fullmatch(name)
    number = given.facts.number or (in_one_case(named[1]) if named else None)
    first = next((at for at in range(start, len(lines)) if not is_empty(lines[at])), len(lines))
    top = next((h for h in headings.find(lines[first:]) if h.start == 0), None)
    if top and top.markup != "heading" and top.number != number and not (top.label and top.label.word in RULE_WORDS):
        top = None  # the rule begins with a list
    heading = Heading(first, first + (top.end if top else 0), "heading", "", Label("", Facts(), "", ""))
    if top:
        heading.markup, heading.after = top.markup, top.after
        heading.label = top.label or Label("", Facts(), "", "" if top.words.lower() in RULE_WORDS else top.words)
    rule = bodies.written(lines, heading, len(lines), reading)
    stated = {fact: value for fact, value in given.facts._asdict().items() if value not in (None, "", ())}
    facts = rule.facts._replace(**{"number": rule.facts.number or number, **stated})
    if given.title and rule.title and given.title != rule.title:
        reading.leftovers.append(Leftover(f"line {first + 1}", "heading", rule.title))
    from_the_name = re.sub("[-_]+", " ", (named[2] or "") if named else "" if facts.number else name)
    if rule.text:
        reading.rules.append(rule._replace(title=given.title or rule.title or from_the_name, facts=facts))
    return reading


def _as_a_file(path: PurePosixPath, sizes: Counter[PurePosixPath]) -> PurePosixPath:
    """A rule may have a folder to itself, named by its number. `sizes` counts the files in each folder."""
    is_its_page = path.stem.lower() in ("readme", "index", "rule", "text") and _NAMED.fullmatch(path.parent.name)
    if is_its_page and sizes[path.parent] == 1:
        return path.parent.with_name(path.parent.name + path.suffix)
    return path


def _file(path: PurePosixPath, lines: Sequence[str], read_document: Callable[[Sequence[str]], Reading]) -> Reading:
    stem = path.stem if path.suffix[1:].isalpha() else path.name
    if _ABOUT_THE_FOLDER.fullmatch(stem):
        return Reading()
    if path.suffix.lower() == ".org":
        lines = [headings.from_org(line) for line in lines]
    marked = headings.find(lines)
    found = choosing.numbered_rules(lines, marked)
    called_rules = sum(bool(h.label and h.label.word in RULE_WORDS) or len(h.number) > 2 for h in found)
    own = label_of(stem.replace("_", " ").replace("-", " "))
    are_its_paragraphs = own and all(h.number.partition(".")[0] == own.facts.number for h in found)
    is_a_ruleset = re.search(r"rules|ruleset", stem, re.IGNORECASE) and not _NAMED.fullmatch(stem)
    is_a_chapter = called_rules == 1 and found[0].level > 1 and _is_all_headings(lines, marked, found[0].start)
    if ((called_rules > 1 or is_a_chapter) and not are_its_paragraphs) or is_a_ruleset:
        many = read_document(lines)
        if len(many.rules) > 1 or (many.rules and is_a_chapter):
            return many
    return one_rule(lines, stem)


def _is_all_headings(lines: Sequence[str], found: Sequence[Heading], end: int) -> bool:
    """Whether unnumbered headings, and nothing else, come before a line."""
    taken = {at for heading in found if not heading.label for at in range(heading.start, heading.end) if at < end}
    return bool(taken) and all(at in taken or is_empty(lines[at]) for at in range(end))


def _in_natural_order(name: str) -> list[str]:
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", name.lower())]
