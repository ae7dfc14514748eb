"""A stored game as it stood at an earlier moment. Moments are named by public lines, never by entries."""

from bisect import bisect_left
from collections.abc import Iterator

from lawspeaker.engine import Admin, Catalogue, Malformed, codec, core
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.audience import ADMIN
from lawspeaker.storage import journal
from lawspeaker.storage.models import StoredGame


def eyes(admin: Admin, viewer: str | None) -> str | None:
    """Whose view of the past a viewer gets: their own until the game ends, and then the Admin's."""
    return ADMIN if admin.game[core.OUTCOME] else viewer


class Past:
    """It reads only what is stored for good, so it needs no lock. Going forwards a little at a time is cheap."""

    def __init__(self, game: StoredGame, catalogue: Catalogue) -> None:
        self.game, self.catalogue, self.head = game, catalogue, game.head
        self._admin: Admin | None = None
        self._at = 0

    def entry(self, sequence: int) -> codec.StoredEntry:
        return next(self.entries(sequence, sequence))

    def entries(self, first: int, last: int) -> Iterator[codec.StoredEntry]:
        return map(codec.decode_entry, journal.bodies(self.game.pk, first, last))

    def telling(self, line: int) -> int:
        """The sequence number of the entry that made a line public."""
        sequences = range(self.head + 1)
        found = bisect_left(sequences, line, 1, key=lambda sequence: self.entry(sequence).public_lines)
        if line < 1 or found > self.head:
            raise Malformed(f"The history has no line {line}.")
        return found

    def after(self, sequence: int) -> Admin:
        """The game just after an entry. The next call may move this same copy on."""
        if self._admin is None or not self._is_on_the_way(sequence):
            snapshots = self.game.snapshots.order_by("sequence")
            stored = snapshots.filter(sequence__lte=sequence).last() or snapshots[0]
            snapshot, self._at = journal.snapshot_in(stored), stored.sequence
            if self._at > sequence:
                snapshot, self._at = Snapshot(snapshot.seed, 0, 0, 0.0, {}, snapshot.reserve), 0
            self._admin = Admin(self.catalogue, snapshot)
        self._admin.apply(entry.outcome() for entry in self.entries(self._at + 1, sequence))
        self._at = sequence
        return self._admin

    def _is_on_the_way(self, sequence: int) -> bool:
        """Whether going on from the copy in hand is quicker. A snapshot costs as much as the entries between two."""
        if sequence - self._at <= journal.SNAPSHOT_EVERY // 2:
            return sequence >= self._at
        return self.game.snapshots.filter(sequence__gt=self._at, sequence__lte=sequence).count() < 2
