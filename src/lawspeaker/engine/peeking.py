"""Noticing that rules have met a secret. If what they did could then be undone, that would be a free look."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from lawspeaker.engine import core
from lawspeaker.engine.game import Game


class _Watched:
    """Stands in for the Admin's tables. Reads come through `get` and `in`, and writes by index."""

    def __init__(self, game: Game, note: Callable[[str], None], writes_too: bool) -> None:
        self.tables = game._open
        self._public = game._state.public_tables
        self._note = note
        self._writes_too = writes_too

    def __getitem__(self, name: str) -> Any:
        if self._writes_too:
            self.get(name)
        return self.tables[name]

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def get(self, name: str) -> Any:
        table = self.tables.get(name)
        if table is not None and name not in self._public:
            self._note(name)
        return table


@contextmanager
def watching(game: Game, note: Callable[[str], None], *, writes_too: bool = False) -> Iterator[None]:
    """Note each secret table that the Admin's own view consults meanwhile."""
    watched: Any = _Watched(game, note, writes_too)
    game._open = game.readonly._open = watched
    try:
        yield
    finally:
        game._open = game.readonly._open = watched.tables


def peeks(game: Game, run: Callable[[], None]) -> bool:
    """Do something, and say whether it rolled dice or read a rule's secret."""
    consulted: set[str] = set()
    counter = game._dice.counter
    with watching(game, consulted.add):
        run()
    return game._dice.counter != counter or any(not name.startswith(core.rule.id) for name in consulted)
