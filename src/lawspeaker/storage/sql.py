"""Plain SQL on Django's connection, for the statements of every move. The ORM would cost more than the move."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connection, connections

T = TypeVar("T")
Row = tuple[Any, ...]

MOST_ROWS = 100  # in one statement, to stay within the 999 parameters of SQLite before 3.32
MIGRATING = 0  # a turn that is no game's
_LOCKS = 0x4C617773 << 32  # advisory locks are shared by all who use the database, so ours have a range of their own


def is_postgres() -> bool:
    return connection.vendor == "postgresql"


def run(statement: str, parameters: Sequence[Any] = (), *, many: bool = False) -> Any:
    """Parameters are marked with `?`. Returns the driver's cursor."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        cursor = database.connection.cursor()
        marked = statement if database.vendor == "sqlite" else statement.replace("?", "%s")
        (cursor.executemany if many else cursor.execute)(marked, parameters)
        return cursor


def read(query: str, parameters: Sequence[Any]) -> Row | None:
    """One row."""
    rows = reconnecting(lambda: run(query, parameters).fetchall())
    return rows[0] if rows else None


def reconnecting(reading: Callable[[], T]) -> T:
    """Read, making again a connection that broke while it lay idle."""
    try:
        return reading()
    except (OperationalError, InterfaceError):
        if connection.in_atomic_block:
            raise
        connection.close()
        return reading()


def confirm_the_file() -> None:
    """SQLite would go on writing to a file that has been deleted or replaced, where nobody could read it again."""
    if not is_postgres():
        path = settings.SQLITE_FILE
        if not path.exists() or path.stat().st_ino != _first_inode(path):
            raise OperationalError(f"{path} has been moved, deleted or replaced")


@cache
def _first_inode(path: Path) -> int:
    return path.stat().st_ino


def insert(into: str, rows: Sequence[Row]) -> None:
    """`into` is a table and its columns."""
    for start in range(0, len(rows), MOST_ROWS):
        some = rows[start : start + MOST_ROWS]
        run(f"INSERT INTO {into} VALUES {blanks(len(some[0]), len(some))}", tuple(chain.from_iterable(some)))


@lru_cache(maxsize=512)
def blanks(columns: int, rows: int) -> str:
    return ",".join([f"({','.join('?' * columns)})"] * rows)


def take_turns(game_ids: Sequence[int]) -> bool:
    """Be these games' one writer until the transaction ends. SQLite has only one writer for all of them.

    It waits for one game, but not for several: one that is taken would hold up the rest.
    """
    if not is_postgres():
        return True
    locks = [_LOCKS + game_id for game_id in game_ids]
    if len(locks) == 1:
        run("SELECT pg_advisory_xact_lock(?::bigint)", locks)
        return True
    query = "SELECT bool_and(pg_try_advisory_xact_lock(lock)) FROM unnest(?::bigint[]) AS lock"
    return bool(run(query, [locks]).fetchone()[0])


@contextmanager
def keeping_the_turn(game_id: int) -> Iterator[None]:
    """Keep other writers waiting from before the game is read. PostgreSQL frees the lock of a process that dies."""
    if not is_postgres():
        yield
        return
    run("SELECT pg_advisory_lock(?::bigint)", [_LOCKS + game_id])
    try:
        yield
    finally:
        run("SELECT pg_advisory_unlock(?::bigint)", [_LOCKS + game_id])
