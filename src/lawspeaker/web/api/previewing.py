"""Trying a proposal before the vote."""

from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema

from lawspeaker.engine import Malformed
from lawspeaker.engine.commands import Parts, tidy
from lawspeaker.procedure import changes
from lawspeaker.service import previews
from lawspeaker.simulation.previews.findings import Preview
from lawspeaker.web.api.calls import Role, account, admit, gives, reply
from lawspeaker.web.api.playing import Body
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
