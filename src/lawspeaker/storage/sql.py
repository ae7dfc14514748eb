"""Plain SQL on Django's connection, for the statements of every move. The ORM would cost more than the move."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

Row = tuple[Any, ...]

MOST_ROWS = 100  # in one statement, to stay within the 999 parameters of SQLite before 3.32
_LOCKS = 0x4C617773 << 32  # advisory locks are shared by all who use the database, so ours have a range of their own


def is_postgres() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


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


def insert(into: str, rows: Sequence[Row]) -> None:
    """`into` is a table and its columns."""
    for start in range(0, len(rows), MOST_ROWS):
        some = rows[start : start + MOST_ROWS]
        run(_inserting(into, len(some[0]), len(some)), tuple(chain.from_iterable(some)))


@lru_cache(maxsize=512)
def _inserting(into: str, columns: int, rows: int) -> str:
    row = f"({','.join('?' * columns)})"
    return f"INSERT INTO {into} VALUES {','.join([row] * rows)}"


def take_turns(game_ids: Sequence[int]) -> None:
    """Be these games' one writer until the transaction ends. SQLite has only one writer for all of them."""
    if is_postgres():
        # Everyone locks in the same order, so that nobody waits in a circle.
        locks = [_LOCKS + game_id for game_id in sorted(game_ids)]
        run("SELECT pg_advisory_xact_lock(each) FROM unnest(?::bigint[]) AS each", [locks])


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
