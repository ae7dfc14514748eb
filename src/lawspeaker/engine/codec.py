"""The stored form of a journal entry: JSON that names things by their declared ids."""

from hashlib import sha256
from typing import Any

import msgspec
from msgspec import UNSET, Struct

from lawspeaker.engine.dice import Draw
from lawspeaker.engine.events import pack
from lawspeaker.engine.journal import Cause, Entry, Happening
from lawspeaker.engine.values import freeze

FORMAT = 1


class StoredChange(Struct):
    table: str
    key: Any
    old: Any = UNSET  # left out where the cell was at its default
    new: Any = UNSET


class StoredEvent(Struct, omit_defaults=True):
    event: Any
    rule: str
    clause: str
    audience: tuple[str, ...] | None
    text: str | None
    number: int = 0  # of its line in the history
    cited_to: tuple[str, ...] | None = None  # the only readers who may know its rule, if that is secret

    @classmethod
    def of(cls, happening: Happening) -> "StoredEvent":
        clause, text = happening.clause, happening.text
        line = (happening.number, clause.members) if text else ()
        return cls(pack(happening.event), clause.rule, clause.name, happening.audience, text, *line)


class StoredEntry(Struct):
    previous: str  # the digest of the entry before
    cause: Cause
    commands: list[Any]
    time: float
    wall_time: float
    draws: list[Draw]
    events: list[StoredEvent]
    changes: list[StoredChange]
    dice_counter: int
    public_lines: int

    @classmethod
    def of(cls, entry: Entry, previous: str) -> "StoredEntry":
        return cls(
            previous,
            entry.cause,
            [pack(command) for command in entry.commands],
            entry.time,
            entry.wall_time,
            entry.draws,
            [StoredEvent.of(happening) for happening in entry.happenings],
            [StoredChange(*change) for change in entry.changes],
            entry.dice_counter,
            entry.public_lines,
        )

    def outcome(self) -> Entry:
        """The entry without its commands and events, which only its rules could give meaning."""
        changes = [(c.table, freeze(c.key), freeze(c.old), freeze(c.new)) for c in self.changes]
        return Entry(
            self.cause, (), self.time, self.wall_time, self.draws, [], changes, self.dice_counter, self.public_lines
        )


_decoder = msgspec.json.Decoder(StoredEntry)


def encode(stored: object) -> str:
    return msgspec.json.encode(stored).decode()


def decode_entry(body: str) -> StoredEntry:
    return _decoder.decode(body)


def digest(body: str) -> str:
    return sha256(body.encode()).hexdigest()
