"""Each write to a game's rules, kept beside the journal so that a rulebook's past is read without a search."""

from typing import NamedTuple

from lawspeaker.engine import codec, core
from lawspeaker.engine.values import ABSENT
from lawspeaker.storage import sql

_LAW = {attribute.id for attribute in core.LAW}
_COLUMNS = "sequence, time, line, attribute, key, value"


class Write(NamedTuple):
    sequence: int
    time: float
    line: int
    attribute: str
    key: str
    value: str


def made_by(sequence: int, stored: codec.StoredEntry) -> list[Write]:
    return [
        Write(
            sequence,
            stored.wall_time,
            stored.public_lines,
            c.table,
            str(c.key),
            "" if c.new is ABSENT else codec.encode(c.new),
        )
        for c in stored.changes
        if c.table in _LAW
    ]


def store(game_id: int, writes: list[Write]) -> None:
    sql.insert(f"storage_lawwrite (game_id, {_COLUMNS})", [(game_id, *write) for write in writes])


def stored(game_id: int) -> list[Write]:
    """Oldest first."""
    query = f"SELECT {_COLUMNS} FROM storage_lawwrite WHERE game_id = ? ORDER BY id"
    return list(map(Write._make, sql.run(query, (game_id,)).fetchall()))
