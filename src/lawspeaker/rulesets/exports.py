"""A rulebook written out as Markdown, plain text or JSON, and read back with nothing left to guess."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from lawspeaker.engine.facts import Facts
from lawspeaker.rulesets.labels import stated
from lawspeaker.rulesets.model import Leftover, Reading, Written
from lawspeaker.rulesets.records import NUMBER, record

Form = Literal["md", "txt", "json"]

MARK = "A rulebook kept by Lawspeaker."
NO_SECTION = "(No section)"
WORKING_RULES = "(The Admin's working rules, which an import leaves out)"
_INDENT = "    "
_LIKE_A_HEADING = re.compile(r"^(?=\\*#{1,3} )", re.MULTILINE)
_RULE = re.compile(rf"rule ({NUMBER})(?::(.*))?", re.IGNORECASE)
_OWN_WORDS = re.compile(rf"(# )?The rules( (of|in) \S+)?|{re.escape(MARK)}", re.IGNORECASE)
_LEFT_OUT = re.compile(r"\(Left out: ([^;]+); ([^;]+)\)", re.IGNORECASE)
_FORMERLY = re.compile(rf"formerly ({NUMBER}(?: {NUMBER})*)$", re.IGNORECASE)


def write(
    form: Form, name: str, rules: Sequence[Written], working: Sequence[Written] = (), leftovers: Sequence[Leftover] = ()
) -> str:
    """Text with `leftovers` is for correcting: they follow the rules, and are left out again unless moved."""
    if form == "json":
        whole = {"name": name, "rules": list(map(record, rules)), "working_rules": list(map(record, working))}
        return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"
    apart = [rule._replace(facts=rule.facts._replace(section=WORKING_RULES)) for rule in working]
    blocks = [f"# {name}" if form == "md" else name, MARK, *_blocks([*rules, *apart], form)]
    for place, kind, text in leftovers:
        blocks += [_section(f"(Left out: {' '.join(place.split())}; {kind})", form), _body(text, form)]
    return "\n\n".join(blocks) + "\n"


def described(facts: Facts) -> str:
    said = [
        None if facts.mutable is None else "mutable" if facts.mutable else "immutable",
        facts.power and f"power {facts.power}",
        None if facts.revision is None else f"revision {facts.revision}",
        " ".join(["formerly", *facts.formerly]) if facts.formerly else None,
    ]
    return ", ".join(filter(None, said))


def heading_of(rule: Written) -> str:
    """Its number and title, with its other facts on a second line."""
    named, said = f"Rule {rule.facts.number}{f': {rule.title}' if rule.title else ''}", described(rule.facts)
    return f"{named}\n({said})" if said else named


def _blocks(rules: Sequence[Written], form: Form) -> Iterator[str]:
    section = ""
    for rule in rules:
        if rule.facts.section != section:
            section = rule.facts.section
            yield _section(section or NO_SECTION, form)
        yield f"### {heading_of(rule)}" if form == "md" else heading_of(rule)
        yield _body(rule.text, form)


def _section(name: str, form: Form) -> str:
    return f"## {name}" if form == "md" else f"== {name} =="


def _body(text: str, form: Form) -> str:
    """Written so that none of its lines can pass for a heading."""
    if form == "md":
        return _LIKE_A_HEADING.sub(r"\\", text)
    return "\n".join(line and _INDENT + line for line in text.split("\n"))


def _text(body: Sequence[str], is_markdown: bool) -> str:
    if is_markdown:
        return "\n".join(line.removeprefix("\\") if _LIKE_A_HEADING.match(line) else line for line in body).strip()
    return "\n".join(line.removeprefix(_INDENT) for line in body).strip()


def is_one(lines: Sequence[str]) -> bool:
    return any(line.strip().lower() == MARK.lower() for line in lines[:12])


def read(lines: Sequence[str]) -> Reading:
    is_markdown = any(line.startswith("### ") for line in lines)
    marks = r"## (?P<section>.+)|### (?P<rule>.+)" if is_markdown else r"== (?P<section>.+) ==|(?P<rule>(?i:rule) .+)"
    parts = [(at, found) for at, line in enumerate(lines) if (found := re.fullmatch(marks, line.rstrip()))]
    reading, section = Reading(), ""
    ends = [*(at for at, _ in parts), len(lines)]
    reading.leave("preamble", ["" if _OWN_WORDS.fullmatch(line) else line for line in lines[: ends[0]]], 0, ends[0])
    for (at, found), end, following in zip(parts, ends[1:], [*parts[1:], None], strict=False):
        if left_out := _LEFT_OUT.fullmatch(found["section"] or ""):
            section = ""
            if text := _text(lines[at + 1 : end], is_markdown):
                reading.leftovers.append(Leftover(left_out[1], left_out[2], text))
        elif found["section"]:
            section = "" if found["section"].lower() == NO_SECTION.lower() else found["section"]
            holds_rules = following is not None and following[1]["rule"]
            reading.leave("outside any rule", lines, at + 1 if holds_rules else at, end)
        elif section.lower() == WORKING_RULES.lower():
            reading.leave("a working rule", lines, at, end)
        else:
            reading.rules.append(_rule(found["rule"], lines[at + 1 : end], section, is_markdown))
    return reading


def _rule(heading: str, body: Sequence[str], section: str, is_markdown: bool) -> Written:
    named = _RULE.fullmatch(heading)
    facts, title = Facts(named and named[1], section), (named[2] or "" if named else heading)
    aside = body[0].strip()[1:-1] if body and re.fullmatch(r"\(.*\)\s*", body[0]) else ""
    formerly = _FORMERLY.search(aside[:2000])
    others = aside[: formerly.start()] if formerly else aside
    if stated(others) or (formerly and not others):
        facts = facts._replace(**stated(others), formerly=tuple(formerly[1].split()) if formerly else ())
        body = body[1:]
    return Written(title.strip(), _text(body, is_markdown), facts)
