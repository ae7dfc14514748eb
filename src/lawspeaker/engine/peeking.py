"""Noticing that a command has met a secret.

If it could then be undone by a refusal later in the same submission, that refusal would be a free look.
"""

from collections.abc import Callable
from typing import Any

from lawspeaker.engine import core
from lawspeaker.engine.game import Game
from lawspeaker.engine.state import State, Table


class _WatchedTables:
    """Stands in for the Admin's tables. Reads come through `get` and `in`, and writes by index."""

    def __init__(self, state: State) -> None:
        self.peeked = False
        self._state = state

    def __getitem__(self, name: str) -> Table:
        return self._state.tables[name]

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def get(self, name: str) -> Table | None:
        table = self._state.tables.get(name)
        if table is not None and name not in self._state.public_tables and not name.startswith(core.rule.id):
            self.peeked = True
        return table


def peeks(game: Game, run: Callable[[], None]) -> bool:
    """Do something, and say whether it rolled dice or read anything secret."""
    state, counter = game._state, game._dice.counter
    watched: Any = _WatchedTables(state)
    game._open = game.readonly._open = watched
    try:
        run()
    finally:
        game._open = game.readonly._open = state.tables
    return bool(watched.peeked or game._dice.counter != counter)
