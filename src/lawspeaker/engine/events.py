"""Events, which happen, and actions, which are events that someone asks for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeAlias, get_args, get_origin

import msgspec

from lawspeaker.engine.attributes import PLAYERS, Pieces, Player
from lawspeaker.engine.audience import Audience
from lawspeaker.engine.notation import Notation, certain, notation_for
from lawspeaker.engine.values import ABSENT, Record

if TYPE_CHECKING:
    from lawspeaker.engine.view import View

# An event as plain data: its declared id, then a (name, value) pair for each field.
Packed: TypeAlias = tuple[Any, ...]


class Sender(Enum):
    PLAYER = "a player"
    HOST = "the host"
    EITHER = "a player or the host"
    LEAVER = "someone who has left the game"


@dataclass(frozen=True)
class Field:
    name: str
    holds: Any
    notation: Notation[Any]
    default: Any

    @property
    def required(self) -> bool:
        return self.default is ABSENT


@dataclass(frozen=True)
class Declaration:
    """What a rule said of one of its events or actions."""

    id: str
    rule: str
    fields: tuple[Field, ...]
    text: str | None  # its line in the history
    seen_by: Audience
    awaited: str | None = None  # how it is listed while it is a deadline
    syntax: tuple[str, ...] = ()
    help: str = ""
    sender: Sender = Sender.PLAYER
    gathers: type[Action] | None = None

    @cached_property
    def nested(self) -> tuple[str, ...]:
        """The fields that hold a tuple of other events."""
        return tuple(field.name for field in self.fields if _holds_events(field.holds))

    @cached_property
    def subject(self) -> str | None:
        """The field that names the player whom it concerns."""
        return next((field.name for field in self.fields if names_a_player(field.notation)), None)


class Event(Record):
    declared: ClassVar[Declaration]
    # Timers due at one instant fire by this, and then oldest first. A game names its classes of timer with it.
    place_among_ties: ClassVar[int] = 0

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Action(Event):
    actor: Player

    stands_alone: ClassVar[bool] = True  # False for the parts of another command
    caveat: ClassVar[str] = ""  # to be said if a later part of the same command is not understood

    def expanded(self, view: View) -> Sequence[Action]:
        """What a part of a command stands for, if it is shorthand."""
        return [self]

    def foreseen(self, view: View) -> tuple[Pieces[int], int] | None:
        """The public piece that it will make, which a command that is sent along with it may name."""
        return None

    def with_script(self, source: str) -> Action | None:
        """The action with a script that was sent along with it, if it takes one."""
        return None

    def described(self, view: View) -> str | None:
        """How people read it, where the command itself would say too little."""
        return None


class OutsideTheRules:
    """Marks what no rule's clause can see or stop: an emergency, and the Admin's own announcements."""

    __slots__ = ()


class Cancel(Enum):
    CANCEL = "cancel"


CANCEL = Cancel.CANCEL


def names_a_player(notation: Notation[Any]) -> bool:
    return certain(notation) is PLAYERS


def fields_of(kind: type[Event]) -> tuple[Field, ...]:
    return tuple(
        Field(field.name, field.type, notation_for(field.type), ABSENT if field.required else field.default)
        for field in msgspec.structs.fields(kind)
    )


def pack(event: Event) -> Packed:
    values = msgspec.structs.asdict(event)
    for name in event.declared.nested:
        values[name] = tuple(pack(part) for part in values[name])
    return (event.declared.id, *values.items())


def unpack(packed: Packed, known: Mapping[str, type[Event]]) -> Event | None:
    """The stored event, or None if its rule is no longer in force."""
    kind = known.get(packed[0])
    if kind is None:
        return None
    values = dict(packed[1:])
    for name in kind.declared.nested:
        values[name] = tuple(event for part in values[name] if (event := unpack(part, known)) is not None)
    try:
        return kind(**values)
    except TypeError:
        return None  # its script has been replaced by one that gives it other fields


def _holds_events(holds: Any) -> bool:
    arguments = get_args(holds)
    if get_origin(holds) is Annotated:
        return _holds_events(arguments[0])
    return get_origin(holds) is tuple and isinstance(arguments[0], type) and issubclass(arguments[0], Event)
