"""Trying a proposal before the vote."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router, Schema

from lawspeaker.engine import Malformed
from lawspeaker.engine.commands import Parts, tidy
from lawspeaker.procedure import changes
from lawspeaker.service import previews
from lawspeaker.simulation.previews.findings import Preview
from lawspeaker.web.api.calls import Body, Role, account, admit, asker, gives, reply
from lawspeaker.web.visits import hall

router = Router(tags=["Previews"])


class Trial(Body):
    """Either `proposal`, or a draft's `changes` and `script`."""

    proposal: int | None = Field(None, description="An open proposal's number.")
    changes: str | None = Field(None, description="As typed in a proposal.", examples=["enact elves"])
    script: str | None = None
    pairs: int | None = Field(None, ge=0, le=previews.MOST_PAIRS, description="Of bots' games; usually 100.")


class Begun(Schema):
    """The verdict is yet to come."""

    verdict: None
    is_finished: bool
    pairs_played: int


@router.post("/games/{name}/previews", response=gives(Preview | Begun), summary="Try a proposal or a draft on a copy")
def ask(request: HttpRequest, name: str, trial: Trial, role: Role = None) -> HttpResponse:
    """It goes on in the background. Follow it until `is_finished`."""
    admitted = admit(request, name, role)
    actor = admitted.actor
    if (trial.proposal is None) == (trial.changes is None and trial.script is None):
        raise Malformed('Give either "proposal", or "changes" and "script".')
    with hall.reading(admitted.game) as admin:
        admitted.confirm_seat()
        subject: previews.Subject | None = trial.proposal
        if subject is None:
            view = admin.view(actor)
            subject = Parts(changes.Change).read(view, tidy(trial.changes)) if trial.changes else ()
            subject = subject if trial.script is None else changes.with_script(subject, trial.script, actor)
            changes.check(view, subject)
    return reply(
        previews.ask(hall, admitted.game, admitted.viewer, subject, asker=account(request).pk, pairs=trial.pairs)
    )


@router.get("/games/{name}/previews/{subject}", response=gives(Preview | Begun), summary="How your preview stands")
def follow(request: HttpRequest, name: str, subject: str, role: Role = None) -> HttpResponse:
    """The subject is a proposal's number, or `draft`."""
    admitted = admit(request, name, role)
    return reply(previews.follow(admitted.game, admitted.viewer, subject))


@router.post("/games/{name}/proposals/{number}/preview", response=gives(Preview | Begun), summary="Try a proposal")
def preview(
    request: HttpRequest,
    name: str,
    number: int,
    role: Role = None,
    pairs: Annotated[int, Query(ge=0, le=previews.MOST_PAIRS, description="Of bots' games to play.")] = 0,
) -> HttpResponse:
    """It is tried on a copy of the game as you know it. Follow it by GET until `is_finished`."""
    admitted = admit(request, name, role)
    return reply(previews.ask(hall, admitted.game, admitted.viewer, number, asker=asker(request), pairs=pairs))


@router.get("/games/{name}/proposals/{number}/preview", response=gives(Preview | Begun), summary="How your try stands")
def previewed(request: HttpRequest, name: str, number: int, role: Role = None) -> HttpResponse:
    return follow(request, name, str(number), role)
