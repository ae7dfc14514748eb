"""Calls for judgement, offices and hosts."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from lawspeaker.client import shapes
from lawspeaker.engine import HOST, Admin, View
from lawspeaker.procedure import judgements, offices, polls
from lawspeaker.service import reports, seating
from lawspeaker.service.admission import Unknown
from lawspeaker.web.api.calls import Most, Role, admit, gives, look, reply
from lawspeaker.web.visits import hall

router = Router(tags=["Governing"])


@router.get("/games/{name}/cases", response=gives(list[shapes.Case]), summary="Calls for judgement, oldest first")
def cases(
    request: HttpRequest,
    name: str,
    role: Role = None,
    after: Annotated[int, Query(description="The last number on the page before.")] = 0,
    limit: Most = 100,
) -> HttpResponse:
    def read(admin: Admin, view: View) -> list[dict[str, Any]]:
        return [reports.case(view, case) for case in [n for n in view.all(judgements.CASES) if n > after][:limit]]

    return look(admit(request, name, role), read)


@router.get("/games/{name}/cases/{number}", response=gives(shapes.Case), summary="One call for judgement")
def case(request: HttpRequest, name: str, number: int, role: Role = None) -> HttpResponse:
    def read(admin: Admin, view: View) -> dict[str, Any]:
        if not view.exists(judgements.CASES, number):
            raise Unknown(f"There is no case {number}.")
        return reports.case(view, number)

    return look(admit(request, name, role), read)


@router.get("/games/{name}/offices", response=gives(list[shapes.Office]), summary="Offices, and their elections")
def office_list(request: HttpRequest, name: str, role: Role = None) -> HttpResponse:
    def shown(view: View, office: str) -> dict[str, Any]:
        votes = {voter: choice for voter in view.players if (choice := view[polls.CHOICE, (office, voter)])}
        return reports.office(view, office) | {"candidates": polls.candidates(view, office), "votes": votes}

    return look(admit(request, name, role), lambda _, view: [shown(view, office) for office in view[offices.OFFICES]])


@router.get("/games/{name}/hosts", response=gives(list[str]), summary="The hosts' accounts, for a host")
def hosts(request: HttpRequest, name: str) -> HttpResponse:
    """The longest serving first."""
    return reply(seating.host_names(admit(request, name, HOST).game))


@router.post("/games/{name}/hosts/{account}/dismiss", response=gives(list[str]), summary="Dismiss a host, or step down")
def dismiss(request: HttpRequest, name: str, account: str) -> HttpResponse:
    """Name yourself, or a host who came after you. The answer lists those who remain."""
    admitted = admit(request, name, HOST)
    game = admitted.game
    seating.dismiss(hall, seating.host_named(game, account), by=seating.host_named(game, str(admitted.caller.account)))
    return reply(seating.host_names(game))
