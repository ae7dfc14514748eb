"""One rule, from its heading and the lines under it."""

import re
import textwrap
from collections.abc import Sequence

from lawspeaker.engine.facts import Facts
from lawspeaker.engine.notation import LONGEST_NAME
from lawspeaker.rulesets.headings import Heading, breaks_off, indent_of, is_empty, is_ruled
from lawspeaker.rulesets.labels import bare, is_emphasised, stated, without_facts
from lawspeaker.rulesets.model import Reading, Written

_NOTES = re.compile(
    r"[\W_]{0,12}(?:(?:(?:rule|amendment|revision|change) )?history|annotations?|change ?log|copyright)"
    r"(?:[\W_]{0,12}$|[*_']{0,3}:.*\d|[*_']{0,3}:[*_' ]{1,4}(?:initial|original|enacted|created|adopted|none))",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"[\W_]{0,12}(?:(?:last |originally )?(?:enacted|amended|created|adopted|transmuted|added|retitled|renumbered"
    r"|modified|proposed|passed)(?: ?\(\d+\))?(?::| by| on| in| from| at|(?= \d))|initial (?:im)?mutable rule)"
    r".*(?:\d{3}|\d[-/.]\d|(?:proposal|motion|turn|round|\bp|#) ?\d|@|\d(?:st|nd|rd|th)? (?:jan|feb|mar|apr|may"
    r"|ju[nl]|aug|sep|oct|nov|dec))"
    r"|\[\[category:",
    re.IGNORECASE,
)
_TITLE_IN_BOLD = re.compile(r"(\*\*|__|''')(.{1,80}?)(?:[.:]\1|\1(?:[.:]| [-\u2013\u2014])) +(.+)")
_TITLE_FIELD = re.compile(r"(?:title|name): +(.+)", re.IGNORECASE)


def written(lines: Sequence[str], heading: Heading, end: int, reading: Reading) -> Written:
    """The notes under the rule go to the reading's leftovers."""
    assert heading.label
    title, opening, facts = "", heading.label.rest, heading.label.facts
    if heading.markup != "plain":
        title, (opening, facts) = bare(opening), without_facts(heading.after, facts)
        title = title.removesuffix(":").removesuffix("." if opening else "")
    elif found := _TITLE_IN_BOLD.fullmatch(opening):
        title, opening = found[2], found[3]
    start, end = heading.end, _before_the_notes(lines, heading.end, end, reading)
    if not title and opening and _is_a_title(opening, lines[start:end]):
        title, opening = bare(opening), ""
    elif not title and not opening and start < end and (found := _TITLE_FIELD.fullmatch(lines[start])):
        title, start = found[1], start + 1
    elif not title and not opening and start < end and _is_a_title_line(lines[start:end], heading):
        title, start = bare(lines[start]), start + 1
    start, facts = (start, facts) if opening else after_the_facts(lines, start, end, facts)
    title = re.sub(r'^["\u201c]([^"\u201d]+)["\u201d]$', r"\1", title)
    text = text_of(lines[start:end], opening)
    if len(title) > LONGEST_NAME:
        title, text = "", f"{title}\n\n{text}".strip()
    return Written(title, text, facts)


def after_the_facts(lines: Sequence[str], start: int, end: int, facts: Facts) -> tuple[int, Facts]:
    """Pass over opening lines such as "Power: 2"."""
    while start < end and ((more := stated(lines[start])) or is_empty(lines[start])):
        start, facts = start + 1, facts._replace(**more)
    return start, facts


def text_of(body: Sequence[str], opening: str = "") -> str:
    if not opening and all(line.startswith(">") for line in body if line):
        body = [line[1:] for line in body]
    return "\n".join([opening, textwrap.dedent("\n".join(body))]).strip()


def _before_the_notes(lines: Sequence[str], start: int, end: int, reading: Reading) -> int:
    whole = end
    end = next((at for at in range(start, end) if _NOTES.match(lines[at][:200].strip()) and _begins(lines, at)), end)
    for at in range(end - 1, start - 1, -1):
        if _NOTE.match(lines[at][:200].strip()) and _begins(lines, at):
            end = at
        elif not is_empty(lines[at]) and not (indent_of(lines[at]) > indent_of(lines[at - 1]) and lines[at - 1]):
            break
    reading.leave("note", lines, end, whole)
    while end > start and (is_empty(lines[end - 1]) or re.fullmatch(r"</?div[^<>]*>", lines[end - 1])):
        end -= 1
    return end


def _begins(lines: Sequence[str], at: int) -> bool:
    """Whether a line is not the middle of a sentence."""
    above = lines[at - 1].strip()
    return is_empty(above) or above[-1] in ".!?)]*_" or above[-1].isdecimal() or bool(_NOTE.match(above[:200]))


def _is_a_title(words: str, below: Sequence[str]) -> bool:
    """Whether the words after a number name the rule, rather than begin it."""
    if len(words) > LONGEST_NAME or all(map(is_empty, below)):
        return False
    if is_emphasised(words):
        return True
    if words[-1] in ",;:\u3002" or re.search(r"\w{3}\. |\.[\"')]?$", words):
        return False
    goes_on_in_lower_case = re.match(r" *[a-z]+ ", below[0]) and not words.islower()
    runs_on = breaks_off(words) or goes_on_in_lower_case or below[0].startswith(("#*", "#:", "##"))
    return is_empty(below[0]) or (len(words) < 45 and not runs_on)


def _is_a_title_line(body: Sequence[str], heading: Heading) -> bool:
    """Whether the line straight under a bare number is the rule's title."""
    line, below = body[0], body[1:]
    first = next((other for other in below if not is_empty(other)), None)
    if first is None or is_empty(line) or stated(line) or len(line) > LONGEST_NAME or heading.markup == "heading":
        return False
    stands_apart = not below[0] or is_ruled(below[0])
    if indent_of(first) > indent_of(line) + 1 and not line.endswith(":"):
        return stands_apart or len(line) < 45
    return stands_apart and _is_a_title(line.strip(), below)
