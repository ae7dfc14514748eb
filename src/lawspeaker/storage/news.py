"""Learning that another process has written to the database."""

import time
from typing import Any

from django.db import connection

from lawspeaker.storage import sql

LOOK_EVERY = 0.25  # seconds


def spread() -> None:
    """PostgreSQL tells its listeners once the transaction has committed. SQLite needs no telling."""
    if sql.is_postgres():
        sql.run("NOTIFY lawspeaker")


class Listener:
    """For one thread, which should write nothing itself."""

    def __init__(self) -> None:
        self._listening_on: Any = None
        self._version = 0

    def heard(self) -> bool:
        """Wait for a moment, and say whether anything may have changed since the last call."""
        connection.ensure_connection()
        if connection.connection is not self._listening_on:
            if sql.is_postgres():
                sql.run("LISTEN lawspeaker")
            self._listening_on = connection.connection
            return True
        if sql.is_postgres():
            with connection.wrap_database_errors:
                return bool(list(self._listening_on.notifies(timeout=LOOK_EVERY, stop_after=1)))
        time.sleep(LOOK_EVERY)
        before, self._version = self._version, int(sql.run("PRAGMA data_version").fetchall()[0][0])
        return self._version != before
