"""Filters that turn players' words into safe HTML."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from fractions import Fraction
from threading import Lock
from typing import TypeVar

import nh3
from cachetools import LRUCache, cached
from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from lawspeaker.boards.guide import priced
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.journal import Line
from lawspeaker.rulesets import markup
from lawspeaker.rulesets.exports import described, heading_of
from lawspeaker.rulesets.model import Written
from lawspeaker.service.reports import moment

S = TypeVar("S", bound=str)

MOST_KEPT = 4_000_000  # characters of converted text

register = template.Library()
register.filter(short_id)
register.filter(moment)
register.filter(described)
register.filter(priced)

# No images, since loading one would tell its host who is reading.
_markdown = MarkdownIt("js-default").disable("image")
_cleaner = nh3.Cleaner(link_rel="noopener noreferrer nofollow")
_TAG = re.compile(r"""(<(?:[^">]|"[^"]*")*>)""")  # as the cleaner writes one


def _kept(convert: Callable[[str], S]) -> Callable[[str], S]:
    """The limit is on characters and not on texts, so that a rulebook of many short rules fits whole."""
    return cached(LRUCache[str, S](MOST_KEPT, lambda text: 200 + len(text)), key=lambda text: text, lock=Lock())(
        convert
    )


@register.filter
@_kept
def as_markdown(imported: str) -> str:
    return markup.as_markdown(imported)


@register.filter
@_kept
def markdown(text: str) -> SafeString:
    return mark_safe(_cleaner.clean(_markdown.render(text)))


def with_links(text: str, find: Callable[[str], Iterable[tuple[int, int, str]]]) -> SafeString:
    """Markdown in which `find` gives the start, end and address of further links. Code and links are left alone."""
    pieces: list[str] = []
    depth = 0
    for piece in _TAG.split(markdown(text)):
        depth += piece.startswith(("<a>", "<a ", "<code")) - (piece in ("</a>", "</code>"))
        pieces += [piece] if depth or piece.startswith("<") else _linked(html.unescape(piece), find)
    return mark_safe("".join(pieces))


def _linked(words: str, find: Callable[[str], Iterable[tuple[int, int, str]]]) -> Iterator[str]:
    at = 0
    for start, end, address in find(words):
        yield f'{html.escape(words[at:start], quote=False)}<a href="{html.escape(address)}">'
        yield f"{html.escape(words[start:end], quote=False)}</a>"
        at = end
    yield html.escape(words[at:], quote=False)


@register.filter
def in_full(rule: Written | None) -> str:
    return f"{heading_of(rule)}\n{rule.text}" if rule else ""


@register.filter
def placed(lines: Sequence[Line]) -> list[tuple[Line, str]]:
    """Each of some lines, newest first, with its name in an address: 12 or, for the second private one after, 12-2."""
    private: Counter[int] = Counter()
    named = []
    for line in reversed(lines):
        private[line.number] += not line.public
        named.append((line, str(line.number) if line.public else f"{line.number}-{private[line.number]}"))
    return named[::-1]


@register.filter
def highlighted(source: str) -> SafeString:
    """Marked for the page's script to colour and number."""
    return format_html('<pre class="python" tabindex="0">{}</pre>', source)


@register.filter
def on_one_line(text: str) -> str:
    """A proposal's changes are paragraphs, and would run together."""
    return " · ".join(text.split("\n\n"))


@register.filter
def under(mapping: Mapping[object, object], key: object) -> object:
    return mapping.get(key)


@register.filter
def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"


@register.simple_tag
def difference(before: str, after: str) -> SafeString:
    """The two texts as one, word by word."""
    old, new = (re.findall(r"\S+\s*", text) for text in (before, after))
    pieces: list[str] = []
    matcher = SequenceMatcher(None, [word.strip() for word in old], [word.strip() for word in new])
    for verdict, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        gone, come = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        gone = gone.rstrip() + " " if gone and come else gone  # the new words bring their own line break
        if verdict == "equal":
            pieces.append(escape(come))
        else:
            pieces += [
                format_html(tag, words) for tag, words in (("<del>{}</del>", gone), ("<ins>{}</ins>", come)) if words
            ]
    return mark_safe("".join(pieces))
