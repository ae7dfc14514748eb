"""Writing notices. This follows the stored games from behind, so a move does nothing for it and never waits on it."""

import time
from collections.abc import Sequence
from functools import partial

import msgspec
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from lawspeaker.engine import core
from lawspeaker.engine.journal import Line
from lawspeaker.mail import letters, mailboxes, news
from lawspeaker.mail.news import News, Told
from lawspeaker.service import cursors
from lawspeaker.service.cursors import Cursor
from lawspeaker.service.hall import Hall, log
from lawspeaker.service.rates import Rate
from lawspeaker.storage.mail import Frequency, Subscription
from lawspeaker.storage.models import Seat

DAY = 24 * 3600
MOST_LINES = 500  # of history in one notice: the latest
GATHER_FOR = 600  # seconds, once a game moves faster than anyone reads mail
NOTICES = Rate("notices", 12, minutes=60)


def write_due(hall: Hall) -> None:
    _subscribe_newcomers()
    now = time.time()
    due = (
        Subscription.objects.filter(Q(head__lt=F("game__head")) | Q(look_at__lte=now), not_before__lte=now)
        .exclude(Q(frequency=Frequency.OFF) | Q(frequency="", mailbox__frequency=Frequency.OFF))
        .exclude(mailbox__account__email="")
        .select_related("game", "mailbox__account")
    )
    for subscription in due:
        try:
            look(hall, subscription)
        except Exception:
            log.exception("No notice could be written for the game %s", subscription.game.name)
            Subscription.objects.filter(pk=subscription.pk).update(not_before=now + GATHER_FOR)


def _subscribe_newcomers() -> None:
    subscribed = Subscription.objects.filter(game=OuterRef("game"), mailbox__account=OuterRef("account"))
    seats = Seat.objects.filter(~Exists(subscribed), account__mailbox__isnull=False)
    if new := set(seats.values_list("account__mailbox", "game")):
        rows = [Subscription(mailbox_id=mailbox, game_id=game) for mailbox, game in new]
        Subscription.objects.bulk_create(rows, ignore_conflicts=True)


def look(hall: Hall, subscription: Subscription) -> None:
    game, head = subscription.game, subscription.game.head
    before = msgspec.json.decode(subscription.told or "{}", type=Told)
    is_digest = (subscription.frequency or subscription.mailbox.frequency) == Frequency.DAILY
    row = Subscription.objects.filter(pk=subscription.pk, looks=subscription.looks)
    with hall.reading(game) as admin:
        seats = mailboxes.seats_of(subscription)
        is_first = seats[:1] != list(before.seats[:1])
        if not seats or (is_first and admin.view(None)[core.OUTCOME]):
            row.update(head=head, look_at=None, told="")
            return
        found = admin.read(seats[0], partial(news.gather, admin, seats=seats, before=Told() if is_first else before))
        cursor = start = Cursor(before.line, before.lines_there)
        unread: Sequence[Line] = ()
        if is_first:
            cursor = start = cursors.latest(game.pk, seats[0], admin.public_lines)
        elif is_digest or found.reasons:
            start = max(cursor, Cursor(admin.public_lines - MOST_LINES))
            unread = cursors.lines_after(game.pk, seats[0], start)
    found.told.line, found.told.lines_there = start.past(unread)
    writes = is_first or bool(unread if is_digest else found.reasons)
    with transaction.atomic():
        if not row.update(looks=F("looks") + 1):
            return  # another server got there first
        row = Subscription.objects.filter(pk=subscription.pk)
        if writes and not NOTICES.allows(subscription.pk):
            row.update(not_before=time.time() + GATHER_FOR)
            return
        row.update(
            head=head,
            told=msgspec.json.encode(found.told).decode(),
            look_at=None if is_digest else found.next_warning,
            not_before=time.time() + DAY if is_digest and writes else 0,
        )
        if writes:
            subject = "You can play by mail" if is_first else "Daily digest" if is_digest else found.reasons[0]
            _post(subscription, subject, found, unread, has_gap=start > cursor)


def _post(subscription: Subscription, subject: str, found: News, lines: Sequence[Line], *, has_gap: bool) -> None:
    game, told = subscription.game, found.told
    happened = [line.text if line.public else f"(Only to you) {line.text}" for line in lines]
    sections = {
        "Now": [told.headline] if told.headline else [],
        "Waiting on you": told.owed,
        "Deadlines": [] if game.awaits_players else found.deadlines[:20],
        "What has happened": ["(Earlier lines are on the site.)", *happened] if has_gap else happened,
    }
    opening = f"News of {game.name}, for {told.seats[0]}."
    letters.post_about(subscription, f"[{game.name}] {subject}", opening, sections, is_notice=True)
