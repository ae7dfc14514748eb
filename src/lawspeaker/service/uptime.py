"""The servers' heartbeat, and the outages that its gaps show."""

import time
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from lawspeaker.storage import sql
from lawspeaker.storage.models import Heartbeat, Outage, StoredGame

BEAT_EVERY = 10  # seconds
LONGEST_GAP = 60  # a restart that is quicker than this moves no deadline
DEFAULT_URL = "http://127.0.0.1:8000"


class Pulse(NamedTuple):
    """A beat of this process. While it is fresh, no server can find a new outage."""

    time: float
    latest_outage: float  # its end

    @property
    def is_fresh(self) -> bool:
        return abs(time.time() - self.time) < LONGEST_GAP / 2


@transaction.atomic
def beat(public_url: str) -> Pulse:
    sql.confirm_the_file()
    last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"time": time.time()})
    now = time.time()
    if now - last.time > LONGEST_GAP:
        Outage.objects.create(start=last.time, end=now)
    last.time, last.public_url = now, public_url
    last.save()
    return Pulse(now, Outage.objects.aggregate(end=Max("end"))["end"] or 0.0)


def is_beating() -> bool:
    return Heartbeat.objects.filter(time__gt=time.time() - LONGEST_GAP).exists()


def public_url() -> str:
    """Where the site was last served, for the links that commands print."""
    return Heartbeat.objects.values_list("public_url", flat=True).first() or DEFAULT_URL


def outages(game: StoredGame) -> list[tuple[float, float]]:
    """The outages that a game has yet to account for, one that is still going on included.

    A game in which no account has a seat is played by command, and needs no server.
    """
    if game.next_due is None:
        return []
    now = time.time()
    last_beat = Heartbeat.objects.values_list("time", flat=True).first() or now
    # The moment between a game's noticing an outage and the beat that ends it is no second outage.
    recorded = Outage.objects.filter(end__gt=game.excused_until + BEAT_EVERY)
    gaps = list(recorded.order_by("end").values_list("start", "end"))
    if now - max(last_beat, game.excused_until) > LONGEST_GAP:
        gaps.append((last_beat, now))
    return gaps if gaps and game.seats.filter(account__isnull=False).exists() else []
