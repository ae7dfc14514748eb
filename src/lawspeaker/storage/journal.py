"""One game's journal: appending to it, and loading the game from it."""

from collections.abc import Iterator, Sequence

import msgspec
from django.db import transaction

from lawspeaker.engine import Admin, Catalogue, Refusal, codec
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.journal import Entry, Line
from lawspeaker.storage.models import HistoryLine, JournalEntry, StoredGame, StoredSnapshot

SNAPSHOT_EVERY = 200  # entries


class Overtaken(Exception):
    """Another writer has appended since this copy of the game was brought up to date."""


class Journal:
    def __init__(self, game: StoredGame, admin: Admin, head: int = 0, digest: str = "") -> None:
        self.game_id = game.pk
        self.admin = admin
        self.head = head
        self._digest = digest
        admin.stored_entries = lambda: outcomes_before(self.game_id, self.head + 1)

    @classmethod
    def load(cls, game: StoredGame, catalogue: Catalogue) -> "Journal":
        if game.format > codec.FORMAT:
            raise Refusal(f'The game "{game.name}" was stored by a newer Lawspeaker. Upgrade this one.')
        latest = game.snapshots.latest("sequence")
        admin = Admin(catalogue, msgspec.json.decode(latest.body, type=Snapshot))
        journal = cls(game, admin, latest.sequence, game.entries.get(sequence=latest.sequence).digest)
        journal.catch_up()
        return journal

    def catch_up(self) -> None:
        """Take in the entries that others have appended."""
        rows = JournalEntry.objects.filter(game_id=self.game_id, sequence__gt=self.head).order_by("sequence")
        if later := list(rows.values_list("sequence", "digest", "body")):
            self.admin.apply(codec.decode_entry(body).outcome() for _, _, body in later)
            self.head, self._digest, _ = later[-1]

    @transaction.atomic
    def append(self, entries: Sequence[Entry]) -> None:
        """Store all that the game has done since its last append, unless someone else got in first."""
        head, digest = self.head + len(entries), self._digest
        if not StoredGame.objects.filter(pk=self.game_id, head=self.head).update(head=head):
            raise Overtaken
        rows, lines = [], []
        for sequence, entry in enumerate(entries, self.head + 1):
            stored = codec.StoredEntry.of(entry, digest)
            body = codec.encode(stored)
            digest = codec.digest(body)
            rows.append(JournalEntry(game_id=self.game_id, sequence=sequence, body=body, digest=digest))
            lines += lines_of(self.game_id, stored)
        JournalEntry.objects.bulk_create(rows)
        HistoryLine.objects.bulk_create(lines)
        if not self.head or head // SNAPSHOT_EVERY > self.head // SNAPSHOT_EVERY:
            snapshot = codec.encode(self.admin.snapshot())
            StoredSnapshot.objects.create(game_id=self.game_id, sequence=head, body=snapshot)
        self.head, self._digest = head, digest


def lines_of(game_id: int, stored: codec.StoredEntry) -> list[HistoryLine]:
    return [
        HistoryLine(
            game_id=game_id,
            reader=reader,
            number=event.number,
            time=stored.wall_time,
            text=event.text,
            rule=event.rule,
            clause=event.clause,
            cited_to=event.cited_to,
        )
        for event in stored.events
        if event.text
        for reader in (("",) if event.audience is None else dict.fromkeys(event.audience))
    ]


def outcomes_before(game_id: int, sequence: int) -> Iterator[Entry]:
    """Newest first, a page at a time."""
    while sequence > 1:
        rows = JournalEntry.objects.filter(game_id=game_id, sequence__range=(sequence - 100, sequence - 1))
        for body in rows.order_by("-sequence").values_list("body", flat=True):
            yield codec.decode_entry(body).outcome()
        sequence -= 100


def history(game_id: int, viewer: str | None, first: int = 0, last: int | None = None) -> list[Line]:
    """A viewer's lines, from one public line's number to another's."""
    rows = HistoryLine.objects.filter(game_id=game_id, number__gte=first, reader__in={"", viewer or ""})
    if last is not None:
        rows = rows.filter(number__lte=last)
    columns = rows.order_by("number", "pk").values_list(
        "number", "time", "text", "rule", "clause", "reader", "cited_to"
    )
    lines = []
    for number, time, text, rule, clause, reader, cited_to in columns:
        cited = cited_to is None or viewer in cited_to
        lines.append(Line(number, time, text, rule if cited else None, clause if cited else None, not reader))
    return lines
