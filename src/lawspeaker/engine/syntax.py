"""One action's syntax, such as `buy {kind} [at {square}]`: matching it, and writing it back."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from lawspeaker.engine.errors import Malformed
from lawspeaker.engine.events import Action, Field, Packed
from lawspeaker.engine.notation import OneOf, certain, words_of
from lawspeaker.engine.values import BLANK, checked
from lawspeaker.engine.view import View

_TOKEN = re.compile(r" ?(?:[][:]|{\w+}|[^][\s{}:]+)")
_OPTIONAL = re.compile(r" ?\[([^\]]*)\]")


@lru_cache(maxsize=4096)
def typed_fields(kind: type[Action]) -> list[Field]:
    """The fields that the sender fills in."""
    named = set(BLANK.findall(" ".join(kind.declared.syntax)))
    return [field for field in kind.declared.fields if field.name in named]


@lru_cache(maxsize=4096)
def has_a_blank(kind: type[Action]) -> bool:
    """A set phrase, such as `drop the bomb`, has none to fill, and is tried before `drop {item}`."""
    return any(field.required for field in typed_fields(kind))


def verbs(kind: type[Action]) -> list[str]:
    return [re.split(r"\W", template)[0] for template in kind.declared.syntax]


@lru_cache(maxsize=4096)
def fixed_words(kind: type[Action]) -> frozenset[str]:
    """Those that must be typed, in any way of typing it."""
    return frozenset(words_of(BLANK.sub("", _OPTIONAL.sub("", " ".join(kind.declared.syntax)))))


def usage(kind: type[Action]) -> str:
    notations = {field.name: field.notation for field in kind.declared.fields}

    def placeholder(found: re.Match[str]) -> str:
        notation = certain(notations[found[1]])
        return "|".join(notation.by_word) if isinstance(notation, OneOf) else found[1].upper()

    return BLANK.sub(placeholder, kind.declared.syntax[0])


@lru_cache(maxsize=4096)
def takes_rest(kind: type[Action]) -> bool:
    return any(field.notation.takes_rest for field in typed_fields(kind))


@lru_cache(maxsize=4096)
def _patterns(kind: type[Action]) -> list[re.Pattern[str]]:
    notations = {field.name: field.notation for field in kind.declared.fields}
    patterns = []
    for template in kind.declared.syntax:
        pattern = gap = ""
        for spaced in _TOKEN.findall(template):
            token = spaced.strip()
            if spaced != token and not pattern.endswith((r":\s*", "= ?")):
                # No space is needed beside a bracket or a quote: `to(4,2)`.
                gap = r'(?:\s+|(?=[("])|(?<=[)"]))'
            if token == "[":
                pattern += "(?:"
                continue
            if token == "]":
                pattern += ")?"
            elif token == ":":
                pattern += r" ?:\s*"
            elif token == "=":
                pattern += " ?= ?"
            elif token.startswith("{"):
                pattern += f"{gap}(?P<{token[1:-1]}>{notations[token[1:-1]].pattern})"
            else:
                pattern += gap + re.escape(token)
            gap = ""
        patterns.append(re.compile(pattern, re.IGNORECASE | re.DOTALL))
    return patterns


def match(kind: type[Action], command: str) -> list[dict[str, str]]:
    """The words of each field, for each way of typing the action that the command fits."""
    fits = (pattern.fullmatch(command) for pattern in _patterns(kind))
    return [{name: words for name, words in fit.groupdict().items() if words is not None} for fit in fits if fit]


def read_field(view: View, field: Field, words: str) -> Any:
    value = field.notation.read(view, words.strip())
    if not field.notation.takes_rest:
        checked(value, field.holds)
    return value


def build(view: View, kind: type[Action], words: dict[str, str]) -> Action:
    """The viewer's action, from the words for its fields, whether typed or sent by a form."""
    values = {}
    for field in typed_fields(kind):
        if field.name in words:
            values[field.name] = read_field(view, field, words[field.name])
        elif field.required:
            raise Malformed(f"The {field.name.replace('_', ' ')} is missing. Write: {usage(kind)}")
    return kind(view.viewer or "", **values)


def write(view: View, action: Action) -> str:
    """The command that means this action."""
    return _fill(view, action, by_name=False)


def write_stored(view: View, stored: tuple[Packed, ...]) -> list[str]:
    return [write(view, action) for action in view.unpack(stored, Action)]


def describe(view: View, action: Action) -> str:
    """The command with things called by their names, for people to read."""
    return action.described(view) or _fill(view, action, by_name=True)


def _fill(view: View, action: Action, *, by_name: bool) -> str:
    kind = type(action)
    given = [not get or get(action) != unset for get, unset in groups] if (groups := _optional_groups(kind)) else ()
    text, blanks = _blanks(kind, by_name, *given)
    for word, name, after in blanks:
        text = f"{text}{word(view, getattr(action, name))}{after}"
    return text


@lru_cache(maxsize=4096)
def _optional_groups(kind: type[Action]) -> list[tuple[Callable[[Action], Any] | None, Any]]:
    """For each group: what gives its fields, if it has any, and what that gives when they are left out."""
    groups = map(BLANK.findall, _OPTIONAL.findall(kind.declared.syntax[0]))
    unset = SimpleNamespace(**{field.name: field.default for field in kind.declared.fields})
    return [(attrgetter(*names), attrgetter(*names)(unset)) if names else (None, None) for names in groups]


@lru_cache(maxsize=4096)
def _blanks(kind: type[Action], by_name: bool, *given: bool) -> tuple[str, list[tuple[Callable[..., str], str, str]]]:
    """With only these optional groups: the opening words, then each field's wording, name and following words."""
    kept = iter(given)
    word = {field.name: field.notation.label if by_name else field.notation.write for field in kind.declared.fields}
    template = _OPTIONAL.sub(lambda group: re.sub(r"[][]", "", group[0]) if next(kept) else "", kind.declared.syntax[0])
    opening, *rest = BLANK.split(template)
    return opening, [(word[name], name, after) for name, after in zip(rest[::2], rest[1::2], strict=True)]
