"""What the words of a heading say: a rule's number, the facts beside it, and what is left for a title."""

import re
from typing import Any, NamedTuple

from lawspeaker.engine.facts import Facts

RULE_WORDS = ("rule", "law", "bylaw", "regulation", "statute", "regel", "règle", "regla", "regola", "r")
DIVISION_WORDS = ("section", "article", "chapter", "part", "appendix", "§")

_NUMBERED = re.compile(
    rf"(?:(?P<status>(?:im)?mutable) )?(?:(?P<word>{'|'.join(RULE_WORDS + DIVISION_WORDS)})\.? {{0,4}}(?:no\.? ?)?)?#?"
    r"(?P<number>(?(word)(?:-|[a-z]{1,3}[.-]?)?|(?:[a-z][.-]?)?)\d{1,9}(?:(?:[.-]|[a-z])\d{1,9}){0,6}[a-z]?"
    r"|(?<= )(?:[ivxlc]{1,8}|[a-z])(?= ?[.:)\u2013\u2014-]|$)|[ivx]{1,6}(?=\. )|[a-z](?=[.)](?: |$)))"
    r"(?:/(?P<revision>\d{1,6}))?"
    r"(?P<stop>\s*§|[\\*]?[.:)\]]+(?!\w)|[.)](?=[^\W\d]{2})|,(?= [\"\u201c][^\"\u201d]+.$)"
    r"|\s*[\u2013\u2014]|\s+[:|-]+(?=\s)|(?=[\s(]|$))",
    re.IGNORECASE,
)
_FIELD = re.compile(r"(?:rule|number|rule number): +(\S+)", re.IGNORECASE)
_PARAGRAPH = re.compile(r"^(\d{1,9})(?:\(([a-z])\)|\.([a-z])(?=[.)]? ))")  # 1(a) and 1.a are 1a
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[.-]\d\d?[.-]\d{4}")
_FACT = re.compile(
    r"(?:(?:type|status|mutability)[\s:=*]{1,5})?(?P<mutable>(?:im)?mutable)(?: rule)?"
    r"|power[\s:=*]{0,5}(?P<power>\d{1,6}(?:\.\d{1,6})?)"
    r"|rev(?:ision|\.)?[\s:=*]{0,5}(?P<revision>\d{1,6})",
    re.IGNORECASE,
)
_ASIDE = r"[*_]{0,3}[(\[][^()\[\]]{1,60}[)\]][*_.:]{0,4}|[*_]{1,3}[^*_]{1,60}[*_]{1,3}[.:]?"
_LEADING_ASIDE = re.compile(rf"\s*({_ASIDE}|(?i:(?:im)?mutable)(?:[.:]| [-\u2013\u2014]|$))")
_TRAILING_ASIDE = re.compile(rf"({_ASIDE}|[-\u2013\u2014,] (?i:(?:im)?mutable))$")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()]{0,300}\)")
_ANCHOR = re.compile(r"</?(?:a|span)\b[^<>]{0,200}>|\{#[\w-]{1,100}\}|\[edit\]", re.IGNORECASE)
_EMPHASISED = re.compile(r"(\*{1,3}|_{1,3}|'{2,3})(?![*_])((?:(?!\1).)+)\1")


class Label(NamedTuple):
    word: str  # such as "rule", in lower case
    facts: Facts
    stop: str  # the punctuation after the number
    rest: str


def is_emphasised(words: str) -> bool:
    return bool(_EMPHASISED.fullmatch(words))


def bare(words: str) -> str:
    """A title without its links, anchors and emphasis."""
    words = " ".join(_LINK.sub(r"\1", _ANCHOR.sub("", words)).split())
    while found := _EMPHASISED.fullmatch(words):
        words = found[2].strip()
    return words


def stated(words: str) -> dict[str, Any]:
    """The facts in words such as "(Immutable, Power=3)". Empty if the words say anything else as well."""
    if len(words) > 100 or any(character.isalnum() for character in _FACT.sub("", words)):
        return {}
    facts: dict[str, Any] = {}
    for found in _FACT.finditer(words):
        if found["mutable"]:
            facts["mutable"] = found["mutable"].lower() == "mutable"
        elif found["power"]:
            facts["power"] = found["power"]
        else:
            facts["revision"] = int(found["revision"])
    return facts


def mutability_in(section: str) -> bool | None:
    """What a section's name, such as "Immutable rules", says of all the rules in it."""
    said = set(re.findall(r"(?<![a-z])(?:im)?mutable(?![a-z])", section.lower()))
    return said == {"mutable"} if len(said) == 1 else None


def without_facts(words: str, facts: Facts) -> tuple[str, Facts]:
    """Take the asides that state facts off both ends of some words."""
    for _ in Facts._fields:
        aside = _LEADING_ASIDE.match(words)
        if not (aside and (more := stated(aside[1]))):
            break
        words, facts = words[aside.end() :].lstrip(" :-\u2013\u2014"), facts._replace(**more)
    words = words.strip()
    while len(words) < 200 and (aside := _TRAILING_ASIDE.search(words)) and (more := stated(aside[1])):
        if "." in words:  # it ends a sentence of the rule itself
            break
        words, facts = words[: aside.start()].rstrip(), facts._replace(**more)
    return words, facts


def in_one_case(number: str) -> str:
    """As numbers are usually written: 4E15 and IV, but 101a."""
    return re.sub(r"(?<=\d)[A-Z]$", lambda letter: letter[0].lower(), number.upper())


def label_of(words: str) -> Label | None:
    """None unless the words begin with a number."""
    if field := _FIELD.fullmatch(words):
        words = f"rule {field[1]}"
    found = _NUMBERED.match(_PARAGRAPH.sub(r"\1\2\3)", words[1:] if words.startswith(("[", "(")) else words))
    if found is None or _DATE.fullmatch(found["number"]):
        return None
    facts = Facts(in_one_case(found["number"]), revision=int(found["revision"]) if found["revision"] else None)
    after = found.string[found.end() :]
    rest, facts = without_facts(after, facts._replace(**stated(found["status"] or "")))
    stop = found["stop"].strip() or ("()" if rest != after.strip() or found["revision"] else "")
    return Label((found["word"] or "").lower(), facts, stop, re.sub(r"^[-:\u2013\u2014] +", "", rest))
