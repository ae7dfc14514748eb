"""What a game's events mean for the tables beside its journal: its seats, and its message board."""

import time
from collections.abc import Iterable
from typing import Any

from lawspeaker.engine import HOST, Event, core, seats
from lawspeaker.engine.journal import Entry
from lawspeaker.procedure.posting import Posting
from lawspeaker.storage.models import StoredGame, new_token
from lawspeaker.storage.talk import BOARD, Remark

_KINDS = (core.Joined, core.SeatOpened, seats.BotSeated, seats.SeatOffered, seats.SeatKept, seats.HostInvited, Posting)


def events_in(entries: Iterable[Entry]) -> list[Event]:
    """Those that there is something to `record` for."""
    return [each.event for entry in entries for each in entry.happenings if isinstance(each.event, _KINDS)]


def record(game: StoredGame, event: Event) -> None:
    if isinstance(event, core.Joined):
        game.seats.get_or_create(name=event.player, defaults={"invitation": ""} if event.is_bot else {})
    elif isinstance(event, core.SeatOpened):
        game.seats.filter(name=event.seat).update(account=None, invitation=new_token())
        clear_for_a_successor(game, event.seat)
    elif isinstance(event, seats.BotSeated):
        game.seats.filter(name=event.seat).update(invitation="")
    elif isinstance(event, seats.SeatOffered | seats.SeatKept):
        link = new_token() if isinstance(event, seats.SeatOffered) else ""
        game.seats.filter(name=event.seat, account__isnull=False).update(invitation=link)
    elif isinstance(event, seats.HostInvited):
        # One link at a time, so that inviting again calls back a link that went astray.
        game.seats.update_or_create(name=HOST, account=None, defaults={"invitation": new_token()})
    elif isinstance(event, Posting):
        post: Any = event
        Remark.objects.create(game=game, thread=BOARD, author=post.actor, time=time.time(), text=post.message)
        for seat in game.seats.filter(name=post.actor):  # it is no news to its author
            seat.talk_read[BOARD] = seat.talk_read.get(BOARD, 0) + 1
            seat.save(update_fields=("talk_read",))


def clear_for_a_successor(game: StoredGame, seat: str) -> None:
    """What a seat's last holder had not sent, and all that was said to them in private, stays theirs."""
    game.seats.filter(name=seat).update(draft="", proposal_draft=[], talk_read={}, seen="0.0")
    game.receipts.filter(seat=seat).delete()
    game.previews.filter(viewer=seat).delete()
    game.remarks.filter(reader=seat).delete()
