"""What would happen if a proposal, or the visitor's draft, passed."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from lawspeaker.boards.picture import colour
from lawspeaker.engine import Refusal
from lawspeaker.service import practice, previews
from lawspeaker.simulation.previews.statistics import FEWEST_PAIRS
from lawspeaker.storage.models import Account
from lawspeaker.web import bar_chart
from lawspeaker.web.composing.drafts import Draft
from lawspeaker.web.visits import Visit, game_page, hall

LABELS = {
    "ok": "No trouble found",
    "text-only": "Words only",
    "ends-game": "Ends the game",
    "blocks-amendment": "Blocks amendment",
    "faults": "Goes wrong",
}
PAIRS = {"games": FEWEST_PAIRS, "more": previews.MOST_PAIRS}


@require_POST
@game_page
def preview(visit: Visit, subject: str) -> HttpResponse:
    """A draft changes often, so its bots wait to be asked."""
    request, wanted = visit.request, visit.request.POST.get("wanted", "")
    context: dict[str, Any] = {"game": visit.game, "subject": subject, "may_practise": visit.player_seat is not None}
    try:
        if wanted in ("verdict", "progress"):
            found = previews.follow(visit.game, visit.viewer, subject)
        else:
            pairs = PAIRS.get(wanted, 0 if subject == previews.DRAFT else None)
            tried = _subject(visit, subject)
            found = previews.ask(hall, visit.game, visit.viewer, tried, asker=visit.asker, pairs=pairs)
    except Refusal as refusal:
        context["problem"] = refusal.reason
    else:
        context |= {"found": found, "label": LABELS.get(found["verdict"]), "most_pairs": previews.MOST_PAIRS}
        if wanted == "progress" and not found["is_finished"]:
            # Only the bar is drawn again, so that the rest holds still while it is read.
            return render(request, "web/preview/progress.html", context)
        if games := found.get("games"):
            with hall.reading(visit.game) as admin:
                colours = {each["name"]: colour(admin.view(None), each["name"]) for each in games["chances"]}
            context |= {"chances": bar_chart.chances(games, colours), "length": bar_chart.length(games)}
    response = render(request, "web/preview/findings.html", context)
    response["HX-Retarget"], response["HX-Reswap"] = f"#preview-{subject}", "innerHTML"
    return response


@require_safe
@game_page
def scenario(visit: Visit, subject: str, at: int) -> HttpResponse:
    troubles = previews.follow(visit.game, visit.viewer, subject).get("troubles", [])
    if at >= len(troubles):
        raise Http404
    attached = content_disposition_header(True, f"{visit.game.name}-{subject}.play")
    headers = {"Content-Disposition": attached or ""}
    return HttpResponse(troubles[at]["scenario"], content_type="text/plain; charset=utf-8", headers=headers)


@require_POST
@game_page
def practise(visit: Visit, subject: str) -> HttpResponse:
    player, account = visit.actor(), visit.request.user
    assert isinstance(account, Account)
    copy = practice.fork(hall, visit.game, player, account, _subject(visit, subject))
    messages.success(visit.request, "This is your practice copy. Nobody else sees it, and bots play the other seats.")
    return redirect("game", name=copy.name)


def _subject(visit: Visit, subject: str) -> previews.Subject:
    if subject.isdecimal() and len(subject) < 10:
        return int(subject)
    if subject != previews.DRAFT or visit.seat is None:
        raise Http404
    with hall.reading(visit.game) as admin:
        return Draft(admin.view(visit.viewer), visit.seat).changes
