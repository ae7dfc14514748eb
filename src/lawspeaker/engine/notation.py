"""How each type of value is typed in a command, written back, and shown to people.

A type carries its notation as `Annotated` metadata, so one annotation on an action's field or
an attribute gives its syntax, its form control and its wording in the history.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import repeat
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar, Union, get_args, get_origin

from lawspeaker.engine.errors import Malformed, unknown
from lawspeaker.engine.values import duration, listed

if TYPE_CHECKING:
    from lawspeaker.engine.view import View

V = TypeVar("V")

LONGEST_NAME = 120
LONGEST_PROSE = 20_000
LONGEST_LIST = 1_000  # of numbers or places in one field
NAME = rf'"[^"]*"|[^"\n]{{1,{LONGEST_NAME}}}?'


def unquoted(text: str) -> str:
    text = text.strip()
    quote = text[:1]
    if len(text) > 1 and quote in "\"'" and text[-1] == quote and '"' not in text[1:-1]:
        return text[1:-1].strip()
    return text


def words_of(text: str) -> tuple[str, ...]:
    """The text without its case and punctuation, for comparing names."""
    return tuple(re.findall(r"[^\W_]+", text.casefold().replace("'", "")))


def singulars(text: str) -> list[tuple[str, ...]]:
    """The words of a name, and what they would be if the last is a plural."""
    *others, last = words_of(text) or ("",)
    return [(*others, word) for word in (last, last.removesuffix("s"), last.removesuffix("es"))]


class Notation(Generic[V]):
    control = "text"  # what a front end draws to ask for such a value
    pattern = NAME  # a regular expression with no capturing group
    takes_rest = False  # whether it runs to the end of the command, past semicolons and lines
    label_is_fixed = True  # False where the label depends on the state of the game

    def read(self, view: View, text: str) -> V:
        raise NotImplementedError

    def write(self, view: View, value: V) -> str:
        """The value as a command spells it. `read` gives it back."""
        return self.spell(value)

    def label(self, view: View, value: V) -> str:
        """The value as people say it."""
        return self.spell(value)

    def spell(self, value: V) -> str:
        return str(value)

    def options(self, view: View) -> Sequence[V] | None:
        """Every value, where there are few enough to offer."""
        return None


class Whole(Notation[int]):
    control = "number"
    pattern = r"[-+]?\d+"

    def read(self, view: View, text: str) -> int:
        if not re.fullmatch(r"[-+]?\d{1,15}", text):
            raise Malformed(f'"{text[:40]}" is not a whole number of at most 15 digits.')
        return int(text)


class Decimal(Notation[float]):
    control = "number"
    pattern = r"[-+]?(?:\d{1,15}(?:\.\d{1,20})?|\.\d{1,20})"

    def read(self, view: View, text: str) -> float:
        if not re.fullmatch(Decimal.pattern, text):
            raise Malformed(f'"{text[:40]}" is not a number.')
        return float(text) if "." in text else int(text)


class Period(Decimal):
    """Hours, which may be typed in other units: 48, 48h, 2 days, 30 min."""

    control = "text"
    pattern = Decimal.pattern + r"(?: ?[a-z]+)?"
    UNITS = (("hours", 1), ("hrs", 1), ("days", 24), ("weeks", 168), ("minutes", 1 / 60), ("mins", 1 / 60),
             ("seconds", 1 / 3600), ("secs", 1 / 3600))  # fmt: skip

    def read(self, view: View, text: str) -> float:
        return self.hours_in(text)

    @classmethod
    def hours_in(cls, text: str) -> float:
        found = re.fullmatch(rf"({Decimal.pattern})\s*([a-z]*)", text.strip().lower())
        for unit, scale in cls.UNITS:
            if found and unit.startswith(found[2]):
                hours = float(found[1]) * scale
                return int(hours) if hours.is_integer() else hours
        raise Malformed(f'"{text[:40]}" is not a length of time. Write it like 96h, 30m or 4d.')

    def spell(self, value: float) -> str:
        return duration(value)


class Words(Notation[str]):
    """A name or a title: one short line, in quotes wherever it could be taken for a keyword."""

    def read(self, view: View, text: str) -> str:
        words = " ".join(unquoted(text).replace('"', "'").split())
        if not words:
            raise Malformed("A name or title cannot be empty.")
        if len(words) > LONGEST_NAME:
            raise Malformed(f"A name or title may have at most {LONGEST_NAME} characters.")
        return words

    def write(self, view: View, value: str) -> str:
        return f'"{value}"'


class AsTyped(Notation[str]):
    """Words that are read later, once another field has said what they should be."""

    pattern = r"(?!=)[^\n]{1,500}?"

    def read(self, view: View, text: str) -> str:
        return text


class Paragraphs(Notation[str]):
    control = "prose"
    pattern = r".+"
    takes_rest = True

    def read(self, view: View, text: str) -> str:
        prose = unquoted(text)
        if not prose:
            raise Malformed("The text cannot be empty.")
        if len(prose) > LONGEST_PROSE:
            raise Malformed(f"A text may have at most {LONGEST_PROSE:,} characters.")
        return prose


class OneOf(Notation[V]):
    control = "choice"

    def __init__(self, by_word: dict[str, V]) -> None:
        self.by_word = by_word
        self.pattern = '"?(?:{})"?'.format("|".join(map(re.escape, sorted(by_word, key=len, reverse=True))))

    def read(self, view: View, text: str) -> V:
        for word, value in self.by_word.items():
            if words_of(word) == words_of(text):
                return value
        raise unknown("choice", unquoted(text), self.by_word)

    def spell(self, value: V) -> str:
        return next(word for word, known in self.by_word.items() if known == value)

    def options(self, view: View) -> Sequence[V]:
        return list(dict.fromkeys(self.by_word.values()))


class Maybe(Notation[V | None]):
    def __init__(self, inner: Notation[V]) -> None:
        self.inner = inner
        self.control = inner.control
        self.pattern = f"none|{inner.pattern}"
        self.takes_rest = inner.takes_rest
        self.label_is_fixed = inner.label_is_fixed

    def read(self, view: View, text: str) -> V | None:
        return None if text.lower() == "none" else self.inner.read(view, text)

    def write(self, view: View, value: V | None) -> str:
        return "none" if value is None else self.inner.write(view, value)

    def label(self, view: View, value: V | None) -> str:
        return "none" if value is None else self.inner.label(view, value)

    def spell(self, value: V | None) -> str:
        return "none" if value is None else self.inner.spell(value)

    def options(self, view: View) -> Sequence[V] | None:
        return self.inner.options(view)


def certain(notation: Notation[Any]) -> Notation[Any]:
    """The notation of a value that is there, whether or not it might have been None."""
    return notation.inner if isinstance(notation, Maybe) else notation


class Several(Notation[tuple[V, ...]]):
    BETWEEN = r" ?(?:,|->|>|then|and|to)? ?"

    def __init__(self, item: Notation[V]) -> None:
        self.item = item
        self.control = f"several {item.control}"
        self.label_is_fixed = item.label_is_fixed
        self.of_names = NAME in item.pattern or isinstance(item, OneOf)
        # Atomic groups, or a long list with a slip at its end would be split in every possible way.
        each = rf"(?>{item.pattern})(?!\d)"
        more = f"{{0,{LONGEST_LIST - 1}}}"
        names_or_numbers = rf"(?:[^\n]{{1,500}}?|#?\d++(?:[, ]++#?\d++){more})"
        self.pattern = names_or_numbers if self.of_names else rf"{each}(?>{self.BETWEEN}{each}){more}"

    def read(self, view: View, text: str) -> tuple[V, ...]:
        if text.lower() == "none":
            return ()
        if self.of_names:
            parts = [part.strip() for part in re.findall(r'"[^"]*"|[^,"]+', text.replace(" and ", ","))]
        elif re.fullmatch(self.pattern, text, re.IGNORECASE):
            parts = re.findall(self.item.pattern, text, re.IGNORECASE)
        else:
            parts = [text]
        return tuple(self.item.read(view, part) for part in parts if part)

    def write(self, view: View, value: tuple[V, ...]) -> str:
        return (", " if self.of_names else " ").join(self.item.write(view, item) for item in value) or "none"

    def label(self, view: View, value: tuple[V, ...]) -> str:
        return listed(map(self.item.label, repeat(view), value)) or "none"

    def spell(self, value: tuple[V, ...]) -> str:
        return listed(map(self.item.spell, value)) or "none"


class Row(Notation[tuple[Any, ...]]):
    """A fixed number of values, such as a player and a square, with slashes between them."""

    def __init__(self, parts: Sequence[Notation[Any]]) -> None:
        self.parts = parts
        self.label_is_fixed = all(part.label_is_fixed for part in parts)

    def read(self, view: View, text: str) -> tuple[Any, ...]:
        typed = unquoted(text).split("/")
        if len(typed) != len(self.parts):
            raise Malformed(f'"{text}" should be {len(self.parts)} values with slashes between them.')
        return tuple(part.read(view, word.strip()) for part, word in zip(self.parts, typed, strict=True))

    def write(self, view: View, value: tuple[Any, ...]) -> str:
        return " / ".join(unquoted(part.write(view, item)) for part, item in zip(self.parts, value, strict=True))

    def label(self, view: View, value: tuple[Any, ...]) -> str:
        return " / ".join(part.label(view, item) for part, item in zip(self.parts, value, strict=True))

    def spell(self, value: tuple[Any, ...]) -> str:
        return " / ".join(part.spell(item) for part, item in zip(self.parts, value, strict=True))


class Opaque(Notation[Any]):
    """Data that only rules write, such as a stored order."""

    def read(self, view: View, text: str) -> Any:
        raise Malformed("That kind of value cannot be typed.")


Prose = Annotated[str, Paragraphs()]
Verbatim = Annotated[str, AsTyped()]
Hours = Annotated[float, Period()]

OPAQUE = Opaque()
_SIMPLE: dict[Any, Notation[Any]] = {
    int: Whole(),
    float: Decimal(),
    str: Words(),
    bool: OneOf({"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False}),
}


def notation_for(holds: Any) -> Notation[Any]:
    origin, arguments = get_origin(holds), get_args(holds)
    if origin is Annotated:
        own = [extra for extra in arguments[1:] if isinstance(extra, Notation)]
        return own[-1] if own else notation_for(arguments[0])
    if origin is Literal:
        return OneOf({str(word): word for word in arguments})
    if origin in (Union, UnionType) and len(arguments) == 2 and arguments[1] is NoneType:
        inner = notation_for(arguments[0])
        return OPAQUE if inner is OPAQUE else Maybe(inner)
    if origin is tuple:
        parts = [notation_for(argument) for argument in arguments if argument is not Ellipsis]
        if OPAQUE in parts:
            return OPAQUE
        return Several(parts[0]) if arguments[-1] is Ellipsis else Row(parts)
    return _SIMPLE.get(holds, OPAQUE)
