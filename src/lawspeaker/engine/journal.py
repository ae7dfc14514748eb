"""What a command leaves behind. Loading a game applies these outcomes and runs no rule."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

from lawspeaker.engine.audience import includes
from lawspeaker.engine.clauses import Binding
from lawspeaker.engine.dice import Draw
from lawspeaker.engine.events import Event
from lawspeaker.engine.notation import Notation
from lawspeaker.engine.state import Change
from lawspeaker.engine.values import BLANK

# A follow-up is a timer set for "at once" by the entry before, such as a turn's resolution.
Cause = Literal["founding", "command", "timer", "follow-up", "admin"]


class Line(Struct, frozen=True):
    """One line of history as one viewer reads it.

    `number` counts public lines only, so that it says nothing about what others were told. A
    private line has the number of the public line before it.
    """

    number: int
    time: float
    text: str
    rule: str | None
    clause: str | None
    public: bool


class Happening(Struct, gc=False):
    event: Event
    clause: Binding
    number: int
    audience: tuple[str, ...] | None  # None is everyone
    labels: Mapping[str, str] | None
    _text: str | None = None

    @property
    def text(self) -> str | None:
        template = self.event.declared.text
        if template and self._text is None:
            self._text = worded(template, self.event, self.labels or {})
        return self._text

    def line(self, time: float, viewer: str | None) -> Line | None:
        text = self.text if includes(self.audience, viewer) else None
        if text is None:
            return None
        clause = self.clause
        rule, name = (clause.rule, clause.name) if includes(clause.members, viewer) else (None, None)
        return Line(self.number, time, text, rule, name, self.audience is None)


class Entry(Struct, gc=False):
    cause: Cause
    commands: tuple[Event, ...]
    time: float  # the game's
    wall_time: float
    draws: list[Draw]
    happenings: list[Happening]
    changes: list[Change]
    dice_counter: int
    public_lines: int


def worded(template: str, event: Event, labels: Mapping[str, str]) -> str:
    text, blanks, notations = _cut_up(template, type(event))
    for name, after in blanks:
        text += (labels[name] if name in labels else notations[name].spell(getattr(event, name))) + after
    text = text.strip()
    return f"T{text[1:]}" if text.startswith("the ") else text


@lru_cache(maxsize=4096)
def _cut_up(template: str, kind: type[Event]) -> tuple[str, list[tuple[str, str]], dict[str, Notation[Any]]]:
    """The opening words, each field with the words after it, and how the fields are spelled."""
    opening, *rest = BLANK.split(template)
    notations = {field.name: field.notation for field in kind.declared.fields}
    return opening, list(zip(rest[::2], rest[1::2], strict=True)), notations
