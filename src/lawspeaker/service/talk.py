"""The message board, comments on proposals, and private messages between players."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

from django.db.models import Count, Q, QuerySet

from lawspeaker.engine import HOST, Admin, Malformed, Refusal, forms
from lawspeaker.engine.commands import tidy
from lawspeaker.procedure import proposals
from lawspeaker.procedure.posting import Posting
from lawspeaker.service.admission import Forbidden, Unknown
from lawspeaker.service.hall import DATABASE_TROUBLES, Hall
from lawspeaker.service.rates import Rate
from lawspeaker.storage import news
from lawspeaker.storage.models import Seat, StoredGame
from lawspeaker.storage.talk import BOARD, Remark

LONGEST = 4_000  # characters
MESSAGES = Rate("messages from you", 60, minutes=10)
ABOUT, WITH = "proposal-", "with-"


def heard_by(game: StoredGame, viewer: str | None) -> QuerySet[Remark]:
    """Oldest first."""
    return game.remarks.filter(reader__in={"", viewer or ""}).order_by("pk")


def counts(game: StoredGame, viewer: str | None) -> dict[str, int]:
    """The messages in each of a viewer's threads."""
    return dict(heard_by(game, viewer).order_by().values_list("thread").annotate(Count("pk")))


def unread(seat: Seat | None, counted: dict[str, int]) -> Counter[str]:
    return Counter(counted) - Counter(seat.talk_read) if seat else Counter()


def unread_in_all(seats: Sequence[Seat]) -> dict[int, int]:
    """By game, in one query. The seats are in different games."""
    by_game = {seat.game_id: seat for seat in seats}
    rows = Remark.objects.filter(Q(reader="") | Q(reader__in={seat.name for seat in seats}), game__in=list(by_game))
    counted: dict[int, Counter[str]] = defaultdict(Counter)
    for game, reader, thread, count in rows.values_list("game", "reader", "thread").annotate(Count("pk")):
        if reader in ("", by_game[game].name):
            counted[game][thread] += count
    return {game: unread(seat, counted[game]).total() for game, seat in by_game.items()}


def mark_read(seat: Seat | None, thread: str, count: int) -> None:
    if seat and seat.talk_read.get(thread, 0) < count:
        seat.talk_read[thread] = count
        with suppress(*DATABASE_TROUBLES):
            Seat.objects.filter(pk=seat.pk, account=seat.account_id).update(talk_read=seat.talk_read)


def correspondents(game: StoredGame, viewer: str | None) -> list[str]:
    """Those to whom a viewer may write in private: the other seats that people hold."""
    if viewer in (None, HOST):
        return []
    others = game.seats.filter(account__isnull=False).exclude(name__in=(viewer, HOST))
    return list(others.order_by("pk").values_list("name", flat=True))


def proposal_in(thread: str) -> int | None:
    number = thread.removeprefix(ABOUT)
    return int(number) if thread != number and number.isdecimal() and len(number) < 16 else None


def say(hall: Hall, seat: Seat, thread: str, text: str) -> None:
    game, text = seat.game, "\n".join(text.splitlines()).replace("\0", "").strip()
    if not text:
        raise Malformed("The message is empty.")
    if len(text) > LONGEST:
        raise Malformed(f"A message may have at most {LONGEST:,} characters. This one has {len(text):,}.")
    MESSAGES.spend(seat.account_id)
    copies: dict[str, str] = {}

    def address(admin: Admin) -> None:
        if not game.seats.filter(pk=seat.pk, account=seat.account_id).exists():
            raise Forbidden("The seat is no longer yours.")
        copies.clear()
        view = admin.view(seat.name)
        by_rule = [kind for kind in forms.available(view) if issubclass(kind, Posting)] if thread == BOARD else []
        if by_rule:
            admin.act(forms.from_data(view, by_rule[0], {"message": tidy(text)}))
        else:
            copies.update(_readers(admin, seat, thread))

    def write() -> None:
        now = time.time()
        Remark.objects.bulk_create(
            Remark(game=game, reader=reader, thread=known_as, author=seat.name, time=now, text=text)
            for reader, known_as in copies.items()
        )
        news.spread()

    hall.change(game, address, write)
    if copies:
        mark_read(seat, thread, seat.talk_read.get(thread, 0) + 1)


def _readers(admin: Admin, seat: Seat, thread: str) -> dict[str, str]:
    """Who gets a copy, and the thread that it goes in for them."""
    if thread == BOARD:
        return {"": thread}
    if thread.startswith(WITH):
        other = thread.removeprefix(WITH)
        if other not in correspondents(seat.game, seat.name):
            raise Refusal("Private messages pass between two players who are both people, and have taken their seats.")
        return {seat.name: thread, other: WITH + seat.name}
    number = proposal_in(thread)
    if number is None or not admin.game.exists(proposals.PROPOSALS, number):
        raise Unknown('There is no such thread. Name "board", a proposal as "proposal-3", or a player as "with-Ann".')
    if admin.view(None).sees(proposals.TITLE, number):
        return {"": f"{ABOUT}{number}"}
    members = [player for player in admin.game.players if admin.view(player).sees(proposals.TITLE, number)]
    if seat.name not in members:
        raise Refusal("That proposal is for other players.")
    return dict.fromkeys(members, f"{ABOUT}{number}")
