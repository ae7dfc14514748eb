"""Filters that turn players' words into safe HTML."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from fractions import Fraction
from functools import lru_cache

import nh3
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

register = template.Library()
register.filter(short_id)
register.filter(moment)
register.filter(described)
register.filter(priced)

# No images, since loading one would tell its host who is reading.
_markdown = MarkdownIt("js-default").disable("image")


@register.filter
@lru_cache(maxsize=512)
def as_markdown(imported: str) -> str:
    return markup.as_markdown(imported)


@register.filter
@lru_cache(maxsize=512)
def markdown(text: str) -> SafeString:
    return with_links(text, lambda words: ())


def with_links(text: str, find: Callable[[str], Iterable[tuple[int, int, str]]]) -> SafeString:
    """Markdown in which `find` gives the start, end and address of further links. Code and links are left alone."""
    tokens = _markdown.parse(text)
    for block in tokens:
        depth = 0
        for token in block.children or ():
            depth += token.nesting if token.tag == "a" else 0
            if token.type == "text" and not depth:
                pieces, at = [], 0
                for start, end, address in find(token.content):
                    link = format_html('<a href="{}">{}</a>', address, token.content[start:end])
                    pieces += [escape(token.content[at:start]), link]
                    at = end
                token.type, token.content = "html_inline", "".join([*pieces, escape(token.content[at:])])
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    return mark_safe(nh3.clean(html, link_rel="noopener noreferrer nofollow"))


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
