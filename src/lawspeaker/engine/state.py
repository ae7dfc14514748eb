"""The tables that hold a game, their indexes, and the record of writes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import filterfalse
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeAlias

from lawspeaker.engine.memory import Memory
from lawspeaker.engine.oversight import Oversight
from lawspeaker.engine.values import ABSENT, freeze

if TYPE_CHECKING:
    from lawspeaker.engine.law import Law

Table: TypeAlias = dict[Any, Any]
# (table, key, old value, new value). A cell at its default is ABSENT, so equal games have equal tables.
Change: TypeAlias = tuple[str, Any, Any, Any]
TABLE_OF = itemgetter(0)  # a change


def table_of(cells: Iterable[tuple[Any, Any]]) -> Table:
    """From decoded JSON. Most keys and values are plain already, and are spared the call."""
    return {freeze(k) if type(k) is list else k: freeze(v) if type(v) is list else v for k, v in cells}


class State:
    law: Law

    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self.public_tables: dict[str, Table] = {}
        self.memory = Memory()
        self.followers = self.memory.followers
        self.changes: list[Change] = []
        self._written: defaultdict[str, Table] = defaultdict(dict)
        self._sorted_out = 0  # how many of the changes are in that
        self.now = 0.0
        self.adoptions = 0  # laws are shared, so two amendments may lead back to the very same one
        self.oversight = Oversight()

    def adopt(self, law: Law) -> None:
        """Have a table for exactly what this law declares. Views share both dicts, so they stay."""
        self.law = law
        self.adoptions += 1
        self.memory.clear()
        self.oversight.suspended = law.suspended
        for name in filterfalse(self.tables.__contains__, law.stored):
            self.tables[name] = {}
        for name in self.tables.keys() - law.stored.keys():
            if not self.tables[name]:
                del self.tables[name]
                self.followers.pop(name, None)
        self.public_tables.clear()
        self.public_tables.update(zip(law.public, map(self.tables.__getitem__, law.public), strict=True))

    def write(self, name: str, key: Any, new: Any) -> None:
        old = self.tables.setdefault(name, {}).get(key, ABSENT)
        if old != new:
            self.put(name, key, new)
            self.changes.append((name, key, old, new))

    def erase(self, name: str, key: Any) -> None:
        old = self.tables[name].pop(key)
        self.changes.append((name, key, old, ABSENT))
        if name in self.followers:
            self.followers[name].follow(key, old, ABSENT)

    def put(self, name: str, key: Any, new: Any) -> None:
        """Set a cell with no record of it: for loading and undoing."""
        table = self.tables.setdefault(name, {})
        old = table.get(key, ABSENT)
        if new is ABSENT:
            table.pop(key, None)
        else:
            table[key] = new
        if name in self.followers:
            self.followers[name].follow(key, old, new)

    def index(self, name: str) -> dict[Any, set[Any]]:
        """An index is built when it is first asked for, and kept up by every write after that."""
        followers = self.followers[name]
        if followers.index is None:
            followers.index = {}
            for key, held in self.tables[name].items():
                followers.index.setdefault(held, set()).add(key)
        return followers.index

    def written(self) -> Mapping[str, Table]:
        """By table, the cells that the command under way has written, each as it was before."""
        written = self._written
        if self._sorted_out < len(self.changes):
            for name, key, old, _ in self.changes[self._sorted_out :]:
                written[name].setdefault(key, old)
            self._sorted_out = len(self.changes)
        return written

    def end_the_command(self) -> None:
        self.changes = []
        if self._sorted_out or self.memory.of_the_command:
            self._forget_the_command()

    def _forget_the_command(self) -> None:
        self._written.clear()
        self._sorted_out = 0
        self.memory.end_the_command()

    def undo_to(self, mark: int) -> None:
        self._forget_the_command()
        while len(self.changes) > mark:
            name, key, old, _ = self.changes.pop()
            self.put(name, key, old)
