"""All of one person's games at a glance. A game is opened only if it has changed since the last look."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from lawspeaker.engine import HOST, Admin, Event, Refusal, View, core, report
from lawspeaker.service import cursors, reports, talk
from lawspeaker.service.cursors import Cursor
from lawspeaker.service.hall import DATABASE_TROUBLES, Hall
from lawspeaker.storage import journal
from lawspeaker.storage.models import Account, Seat, StoredGame

MOST_LINES = 3  # of what was missed


@dataclass(frozen=True)
class Glance:
    game: StoredGame
    unread: int
    title: str = ""
    headline: str = ""
    players: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()
    deadlines: tuple[dict[str, str], ...] = ()  # the soonest first
    is_over: bool = False
    since: int = 0  # the last public line that was seen
    missed: int = 0
    latest: tuple[str, ...] = ()

    @property
    def urgency(self) -> tuple[bool, bool, str]:
        return not self.owed, not (self.missed or self.unread), self.deadlines[0]["due"] if self.deadlines else "never"


def glances(hall: Hall, account: Account) -> list[Glance]:
    """The most urgent first."""
    held = list(account.seats.select_related("game").order_by("-game_id"))
    hosted = {seat.game_id for seat in held if seat.name == HOST}
    seats = list({seat.game_id: seat for seat in sorted(held, key=lambda seat: seat.name != HOST)}.values())
    unread, now, stale, found = talk.unread_in_all(seats), time.time(), [], []
    for seat in seats:
        game, hosts = seat.game, seat.game_id in hosted
        is_overdue = game.next_due is not None and game.next_due <= now
        try:
            if is_overdue or seat.glance.get("as_of") != _as_of(seat, hosts):
                with hall.reading(game) as admin:
                    seat.glance = {"shown": _look(admin, seat, hosts), "as_of": _as_of(seat, hosts)}
                stale.append(seat)
            found.append(Glance(game, unread[game.pk], **seat.glance["shown"]))
        except Refusal as refusal:
            found.append(Glance(game, unread[game.pk], headline=refusal.reason))
    with suppress(*DATABASE_TROUBLES):
        Seat.objects.bulk_update(stale, ["glance"])
    return sorted(found, key=lambda glance: (glance.urgency, -glance.game.pk))


def note_a_visit(seat: Seat, cursor: Cursor) -> None:
    if seat.seen != str(cursor):
        with suppress(*DATABASE_TROUBLES):  # a full disk stops nobody from reading
            Seat.objects.filter(pk=seat.pk).update(seen=str(cursor))


def _soonest(admin: Admin, view: View) -> list[dict[str, str | None]]:
    """The viewer's own next deadline, and the next that is everyone's or, failing that, anyone's."""
    whose = [getattr(event, "player", None) for event, _ in view.timers(Event) if event.declared.awaited]
    running = [
        (player, each) for player, each in zip(whose, reports.deadlines(admin, view), strict=True) if each["due"]
    ]
    firsts = dict(reversed(running))
    mine = [firsts[player] for player in (view.viewer, None) if player in firsts]
    return sorted(mine, key=lambda each: each["due"] or "") or [each for _, each in running[:1]]


def _as_of(seat: Seat, hosts: bool) -> str:
    return f"{seat.game.head} {seat.game.awaits_players} {seat.seen} {hosts}"


def _look(admin: Admin, seat: Seat, hosts: bool) -> dict[str, Any]:
    game, seen = seat.game, Cursor.read(seat.seen)
    missed = journal.count_lines(game.pk, seat.name, seen.number) - seen.lines
    recent = max(seen, Cursor(admin.public_lines - MOST_LINES))
    status = admin.read(seat.name, lambda view: reports.status(game, admin, view))
    as_host = admin.read(HOST, report.owed) if hosts and seat.name != HOST else ()
    return {
        "title": admin.game.catalogue.title,
        "headline": "Waiting for its players" if game.awaits_players else status["headline"],
        "players": admin.game.players,
        "owed": [*status["owed"], *as_host],
        "deadlines": [] if admin.clock_is_manual else admin.read(seat.name, partial(_soonest, admin)),
        "is_over": bool(admin.game[core.OUTCOME]),
        "since": seen.number,
        "missed": max(missed, 0),
        "latest": [line.text[:300] for line in cursors.lines_after(game.pk, seat.name, recent)[-MOST_LINES:]],
    }
