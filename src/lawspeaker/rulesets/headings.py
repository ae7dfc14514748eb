"""Every line of a document that could be a heading, in whatever markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from lawspeaker.rulesets.labels import Label, bare, is_emphasised, label_of

LONGEST_HEADING = 300
UNMARKED = 99  # the level of a line that is not marked as a heading

_HASHES = re.compile(r" {0,3}(#{1,6})(?: +|(?=[^\W\d]))(.+)")
_WIKI = re.compile(r"(={1,6})\s*+([^=\s].*)\1")
_OTHERS = re.compile(r"(?:<h([1-6])[^<>]*>|h([1-6])\. |(\+{2,6}|={1,6}|!{2,6}) )(.+?)(?:</h[1-6]>)?", re.IGNORECASE)
_ORG = re.compile(r"(?:(?P<stars>\*{1,5})|(?i:#\+title:)) +(?P<words>.+?)(?: +(?P<tags>(?::\w+)+):)?")
_BOLD = re.compile(r"(\*\*|__|'''|<b>|<strong>|\[b]|\*|_)(.{1,200}?)(?:\1|</b>|</strong>|\[/b])", re.IGNORECASE)
_NUMBER_LAST = re.compile(r"(.+) [(\[](rule [\w./-]+)[)\]]", re.IGNORECASE)
_FRAMED = re.compile(r"(?:<summary>|[^\w\s\"'(\[]{1,80} )([^|]+?)(?:</summary>| +[^\w\s.:]{1,80})", re.IGNORECASE)
_BULLET = re.compile(r"[-*+•;] +")
_RULED = re.compile(r"([-=~^*#+_\"'`.:\u2500\u2550])(?: ?\1){2,}|\+[-=]{3,}\+|</?(?i:details)>")
_TARGET = re.compile(r"\.\. _[\w .-]{1,80}:|<a (?:name|id)=[^<>]{1,80}>(?:</a>)?", re.IGNORECASE)
_BREAKS_OFF = re.compile(
    r"(?:,|\b(?:rule|section|article|proposal|number|paragraph|see|also|and|or|of|in|to|by|under|with|from|than|per"
    r"|since|until|unless|if|that|which|the|an|is|are)|\b(?:rule no|cf|e\.g)\.)$",
    re.IGNORECASE,
)
_FENCE = re.compile(r" {0,3}(```|~~~)[\w -]*")


@dataclass(eq=False)
class Heading:
    start: int
    end: int  # the line after it
    markup: Literal["heading", "bold", "plain"]
    words: str
    label: Label | None
    level: int = UNMARKED
    after: str = ""  # what follows bold words on their line
    indent: int = 0
    bulleted: bool = False

    @property
    def said(self) -> Label:
        """The label of a heading that is known to have one."""
        assert self.label
        return self.label

    @property
    def number(self) -> str:
        return (self.label and self.label.facts.number) or ""


def is_ruled(line: str) -> bool:
    """A line drawn across the page."""
    return bool(_RULED.fullmatch(line.strip()[:LONGEST_HEADING])) and line.strip() not in ("```", "...")


def is_empty(line: str) -> bool:
    """With no words for a reader, as is a target for links."""
    return not line.strip() or is_ruled(line) or bool(_TARGET.fullmatch(line))


def is_a_name(line: str) -> bool:
    return len(line) < 50 and bool(re.fullmatch(r"[^\W\d_][^.,;:!?]*", line)) and not breaks_off(line)


def breaks_off(line: str) -> bool:
    """Whether a line ends where no sentence could."""
    return bool(_BREAKS_OFF.search(line[-20:]))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def next_filled(lines: Sequence[str], at: int) -> int:
    while at < len(lines) and is_empty(lines[at]):
        at += 1
    return at


def last_filled(lines: Sequence[str], before: int) -> int:
    at = before - 1
    while at >= 0 and is_empty(lines[at]):
        at -= 1
    return at


def is_org(lines: Sequence[str]) -> bool:
    """Whether stars begin headings, as in Org-mode. In a list, an inner item seldom has a paragraph under it."""
    if any(line[:8].lower() == "#+title:" for line in lines[:20]):
        return True
    filled = [line for line in lines if line]
    are_headings = [below[0] != "*" for line, below in pairwise(filled) if re.match(r"\*{2,6} \w", line)]
    return sum(are_headings) > max(1, len(are_headings) / 2) and not any(line[:2] in ("==", "##") for line in filled)


def from_org(line: str) -> str:
    """A line of Org-mode with any heading put into Markdown, and its tags in brackets."""
    found = _ORG.fullmatch(line.rstrip()) if len(line) <= LONGEST_HEADING else None
    if found is None:
        return line
    tags = sorted(re.findall(r"\w+", found["tags"] or ""), key=lambda tag: tag.endswith("mutable"))
    return " ".join(["#" * (len(found["stars"] or "") + 1), found["words"], *(f"({tag})" for tag in tags)])


def find(lines: Sequence[str], *, in_code: bool = False) -> list[Heading]:
    short = [line if len(line) <= LONGEST_HEADING else "" for line in lines]
    signs = {at: len(marked[1]) for at, line in enumerate(short) if (marked := _WIKI.fullmatch(line))}
    is_wiki = _hashes_begin_items(lines, len(signs))
    has_hashes = not is_wiki and any(line.startswith("##") and _HASHES.match(line) for line in short)
    levels = {"=": 1, "-": 2} if has_hashes else {}
    code = set() if in_code else set(_code(short))
    found: list[Heading] = []
    for at, line in enumerate(lines):
        if at in code or is_empty(line) or (found and at < found[-1].end):
            continue
        free = found[-1].end if found else 0
        in_wiki = is_wiki and not (at == 0 and line.startswith("# ") and not lines[1])  # but for a title
        heading = _marked(short[at], at, in_wiki) or _underlined(lines, at, free, levels)
        if heading := heading or _numbered(re.sub(r"^#(?![#*:.]) *", "1. ", line) if is_wiki else line, at):
            found.append(heading)
    if 3 < max(signs.values(), default=0) == next(iter(signs.values())):  # DokuWiki's chief headings have most signs
        for heading in found:
            heading.level = 7 - heading.level if heading.start in signs else heading.level
    return found


def _hashes_begin_items(lines: Sequence[str], wiki_headings: int) -> bool:
    """As they do in a wiki. Items are sentences or stand close together, which headings seldom do."""
    if wiki_headings > sum(line.startswith("##") for line in lines) / 2 + 1:
        return True
    items = [(line, below) for line, below in pairwise([*lines, ""]) if re.match(r"#(?: |[^\W\d])", line)]
    close = re.compile("#" if wiki_headings else "#[^#]")
    alike = [line for line, below in items if line.endswith(".") or close.match(below)]
    return len(alike) > max(1, len(items) / 2) and not any(label_of(line[1:].strip()) for line in alike)


def by_their_brevity(lines: Sequence[str]) -> list[Heading]:
    """Failing those, each few words with no punctuation that begin a paragraph."""
    return [
        _heading(at, at + 1, line, 1)
        for at, line in enumerate(lines)
        if (not at or is_empty(lines[at - 1])) and is_a_name(line)
    ]


def with_bullets(lines: Sequence[str]) -> list[Heading]:
    """For a document with nothing else to divide it: each bullet at the margin is an item that counts itself."""
    return find([_BULLET.sub("1. ", line, 1) if _BULLET.match(line) and not is_ruled(line) else line for line in lines])


def by_their_looks(lines: Sequence[str]) -> list[Heading]:
    """For a document with no other headings: each short line in bold or in capitals that begins a paragraph."""
    return [
        _heading(at, at + 1, line, 1)
        for at, line in enumerate(lines)
        if len(line) < 80 and (not at or is_empty(lines[at - 1])) and line[-1:] not in ".,;!?"
        if line.isupper() or is_emphasised(line)
    ]


def _code(lines: Sequence[str]) -> Iterator[int]:
    """The lines of fenced blocks. A fence that is never closed hides nothing."""
    opened: tuple[int, str] | None = None
    for at, line in enumerate(lines):
        fence = _FENCE.fullmatch(line)
        if fence and opened and line.strip() == opened[1]:
            yield from range(opened[0], at + 1)
            opened = None
        elif fence and not opened and not (fence[1] == "~~~" and at and lines[at - 1]):
            opened = at, fence[1]


def _heading(start: int, end: int, words: str, level: int) -> Heading:
    words = bare(words)
    number_last = _NUMBER_LAST.fullmatch(words)
    unadorned = re.sub(r"^`([^`]+)`|^[^\w§#(\[-]+|\*\*", r"\1", words)
    label = label_of(f"{number_last[2]}: {number_last[1]}" if number_last else unadorned)
    return Heading(start, end, "heading", words, label, level)


def _marked(line: str, at: int, is_wiki: bool) -> Heading | None:
    if found := _WIKI.fullmatch(line):
        return _heading(at, at + 1, found[2].strip("= "), len(found[1]))
    if not is_wiki and (found := _HASHES.fullmatch(line)):
        heading = _heading(at, at + 1, re.sub(r" #+$", "", found[2]), len(found[1]))
        # A lone # with no space is more often a channel's name.
        return heading if heading.label or re.match(r" *(#+ |##)", line) else None
    if found := _OTHERS.fullmatch(line):
        return _heading(at, at + 1, found[4], int(found[1] or found[2] or len(found[3])))
    if line.lower().endswith("[edit]") and line[0].isalnum():  # copied from a wiki's page
        return _heading(at, at + 1, line, 2)
    if (found := _FRAMED.fullmatch(line)) and (label := label_of(bare(found[1]))) and label.word and label.stop:
        return _heading(at, at + 1, found[1], 6)
    return None


def _underlined(lines: Sequence[str], at: int, free: int, levels: dict[str, int]) -> Heading | None:
    """Levels go by the order in which the kinds of line first appear, as in reStructuredText."""
    line, above = lines[at], lines[at - 1] if at > free else ""
    below = lines[at + 1] if at + 1 < len(lines) else ""
    if len(line) > 150 or not is_empty(above) or line.startswith("|"):
        return None
    label = label_of(bare(line))
    stands_alone = not label and not indent_of(line) and len(line) < 80 and line[-1] not in ".,"
    if stands_alone and above.startswith("=" * 20) and above != below:
        return _heading(at - 1, at + 1, line, levels.setdefault("banner", len(levels) + 1))
    if is_ruled(below) and not indent_of(below) and " " not in below:
        overlined = above == below
        if not overlined and (
            indent_of(line) > 3 or (line.endswith((".", ",", ";")) and not (label and not label.rest))
        ):
            return None
        style = below[0] * (1 + overlined)
        return _heading(at - overlined, at + 2, line, levels.setdefault(style, len(levels) + 1))
    return None


def _numbered(line: str, at: int) -> Heading | None:
    words = re.sub(r"^#\. ", "1. ", line.lstrip())  # reStructuredText counts these up
    bullet = _BULLET.match(words)
    words = words[bullet.end() :] if bullet else words
    bold = _BOLD.match(words)
    if bold and (label := label_of(bare(bold[2]))):
        heading = Heading(
            at, at + 1, "bold", bare(bold[2]), label, after=words[bold.end() :].lstrip(" .:\u2013\u2014-")
        )
    elif label := label_of(words):
        heading = Heading(at, at + 1, "plain", words, label)
    else:
        return None
    heading.indent, heading.bulleted = indent_of(line), bool(bullet)
    return heading
