"""The Talk page, and the comments under a proposal."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_http_methods

from lawspeaker.boards.picture import colour
from lawspeaker.engine import View
from lawspeaker.procedure import proposals
from lawspeaker.service import talk
from lawspeaker.storage.talk import BOARD
from lawspeaker.web.visits import Visit, game_page, hall

MESSAGES_A_PAGE = 50
MOST_PROPOSALS = 12  # listed beside the thread, apart from those with something unread


@require_http_methods(["GET", "HEAD", "POST"])
@game_page
def page(visit: Visit, thread: str = BOARD) -> HttpResponse:
    if visit.request.method == "POST":
        talk.say(hall, visit.acting_seat(), thread, visit.request.POST.get("text", ""))
        return visit.back()
    counted = visit.talk
    people = dict.fromkeys(talk.WITH + name for name in talk.correspondents(visit.game, visit.viewer))
    private = [*people, *(key for key in counted if key.startswith(talk.WITH) and key not in people)]
    if thread not in (BOARD, *private, *counted):
        raise Http404
    shown = conversation(visit, thread)
    unread, view = talk.unread(visit.seat, counted), visit.view
    about = sorted(filter(talk.proposal_in, counted), key=lambda key: (not unread[key], -(talk.proposal_in(key) or 0)))
    groups = {"": [BOARD], "In private": private, "On proposals": about[: max(MOST_PROPOSALS, len(unread))]}
    return visit.page(
        "talk.html",
        groups=[(name, [(key, _title(view, key), unread[key]) for key in keys]) for name, keys in groups.items()],
        heading=_title(view, thread),
        is_private=thread in private,
        about=talk.proposal_in(thread),
        **shown,
    )


def conversation(visit: Visit, thread: str) -> dict[str, Any]:
    """A page of a thread, which now counts as read."""
    newest_first = talk.heard_by(visit.game, visit.viewer).filter(thread=thread).reverse()
    page = Paginator(newest_first, MESSAGES_A_PAGE).get_page(visit.request.GET.get("page"))
    count = page.paginator.count
    read = visit.seat.talk_read.get(thread, 0) if visit.seat else count
    talk.mark_read(visit.seat, thread, count)
    places = range(count - page.start_index(), -1, -1)
    remarks = [(at, each, colour(visit.view, each.author), at >= read) for at, each in zip(places, page, strict=False)]
    return {
        "thread": thread,
        "remarks": remarks[::-1],
        "page": page,
        "longest": talk.LONGEST,
    }


def _title(view: View, thread: str) -> str:
    if (number := talk.proposal_in(thread)) is not None:
        return f"{number}. {view[proposals.TITLE, number] or 'A proposal'}"
    return "Message board" if thread == BOARD else thread.removeprefix(talk.WITH)
