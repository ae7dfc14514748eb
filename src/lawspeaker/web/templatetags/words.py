"""Filters that turn players' words into safe HTML."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from fractions import Fraction

import nh3
from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from lawspeaker.engine.errors import short_id
from lawspeaker.service.reports import moment

register = template.Library()
register.filter(short_id)
register.filter(moment)

# No images, since loading one would tell its host who is reading.
_markdown = MarkdownIt("js-default").disable("image")


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(nh3.clean(_markdown.render(text), link_rel="noopener noreferrer nofollow"))


@register.filter
def highlighted(source: str) -> SafeString:
    """Marked for the page's script to colour and number."""
    return format_html('<pre class="python" tabindex="0">{}</pre>', source)


@register.filter
def priced(price: Mapping[str, int]) -> str:
    return ", ".join(f"{amount} {resource}" for resource, amount in price.items())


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
