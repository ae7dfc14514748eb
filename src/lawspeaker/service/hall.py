"""The stored games that this process has open. Nothing leaves here before it is durable."""

import logging
import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import IntegrityError, transaction

from lawspeaker import scripting
from lawspeaker.engine import HOST, Admin, Catalogue, Malformed, Refusal, codec, core, seats
from lawspeaker.engine.errors import unknown
from lawspeaker.engine.journal import Entry, Line
from lawspeaker.service import uptime
from lawspeaker.storage import journal
from lawspeaker.storage.journal import Journal, Overtaken
from lawspeaker.storage.models import Seat, StoredGame, new_token

T = TypeVar("T")

MOST_OPEN = 200  # games kept in memory
MOST_TRIES = 50  # at a command that other writers keep overtaking

log = logging.getLogger("lawspeaker")


@dataclass
class _Table:
    lock: threading.RLock = field(default_factory=threading.RLock)
    journal: Journal | None = None


def game_name(typed: str) -> str:
    name = "-".join(typed.lower().split())
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name):
        raise Malformed("A game's name has up to 60 letters from a to z, digits, hyphens and underscores.")
    return name


def find(typed: str) -> StoredGame:
    game = StoredGame.objects.filter(name=game_name(typed)).first()
    if game is None:
        raise unknown("stored game", typed, StoredGame.objects.values_list("name", flat=True)[:1000])
    return game


def stored_history(game: StoredGame, viewer: str | None, first: int = 0, last: int | None = None) -> list[Line]:
    """For a caller who is already `reading` the game."""
    return journal.history(game.pk, viewer, first, last)


class Hall:
    def __init__(self, load: Callable[[str], Catalogue] = scripting.load_game) -> None:
        self.load_catalogue = load
        self._tables: OrderedDict[int, _Table] = OrderedDict()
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
                self._store(game, Journal(game, admin))
        except IntegrityError:
            raise Refusal(f'There is a game called "{game_name(name)}" already. Choose another name.') from None
        return game

    def change(self, game: StoredGame, work: Callable[[Admin], T], also: Callable[[], object] | None = None) -> T:
        """Do something to a game that is up to date, and store what came of it.

        `work` may run more than once. `also` runs in the transaction that stores it, if it succeeds.
        """
        table = self._table(game)
        with table.lock:
            for _ in range(MOST_TRIES):
                try:
                    return self._try(game, table, work, also)
                except Overtaken:
                    continue
        raise Refusal("The game is too busy just now. Nothing has changed; try again.")

    @contextmanager
    def reading(self, game: StoredGame) -> Iterator[Admin]:
        """The game as it is now, with overdue timers fired. Nobody in this process changes it meanwhile."""
        with self._table(game).lock:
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

    def _table(self, game: StoredGame) -> _Table:
        with self._lock:
            table = self._tables.setdefault(game.pk, _Table())
            self._tables.move_to_end(game.pk)
            if len(self._tables) > MOST_OPEN:
                # A thread still at that table is then just another writer.
                self._tables.popitem(last=False)
            return table

    def _try(self, game: StoredGame, table: _Table, work: Callable[[Admin], T], also: Callable[[], object] | None) -> T:
        # The table gets its copy back only once memory and storage are known to agree.
        opened, table.journal = table.journal, None
        game.refresh_from_db(fields=("head", "next_due", "excused_until", "awaits_players"))
        if opened is None:
            opened = Journal.load(game, self.load_catalogue(game.catalogue))
        elif opened.head != game.head:
            opened.catch_up()
        admin = opened.admin
        admin.bot = admin.game.catalogue.bot
        admin.upgrade()
        for start, end in uptime.outages(game):
            admin.excuse(start, end)
            game.excused_until = end
        admin.catch_up()
        try:
            result = work(admin)
        except Refusal:
            self._store(game, opened)
            table.journal = opened
            raise
        self._store(game, opened, also)
        table.journal = opened
        return result

    def _store(self, game: StoredGame, opened: Journal, also: Callable[[], object] | None = None) -> None:
        admin = opened.admin
        for fault in admin.faults:
            log.error("In the game %s: %s", game.name, fault.reason, exc_info=fault.__cause__)
        admin.faults.clear()
        due = None if admin.clock_is_manual else admin.next_due()
        next_due = (due and admin.wall_time(due)) if admin.bots_are_idle else time.time()
        if admin.entries or next_due != game.next_due or also:
            with transaction.atomic():
                opened.append(admin.entries)
                _keep_seats(game, admin.entries)
                game.next_due, game.head = next_due, opened.head
                game.save(update_fields=("next_due", "excused_until"))
                if also:
                    also()
            admin.entries.clear()


def _keep_seats(game: StoredGame, entries: Sequence[Entry]) -> None:
    for event in (happening.event for entry in entries for happening in entry.happenings):
        if isinstance(event, core.Joined):
            game.seats.get_or_create(name=event.player, defaults={"invitation": ""} if event.is_bot else {})
        elif isinstance(event, core.SeatOpened):
            game.seats.filter(name=event.seat).update(account=None, invitation=new_token(), draft="", proposal_draft=[])
        elif isinstance(event, seats.BotSeated):
            game.seats.filter(name=event.seat).update(invitation="")
