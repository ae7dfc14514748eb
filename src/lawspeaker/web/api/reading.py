"""What one viewer can see of a game."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from ninja import Query, Router

from lawspeaker import scripting
from lawspeaker.client import shapes
from lawspeaker.engine import Admin, Malformed, View, report
from lawspeaker.engine.references import RULES, known_rules
from lawspeaker.procedure import proposals
from lawspeaker.service import cursors, reports
from lawspeaker.service.admission import Unknown
from lawspeaker.service.cursors import Cursor
from lawspeaker.web.api.calls import Most, Role, admit, asker, gives, look
from lawspeaker.web.views import downloads

router = Router(tags=["Seeing"])


@router.get("/games/{name}", response=gives(shapes.View), summary="All that you can see")
def whole(request: HttpRequest, name: str, role: Role = None) -> HttpResponse:
    admitted = admit(request, name, role)

    def read(admin: Admin, view: View) -> dict[str, Any]:
        cursor = cursors.latest(admitted.game.pk, view.viewer, admin.public_lines)
        return reports.whole(admitted.game, admin, view) | {"cursor": str(cursor)}

    return look(admitted, read)


@router.get("/games/{name}/status", response=gives(shapes.Status), summary="Where the game stands, and what you owe")
def status(request: HttpRequest, name: str, role: Role = None) -> HttpResponse:
    admitted = admit(request, name, role)
    return look(admitted, lambda admin, view: reports.status(admitted.game, admin, view))


@router.get("/games/{name}/history", response=gives(shapes.History), summary="Your history, oldest first")
def history(
    request: HttpRequest,
    name: str,
    role: Role = None,
    after: Annotated[str, Query(pattern=cursors.PATTERN, description="The cursor of the page before.")] = "0.0",
    limit: Most = 1000,
) -> HttpResponse:
    admitted, cursor = admit(request, name, role), Cursor.read(after)

    def read(admin: Admin, view: View) -> dict[str, Any]:
        lines = cursors.lines_after(admitted.game.pk, view.viewer, cursor, limit + 1)
        page = lines[:limit]
        return {"lines": list(map(reports.line, page)), "cursor": str(cursor.past(page)), "more": len(lines) > limit}

    return look(admitted, read)


@router.get("/games/{name}/download", response=gives(Any), summary="The game as a file")
def download(request: HttpRequest, name: str, role: Role = None) -> StreamingHttpResponse:
    """In JSON Lines: as you know it or, once it has ended, whole."""
    admitted = admit(request, name, role)
    return downloads.response(admitted.game, admitted.viewer, asker(request))


@router.get("/games/{name}/rules", response=gives(list[shapes.Rule]), summary="The rules in force")
def rules(
    request: HttpRequest,
    name: str,
    role: Role = None,
    catalogue: Annotated[bool, Query(description="List those that could be enacted too.")] = False,
) -> HttpResponse:
    def read(admin: Admin, view: View) -> list[dict[str, Any]]:
        listed = known_rules(view).values() if catalogue else [standing.rule for standing in view.rules]
        return [report.rule(view, each) for each in listed]

    return look(admit(request, name, role), read)


@router.get("/games/{name}/rules/{rule}", response=gives(shapes.Rule), summary="One rule, with its script")
def one_rule(request: HttpRequest, name: str, rule: str, role: Role = None) -> HttpResponse:
    """Name it as a command would: by its id, number or title."""

    def read(admin: Admin, view: View) -> dict[str, Any]:
        try:
            found = known_rules(view)[RULES.read(view, rule[:200])]
        except Malformed as refusal:
            raise Unknown(refusal.reason) from None
        return report.rule(view, found) | {"script": scripting.source_of(view, found)}

    return look(admit(request, name, role), read)


@router.get("/games/{name}/proposals", response=gives(list[shapes.Proposal]), summary="Proposals, oldest first")
def proposal_list(
    request: HttpRequest,
    name: str,
    role: Role = None,
    status: Annotated[str | None, Query(description="Only those with this status, such as `voting`.")] = None,
    after: Annotated[int, Query(description="The last number on the page before.")] = 0,
    limit: Most = 100,
) -> HttpResponse:
    def read(admin: Admin, view: View) -> list[dict[str, Any]]:
        numbers = view.where(proposals.STATUS, status) if status else view.all(proposals.PROPOSALS)
        return [reports.proposal(view, number) for number in sorted(n for n in numbers if n > after)[:limit]]

    return look(admit(request, name, role), read)


@router.get("/games/{name}/proposals/{number}", response=gives(shapes.Proposal), summary="One proposal")
def proposal(request: HttpRequest, name: str, number: int, role: Role = None) -> HttpResponse:
    def read(admin: Admin, view: View) -> dict[str, Any]:
        if not view.exists(proposals.PROPOSALS, number):
            raise Unknown(f"There is no proposal {number}.")
        return reports.proposal(view, number)

    return look(admit(request, name, role), read)
