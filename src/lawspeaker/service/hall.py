"""The stored games that this process has open. Nothing leaves here before it is durable."""

import logging
import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db import IntegrityError, InterfaceError, OperationalError, connection, transaction

from lawspeaker import scripting
from lawspeaker.engine import HOST, Admin, Catalogue, Event, Malformed, Refusal, codec
from lawspeaker.engine.errors import unknown
from lawspeaker.engine.journal import Line
from lawspeaker.service import bookkeeping, disk, standings, uptime
from lawspeaker.service.feed import Feed
from lawspeaker.storage import journal, sql
from lawspeaker.storage.journal import Append, Journal, Overtaken
from lawspeaker.storage.models import UNFINISHED, Seat, StoredGame

T = TypeVar("T")

MOST_OPEN = 200  # games kept in memory
MOST_TRIES = 50  # at a command that other writers keep overtaking
DATABASE_TROUBLES = (OperationalError, InterfaceError)

log = logging.getLogger("lawspeaker")


class Unavailable(Refusal):
    """The server cannot take a command just now, through no fault of its sender's."""


class Table:
    """One game's place in this process."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.journal: Journal | None = None  # only while memory and storage are known to agree
        self.feed = Feed()
        self.latest_outage: float | None = None  # that the game is known to have accounted for
        self._holder: int | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        """Take the lock, unless this thread has it."""
        if self._holder == threading.get_ident():
            yield
            return
        with self.lock:
            self._holder = threading.get_ident()
            try:
                yield
            finally:
                self._holder = None


@dataclass(slots=True)
class Pending(Generic[T]):
    """Work that is done in memory, and that nobody may hear of until it is stored."""

    table: Table
    opened: Journal
    append: Append
    is_news: bool  # whether there is anything to store
    for_the_books: list[Event]
    outcome: T | Refusal
    also: Callable[[], object] | None = None
    latest_outage: float | None = None


def game_name(typed: str) -> str:
    name = "-".join(typed.lower().split())
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name):
        raise Malformed("A game's name has up to 60 letters from a to z, digits, hyphens and underscores.")
    return name


def name_is_taken(name: str) -> Refusal:
    return Refusal(f'There is a game called "{name}" already. Choose another name.')


def find(typed: str) -> StoredGame:
    game = StoredGame.objects.filter(name=game_name(typed)).first()
    if game is None:
        whole = StoredGame.objects.exclude(name__startswith=UNFINISHED)
        raise unknown("stored game", typed, whole.values_list("name", flat=True)[:1000])
    return game


def stored_history(game: StoredGame, viewer: str | None, first: int = 0, last: int | None = None) -> list[Line]:
    """For a caller who is already `reading` the game."""
    return journal.history(game.pk, viewer, first, last)


def unavailable(error: Exception) -> Unavailable:
    """The refusal for a failure of the database. This thread's next use of it connects afresh."""
    log.error("The database failed: %s", error)
    if not connection.in_atomic_block:
        connection.close()
    if re.search("disk is full|No space", str(error)):
        return Unavailable("The server's disk is full. Nothing has changed; try again later.")
    # A commit that fails on its way back may have been stored.
    return Unavailable("The server cannot use its database just now. Look at the game before you try again.")


class Hall:
    def __init__(self, load: Callable[[str], Catalogue] = scripting.load_game) -> None:
        self.load_catalogue = load
        self.pulse: uptime.Pulse | None = None  # kept fresh by a server's timekeeper
        self._tables: dict[int, Table] = {}
        self._open: OrderedDict[Table, None] = OrderedDict()
        self._lock = threading.Lock()

    def found(self, name: str, admin: Admin, preset: str | None, **details: bool) -> StoredGame:
        """Store a game that `Admin.found` has just made."""
        catalogue = admin.game.catalogue
        admin.bot = catalogue.bot
        admin.catch_up()
        try:
            with transaction.atomic():
                game = StoredGame.objects.create(
                    name=game_name(name),
                    catalogue=catalogue.id,
                    preset=catalogue.preset_name(preset),
                    format=codec.FORMAT,
                    excused_until=time.time(),
                    **details,
                )
                Seat.objects.create(game=game, name=HOST)
                self.store([_pending(game, Table(), Journal(game, admin), None)])
        except IntegrityError:
            raise name_is_taken(game_name(name)) from None
        game.head = len(admin.entries)
        admin.entries.clear()
        return game

    def change(self, game: StoredGame, work: Callable[[Admin], T], also: Callable[[], object] | None = None) -> T:
        """Do something to a game that is up to date, and store what came of it.

        `work` may run more than once. `also` runs in the transaction that stores it, if it succeeds.
        """
        return self.carry_out(game, lambda: self.prepare(game, work, also))

    @contextmanager
    def reading(self, game: StoredGame) -> Iterator[Admin]:
        """The game as it is now, with overdue timers fired. Nobody in this process changes it meanwhile."""
        with self.table(game).held():
            yield self.change(game, lambda admin: admin)

    def submit(self, game: StoredGame, actor: str, text: str, script: str | None = None) -> list[Line]:
        """Carry out a submission, and return the lines that it added to the sender's history."""
        return self.command(game, actor, lambda admin: admin.submit(actor, text, script))

    def command(self, game: StoredGame, actor: str, give: Callable[[Admin], None]) -> list[Line]:
        """As `submit`, for a command that is not typed."""

        def work(admin: Admin) -> list[Line]:
            before = len(admin.history(actor))
            give(admin)
            return admin.history(actor)[before:]

        return self.change(game, work)

    def history(self, game: StoredGame, viewer: str | None, first: int = 0, last: int | None = None) -> list[Line]:
        with self.reading(game):
            return stored_history(game, viewer, first, last)

    # A change has three steps, with the table's lock held throughout. The `Desk` takes the second for many at once.

    def table(self, game: StoredGame) -> Table:
        return self._tables.get(game.pk) or self._tables.setdefault(game.pk, Table())

    def carry_out(self, game: StoredGame, prepare: Callable[[], Pending[T]]) -> T:
        def attempt() -> T:
            pending = prepare()
            self.store([pending])
            return self.settle(pending)

        with self.table(game).held():
            try:
                with suppress(Overtaken):
                    return attempt()
                with sql.keeping_the_turn(game.pk):
                    for _ in range(MOST_TRIES):
                        with suppress(Overtaken):
                            return attempt()
            except DATABASE_TROUBLES as error:
                raise unavailable(error) from error
        raise Unavailable("The game is too busy just now. Nothing has changed; try again.")

    def prepare(
        self,
        game: StoredGame,
        work: Callable[[Admin], T],
        also: Callable[[], object] | None = None,
        *,
        is_fresh: bool = False,
    ) -> Pending[T]:
        table = self.table(game)
        if not is_fresh:
            journal.refresh(game)
        opened, table.journal = table.journal, None
        if opened is None or opened.head > game.head:  # as after the database has gone back to a backup
            opened = Journal.load(game, self.load_catalogue(game.catalogue), disk.RationedAdmin)
        elif opened.head != game.head:
            opened.catch_up()
        admin = opened.admin
        assert isinstance(admin, disk.RationedAdmin)
        admin.bot = None if admin.rests_until else admin.game.catalogue.bot
        admin.upgrade()
        latest_outage = self.pulse.latest_outage if self.pulse and self.pulse.is_fresh else None
        if latest_outage is None or latest_outage != table.latest_outage:
            for start, end in uptime.outages(game):
                admin.excuse(start, end)
                game.excused_until = end
        admin.catch_up()
        outcome: T | Refusal
        try:
            outcome = work(admin)
        except Refusal as refusal:
            outcome, also = refusal, None
        pending = _pending(game, table, opened, outcome)
        if disk.charge(game, admin, pending.append.size):
            pending = _pending(game, table, opened, outcome)
        pending.also, pending.latest_outage = also, latest_outage
        return pending

    def store(self, batch: Sequence[Pending[Any]]) -> None:
        """One commit, for changes to different games."""
        if batch := [pending for pending in batch if pending.is_news or pending.also]:
            with transaction.atomic():
                journal.write([pending.append for pending in batch])
                for pending in batch:
                    for event in pending.for_the_books:
                        bookkeeping.record(pending.append.game, event)
                    if pending.also:
                        pending.also()
                        journal.refresh(pending.append.game)

    def settle(self, pending: Pending[T]) -> T:
        """Tell those who follow the game what has been stored, and give the table its copy back."""
        table, opened, append = pending.table, pending.opened, pending.append
        try:
            table.feed.tell(opened.admin, append, reseated=bool(pending.for_the_books or pending.also))
        except Exception:
            # The change stands, so its sender must still be told so.
            log.exception("The game %s could not be shown to those who follow it", append.game.name)
            table.feed.break_off()
        opened.written(append)
        append.game.head = append.head
        table.journal, table.latest_outage = opened, pending.latest_outage
        with self._lock:
            self._open[table] = None
            self._open.move_to_end(table)
            if len(self._open) > MOST_OPEN:
                self._open.popitem(last=False)[0].journal = None
        if isinstance(pending.outcome, Refusal):
            raise pending.outcome
        return pending.outcome


def _pending(game: StoredGame, table: Table, opened: Journal, outcome: T | Refusal) -> Pending[T]:
    admin = opened.admin
    for fault in admin.faults:
        log.error("In the game %s: %s", game.name, fault.reason, exc_info=fault.__cause__)
    admin.faults.clear()
    next_due = _next_waking(admin)
    is_news = bool(admin.entries) or next_due != game.next_due
    game.next_due = next_due
    append = opened.unwritten(game)
    try:
        standings.keep_up(append, admin)
    except Exception:  # the chart can do without, and play must go on
        log.exception("The standings of the game %s could not be worked out", game.name)
    return Pending(table, opened, append, is_news, bookkeeping.events_in(admin.entries), outcome)


def _next_waking(admin: Admin) -> float | None:
    if isinstance(admin, disk.RationedAdmin) and admin.rests_until:
        return admin.rests_until
    if not admin.bots_are_idle:
        return time.time()
    due = admin.next_due()
    return None if due is None or admin.clock_is_manual else admin.wall_time(due)
