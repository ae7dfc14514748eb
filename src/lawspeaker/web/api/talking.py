"""The message board, comments on proposals, and private messages."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router, Schema

from lawspeaker.client import shapes
from lawspeaker.service import reports, talk
from lawspeaker.service.admission import Admission
from lawspeaker.storage.models import Seat
from lawspeaker.web.api.calls import Most, Role, admit, gives, reply
from lawspeaker.web.visits import hall

router = Router(tags=["Talking"])


class Said(Schema):
    text: str = Field(max_length=talk.LONGEST, description="In Markdown.", examples=["Shall we make peace?"])


@router.get("/games/{name}/talk", response=gives(list[shapes.Thread]), summary="Your threads that have messages")
def threads(request: HttpRequest, name: str, role: Role = None) -> HttpResponse:
    admitted = admit(request, name, role)
    counted = talk.counts(admitted.game, admitted.viewer)
    unread = talk.unread(_seat(admitted), counted)
    return reply([shapes.Thread(thread=key, messages=count, unread=unread[key]) for key, count in counted.items()])


@router.get("/games/{name}/talk/{thread}", response=gives(list[shapes.Remark]), summary="A thread, oldest first")
def messages(
    request: HttpRequest,
    name: str,
    thread: str,
    role: Role = None,
    after: Annotated[int, Query(ge=0, le=10**9, description="How many of its messages to pass over.")] = 0,
    limit: Most = 100,
) -> HttpResponse:
    """A thread is `board`, `proposal-3` or `with-Ann`. What you fetch counts as read."""
    admitted = admit(request, name, role)
    rows = talk.heard_by(admitted.game, admitted.viewer).filter(thread=thread if thread.isprintable() else "")
    page = list(rows[after : after + limit])
    admitted.confirm_seat()
    if page:
        talk.mark_read(_seat(admitted), thread, after + len(page))
    return reply([shapes.Remark(author=each.author, time=reports.moment(each.time), text=each.text) for each in page])


@router.post("/games/{name}/talk/{thread}", response=gives(shapes.Answer), summary="Write in a thread")
def say(request: HttpRequest, name: str, thread: str, said: Said, role: Role = None) -> HttpResponse:
    admitted = admit(request, name, role)
    talk.say(hall, admitted.seat(), thread, said.text)
    return reply(shapes.Answer(lines=[], refusal=None))


def _seat(admitted: Admission) -> Seat | None:
    return admitted.seat() if admitted.viewer else None
