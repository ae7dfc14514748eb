"""One game's journal: appending to it, and loading the game from it."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from lawspeaker.engine import Admin, Catalogue, Refusal, codec
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.audience import includes
from lawspeaker.engine.journal import Entry, Line
from lawspeaker.storage import law_writes, news, sql
from lawspeaker.storage.models import HistoryLine, JournalEntry, StoredGame, StoredSnapshot

SNAPSHOT_EVERY = 200  # entries, at the most often
SNAPSHOTS_TO_ENTRIES = 2  # by size. So what snapshots add to a move, and to the disk, does not grow with the game.
PAGE = 100  # entries read at once
_CHANGING = "head, size, next_due, excused_until, awaits_players"


class Overtaken(Exception):
    """Another writer has appended since this copy of the game was brought up to date."""


class Told(Struct, gc=False):
    """A line of history, for everyone or for one reader."""

    reader: str
    number: int
    time: float
    text: str
    rule: str
    clause: str
    cited_to: Sequence[str] | None

    def line(self, viewer: str | None) -> Line:
        rule, clause = (self.rule, self.clause) if includes(self.cited_to, viewer) else (None, None)
        return Line(self.number, self.time, self.text, rule, clause, not self.reader)


class Append(Struct, gc=False):
    """All that one change adds to a game, encoded and ready to be written."""

    game: StoredGame
    after: int  # the head that it must follow
    head: int
    digest: str
    snapshot_debt: int  # how much of the latest snapshot's size the entries since have yet to pay for
    entries: list[sql.Row]
    told: list[Told]
    law: list[law_writes.Write]
    snapshots: list[sql.Row]
    samples: list[sql.Row]
    receipts: list[sql.Row]

    @property
    def size(self) -> int:
        return sum(len(row[2]) for row in (*self.entries, *self.snapshots, *self.samples))

    def add(self, stored: codec.StoredEntry, body: str) -> None:
        self.head, self.digest = self.head + 1, codec.digest(body)
        self.entries.append((self.game.pk, self.head, body, self.digest))
        self.told += told_in(stored)
        self.law += law_writes.made_by(self.head, stored)
        self.snapshot_debt -= SNAPSHOTS_TO_ENTRIES * len(body)

    def close(self, admin: Admin) -> None:
        """Take a snapshot, if one is due. The Admin stands just after the last entry."""
        is_due = self.snapshot_debt <= 0 and self.head // SNAPSHOT_EVERY > self.after // SNAPSHOT_EVERY
        if is_due or not self.after:
            body = codec.encode(admin.snapshot())
            self.snapshots, self.snapshot_debt = [(self.game.pk, self.head, body)], len(body)


class Journal:
    def __init__(self, game: StoredGame, admin: Admin, head: int = 0, digest: str = "") -> None:
        self.game_id = game.pk
        self.admin = admin
        self.head = head
        self._digest = digest
        self._snapshot_debt = 0
        admin.stored_entries = lambda: outcomes_before(self.game_id, self.head + 1)

    @classmethod
    def load(cls, game: StoredGame, catalogue: Catalogue, kind: type[Admin] = Admin) -> "Journal":
        if game.format > codec.FORMAT:
            raise Refusal(f'The game "{game.name}" was stored by a newer Lawspeaker. Upgrade this one.')
        latest = game.snapshots.latest("sequence")
        admin = kind(catalogue, snapshot_in(latest))
        journal = cls(game, admin, latest.sequence, game.entries.get(sequence=latest.sequence).digest)
        journal._snapshot_debt = len(latest.body)
        journal.catch_up()
        return journal

    def catch_up(self) -> None:
        """Take in the entries that others have appended."""
        rows = JournalEntry.objects.filter(game_id=self.game_id, sequence__gt=self.head).order_by("sequence")
        if later := list(rows.values_list("sequence", "digest", "body")):
            self.admin.apply(codec.decode_entry(body).outcome() for _, _, body in later)
            self.head, self._digest, _ = later[-1]
            self._snapshot_debt -= SNAPSHOTS_TO_ENTRIES * sum(len(body) for _, _, body in later)

    def unwritten(self, game: StoredGame) -> Append:
        """All that the game has done since its last append."""
        append = self.begin(game)
        for entry in self.admin.entries:
            stored = codec.StoredEntry.of(entry, append.digest)
            append.add(stored, codec.encode(stored))
        append.close(self.admin)
        return append

    def begin(self, game: StoredGame) -> Append:
        return Append(game, self.head, self.head, self._digest, self._snapshot_debt, [], [], [], [], [], [])

    def written(self, append: Append) -> None:
        self.head, self._digest, self._snapshot_debt = append.head, append.digest, append.snapshot_debt
        self.admin.entries.clear()


def told_in(stored: codec.StoredEntry) -> list[Told]:
    # A script could write a NUL, which PostgreSQL cannot store.
    return [
        Told(reader, e.number, stored.wall_time, e.text.replace("\0", ""), e.rule, e.clause, e.cited_to)
        for e in stored.events
        if e.text
        for reader in (("",) if e.audience is None else dict.fromkeys(e.audience))
    ]


def refresh(game: StoredGame) -> None:
    """Read again what other writers may have changed."""
    row = sql.read(f"SELECT {_CHANGING} FROM storage_storedgame WHERE id = ?", (game.pk,))
    if row is None:
        raise Refusal(f'The game "{game.name}" is no longer stored here.')
    game.head, game.size, game.next_due, game.excused_until, game.awaits_players = row


def refresh_unless_answered(asked: Sequence[tuple[StoredGame, str, str]]) -> set[int]:
    """Refresh several games in one query, each unless a seat's key has a receipt there. Returns their ids."""
    query = (
        f"SELECT id, {_CHANGING} FROM (VALUES {sql.blanks(3, len(asked))}) AS asked "
        "JOIN storage_storedgame ON id = column1 "
        "WHERE NOT EXISTS (SELECT 1 FROM storage_receipt WHERE game_id = column1 AND seat = column2 AND key = column3)"
    )
    games = {game.id: game for game, _, _ in asked}
    rows = sql.run(query, [each for game, seat, key in asked for each in (game.id, seat, key)]).fetchall()
    for row in rows:
        game = games[row[0]]
        _, game.head, game.size, game.next_due, game.excused_until, game.awaits_players = row
    return {row[0] for row in rows}


def write(appends: Sequence[Append]) -> None:
    """Within a transaction, add to several games' journals, unless someone else got in first at any."""
    sql.confirm_the_file()
    if not sql.take_turns([append.game.pk for append in appends]):
        raise Overtaken
    heads = [(a.head, a.size, a.game.next_due, a.game.excused_until, a.game.pk, a.after) for a in appends]
    update = (
        "UPDATE storage_storedgame SET head = ?, size = size + ?, next_due = ?, excused_until = ? "
        "WHERE id = ? AND head = ?"
    )
    if sql.run(update, heads, many=True).rowcount != len(appends):
        raise Overtaken
    sql.insert("storage_journalentry (game_id, sequence, body, digest)", [row for a in appends for row in a.entries])
    sql.insert(
        "storage_historyline (game_id, reader, number, time, text, rule, clause, cited_to)",
        [_line_row(append.game.pk, told) for append in appends for told in append.told],
    )
    for append in appends:
        if append.law:
            law_writes.store(append.game.pk, append.law)
    sql.insert("storage_storedsnapshot (game_id, sequence, body)", [row for a in appends for row in a.snapshots])
    sql.insert("storage_storedsample (game_id, line, body)", [row for a in appends for row in a.samples])
    sql.insert("storage_receipt (game_id, seat, key, request, answer)", [row for a in appends for row in a.receipts])
    news.spread()


def _line_row(game_id: int, told: Told) -> sql.Row:
    cited_to = None if told.cited_to is None else msgspec.json.encode(told.cited_to).decode()
    return game_id, told.reader, told.number, told.time, told.text, told.rule, told.clause, cited_to


def receipt(game_id: int, seat: str, key: str) -> tuple[str, str] | None:
    """The digest of the request that was carried out under a key, and its answer."""
    query = "SELECT request, answer FROM storage_receipt WHERE game_id = ? AND seat = ? AND key = ?"
    return sql.read(query, (game_id, seat, key))


def snapshot_in(stored: StoredSnapshot) -> Snapshot:
    return msgspec.json.decode(stored.body, type=Snapshot)


def first_snapshot(game: StoredGame) -> Snapshot:
    return snapshot_in(game.snapshots.earliest("sequence"))


def bodies(game_id: int, first: int, last: int) -> Iterator[str]:
    """A page at a time, so that a slow reader holds no cursor open."""
    query = "SELECT body FROM storage_journalentry WHERE game_id = ? AND sequence BETWEEN ? AND ? ORDER BY sequence"
    for start in range(first, last + 1, PAGE):
        yield from (body for (body,) in sql.run(query, (game_id, start, min(start + PAGE - 1, last))).fetchall())


def outcomes_before(game_id: int, sequence: int) -> Iterator[Entry]:
    """Newest first."""
    for last in range(sequence - 1, 0, -PAGE):
        for body in reversed(list(bodies(game_id, last - PAGE + 1, last))):
            yield codec.decode_entry(body).outcome()


def history(
    game_id: int, viewer: str | None, first: int = 0, last: int | None = None, most: int | None = None
) -> list[Line]:
    """A viewer's lines, from one public line's number to another's."""
    rows = HistoryLine.objects.filter(game_id=game_id, number__gte=first, reader__in={"", viewer or ""})
    if last is not None:
        rows = rows.filter(number__lte=last)
    columns = rows.order_by("number", "pk").values_list(*Told.__struct_fields__)
    return [Told(*row).line(viewer) for row in columns[:most]]


def count_lines(game_id: int, viewer: str, first: int) -> int:
    return HistoryLine.objects.filter(game_id=game_id, number__gte=first, reader__in={"", viewer}).count()
