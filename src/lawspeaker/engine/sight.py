"""A copy of the cells that one viewer may see, kept so as to say how they change.

What is sent is the difference between two such copies, so it cannot depend on anything else: not on
the order of the writes, nor on one that was hidden or undone.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeAlias
from weakref import ref

from lawspeaker.engine.attributes import Pieces, Stored
from lawspeaker.engine.audience import EVERYONE, NOBODY, Crowd
from lawspeaker.engine.journal import Entry
from lawspeaker.engine.law import Law
from lawspeaker.engine.state import Table
from lawspeaker.engine.values import ABSENT
from lawspeaker.engine.view import View

# (table, key, value), or (table, key) for a cell that is back at its default or out of sight
Sighting: TypeAlias = tuple[str, Any, Any] | tuple[str, Any]
Written: TypeAlias = Mapping[str, Collection[Any]]


def written_by(entries: Iterable[Entry]) -> Written:
    """The keys that were written, by table, both in order."""
    keys: dict[str, set[Any]] = {}
    for entry in entries:
        for name, key, _, _ in entry.changes:
            keys.setdefault(name, set()).add(key)
    return {name: sorted(keys[name]) for name in sorted(keys)}


class Sight:
    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}
        self._law: ref[Law] | None = None  # weakly, as a sight may outlive the game that it looked at
        # For each table that is not public: the tables whose writes can change what is seen of it, or None for any.
        self._hangs_on: dict[str, frozenset[str] | None] = {}

    def cells(self) -> list[Sighting]:
        return [(name, key, table[key]) for name, table in sorted(self._tables.items()) for key in sorted(table)]

    def changes(self, view: View, written: Written | None = None) -> list[Sighting]:
        """Look again. Given what has been `written` since the last look, it looks only where that could show."""
        law = view.law
        changes: list[Sighting] = []
        if written is None or self._law is None or self._law() is not law:
            self._law = ref(law)
            self._hangs_on = {name: _hangs_on(law, each) for name, each in law.stored.items() if _is_guarded(law, each)}
            stale: Iterable[str] = {*self._tables, *self._hangs_on, *view._state.public_tables}
        else:
            stale = [name for name, on in self._hangs_on.items() if on is None or not on.isdisjoint(written)]
            for name, keys in written.items():
                if (table := view._state.public_tables.get(name)) is not None:
                    self._compare(name, table, keys, changes)
        for name in stale:
            seen, before = _seen(view, name), self._tables.get(name, {})
            if seen != before:
                self._compare(name, seen, sorted({*seen, *before}), changes)
        if stale:
            changes.sort(key=lambda cell: cell[0])
        return changes

    def _compare(self, name: str, table: Table, keys: Iterable[Any], changes: list[Sighting]) -> None:
        copy = self._tables.setdefault(name, {})
        for key in keys:
            value = table.get(key, ABSENT)
            if value != copy.get(key, ABSENT):
                if value is ABSENT:
                    del copy[key]
                    changes.append((name, key))
                else:
                    copy[key] = value
                    changes.append((name, key, value))


def _seen(view: View, name: str) -> Table:
    if (public := view._state.public_tables.get(name)) is not None:
        return public
    stored = view.law.stored.get(name)
    if stored is None:
        return {}
    # A piece's own cell holds its serial number, which would count the hidden pieces before it.
    table, counts = view._state.tables[name], isinstance(stored, Pieces) and stored.seen_by is not EVERYONE
    return {key: 0 if counts else value for key, value in table.items() if view.sees(stored, key)}


def _is_guarded(law: Law, stored: Stored) -> bool:
    return stored.seen_by is not NOBODY and not law.is_public(stored)


def _hangs_on(law: Law, stored: Stored) -> frozenset[str] | None:
    kinds = [pieces for pieces in stored.pieces if pieces is not None]
    if stored in law.veils or not all(isinstance(each.seen_by, Crowd) for each in (stored, *kinds)):
        return None
    return frozenset((stored.id, *(pieces.owner.id for pieces in kinds if pieces.owner)))
