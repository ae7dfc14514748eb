"""A game as one portable file: a line of JSON for each record, and a last line with the hash of the others."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, TextIO

import msgspec
from msgspec import Raw, Struct

from lawspeaker.engine import Malformed, codec
from lawspeaker.engine.dice import Draw
from lawspeaker.engine.journal import Line

LONGEST_RECORD = 64_000_000  # characters


class Record(Struct, tag_field="record", tag=str.lower):
    pass


class Game(Record):
    """Always the first."""

    format: int
    name: str
    catalogue: str
    preset: str
    exported: float
    is_public: bool
    awaits_players: bool
    is_whole: bool
    viewer: str | None


class Seat(Record):
    name: str
    draft: str = ""
    proposal_draft: list[Any] = []
    talk_read: dict[str, int] = {}


class Said(Record):
    """A message. One with a reader is that seat's own copy."""

    reader: str
    thread: str
    author: str
    time: float
    text: str


# A whole game has these.


class Seeds(Record):
    first: str
    reserve: str


class Entry(Record):
    body: Raw  # byte for byte, since the next entry holds its hash


# One viewer's has these instead.


class Known(Record):
    time: float
    clock_rate: float
    tables: dict[str, list[tuple[Any, Any]]]


class Told(Record):
    line: Line


class Rolled(Record):
    """Dice from a seed that has been revealed, and the last line of history that their command made public."""

    line: int
    draws: list[Draw]


class End(Record):
    sha256: str


_decoder = msgspec.json.Decoder(Game | Seat | Said | Seeds | Entry | Known | Told | Rolled | End)


def lines_for(records: Iterable[Record]) -> Iterator[bytes]:
    hashed = sha256()
    for record in records:
        line = msgspec.json.encode(record) + b"\n"
        hashed.update(line)
        yield line
    yield msgspec.json.encode(End(hashed.hexdigest())) + b"\n"


def records_in(file: TextIO) -> Iterator[Record]:
    """It raises at the end if any were changed or lost, so keep nothing until then."""
    hashed, begun, ended = sha256(), False, False
    for number, text in enumerate(iter(lambda: file.readline(LONGEST_RECORD), ""), 1):
        if not (line := text.strip().encode()):
            continue
        try:
            record = _decoder.decode(line)
        except (msgspec.DecodeError, RecursionError) as error:
            if not begun:
                raise Malformed("That is no game exported by Lawspeaker.") from None
            raise damaged(f"line {number} cannot be read ({error})") from None
        if ended or begun == isinstance(record, Game):
            raise damaged(f"line {number} is out of place")
        if isinstance(record, Game) and record.format > codec.FORMAT:
            raise Malformed("That game was exported by a newer Lawspeaker. Upgrade this one.")
        begun, ended = True, isinstance(record, End)
        if not isinstance(record, End):
            hashed.update(line + b"\n")
            yield record
        elif record.sha256 != hashed.hexdigest():
            raise damaged("it does not match the hash on its last line")
    if not ended:
        raise damaged("its end is missing" if begun else "it is empty")


def damaged(reason: str) -> Malformed:
    return Malformed(f"The file is damaged: {reason}.")
