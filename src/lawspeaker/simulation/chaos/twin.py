"""A second copy of a game, made from its stored form alone, which must be the same game."""

from collections.abc import Iterator
from typing import Any

import msgspec

from lawspeaker.engine import Admin, codec
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.audit import Audit, Discrepancy
from lawspeaker.engine.journal import Entry
from lawspeaker.engine.values import freeze


class Twin:
    def __init__(self, admin: Admin) -> None:
        self._original = admin
        self._store()

    def compare(self, replaying_from: int) -> None:
        """Load the last snapshot and the entries since, as a server would. Those from this index on are also
        played again, which shows up any rule that remembers something outside the state."""
        original, entries = self._original, self._original.entries
        audit = Audit(original.game.catalogue, original.dice.seed, tuple)
        twin = audit.admin = Admin(original.game.catalogue, msgspec.json.decode(self._snapshot, type=Snapshot))

        def earlier() -> Iterator[Entry]:
            return reversed(entries[:at])

        twin.stored_entries = earlier
        for at in range(self.head, len(entries)):
            stored = codec.decode_entry(codec.encode(codec.StoredEntry.of(entries[at], "")))
            if at < replaying_from:
                twin.apply([stored.outcome()])
            else:
                audit.check(stored.outcome(), freeze(stored.commands))
        ours, theirs = _facts(original), _facts(twin)
        if differing := sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name)):
            raise Discrepancy(f"it differs in {', '.join(differing)}")
        self._store()

    def _store(self) -> None:
        self.head = len(self._original.entries)
        self._snapshot = codec.encode(self._original.snapshot())


def _facts(admin: Admin) -> dict[str, Any]:
    law = admin.game.law
    return admin.game._state.tables | {
        "rules": law.rules,
        "figures": law.values,
        "dice": admin.dice.counter,
        "history": admin.public_lines,
        "next deadline": admin.next_due(),
    }
