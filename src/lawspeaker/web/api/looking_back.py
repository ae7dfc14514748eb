"""A game's past: its rulebook on any date, each rule's history, the position at any line, and the standings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Path, Query, Router

from lawspeaker.client import shapes
from lawspeaker.engine import Admin, Malformed, View
from lawspeaker.rulesets import exports, records
from lawspeaker.rulesets.citing import Index
from lawspeaker.service import reasons, reports, rulebook, standings
from lawspeaker.service.admission import Admission, Unknown
from lawspeaker.service.past import Past, eyes
from lawspeaker.web.api.calls import Role, admit, asker, gives, look, reply
from lawspeaker.web.visits import LOOKS_BACK, hall

router = Router(tags=["Looking back"])

AsOf = Annotated[str, Query(max_length=40, description="A day, meaning its end in UTC, or a time. By default, now.")]
LineNumber = Annotated[int, Path(ge=1, le=10**12, description="The number of a public line of the history.")]


@router.get("/games/{name}/rulebook", response=gives(list[shapes.Written]), summary="The rulebook, on any date")
def rules_then(
    request: HttpRequest,
    name: str,
    role: Role = None,
    as_of: AsOf = "",
    search: Annotated[str, Query(max_length=200, description="Only the rules with these words or this number.")] = "",
) -> HttpResponse:
    admitted = admit(request, name, role)

    def read(admin: Admin, view: View) -> list[dict[str, Any]]:
        rules = rulebook.on(admitted.game, view, as_of)
        return [
            {"id": id, "working": rulebook.stands_apart(rules[id]), **records.record(rules[id])}
            for id in (Index(rules).search(search) if search else rules)
        ]

    return look(admitted, read)


@router.get("/games/{name}/rulebook/export", response=gives(shapes.Export), summary="The rulebook, to import again")
def export(
    request: HttpRequest,
    name: str,
    role: Role = None,
    as_of: AsOf = "",
    form: Annotated[exports.Form, Query(alias="format")] = "md",
) -> HttpResponse:
    admitted = admit(request, name, role)
    game = admitted.game
    return look(admitted, lambda _, view: {"text": rulebook.exported(game.name, rulebook.on(game, view, as_of), form)})


@router.get("/games/{name}/rules/{rule}/history", response=gives(list[shapes.Version]), summary="A rule's changes")
def rule_history(request: HttpRequest, name: str, rule: str, role: Role = None) -> HttpResponse:
    """Oldest first. A repealed rule goes by its last number or title."""
    admitted = admit(request, name, role)
    with hall.reading(admitted.game) as admin:
        admitted.confirm_seat()
        try:
            rule_id = rulebook.rule_named(admitted.game, admin.view(admitted.viewer), rule[:200])
        except Malformed as refusal:
            raise Unknown(refusal.reason) from None
    # A long one takes a while, so play goes on meanwhile.
    newest_first = rulebook.history(admitted.game, admin.game.catalogue, admitted.viewer, rule_id)
    return reply([version.plain() for version in newest_first][::-1])


@router.get("/games/{name}/history/{line}/why", response=gives(list[shapes.Reason]), summary="Why a line came about")
def why(
    request: HttpRequest,
    name: str,
    line: LineNumber,
    role: Role = None,
    private: Annotated[int, Query(ge=0, description="1 for the first of your private lines after it, and so on.")] = 0,
) -> HttpResponse:
    """The line's own event comes first, and then what set that off."""
    admitted = admit(request, name, role)
    past, seen_by = _looking_back(request, admitted)
    return reply(reasons.why(past, admitted.viewer if private else seen_by, line, private))


@router.get("/games/{name}/history/{line}/view", response=gives(shapes.Position), summary="The game at a line")
def position(request: HttpRequest, name: str, line: LineNumber, role: Role = None) -> HttpResponse:
    """As you could see it just after that line or, once the game has ended, with its secrets."""
    admitted = admit(request, name, role)
    past, seen_by = _looking_back(request, admitted)
    sequence = past.telling(line)
    then = past.after(sequence)
    shown = then.read(seen_by, lambda view: reports.whole(admitted.game, then, view))
    return reply(shown | {"viewer": admitted.viewer, "time": reports.moment(past.entry(sequence).wall_time)})


@router.get("/games/{name}/standings", response=gives(list[shapes.Standings]), summary="Public numbers over time")
def numbers(
    request: HttpRequest,
    name: str,
    role: Role = None,
    most: Annotated[int, Query(ge=1, le=standings.MOST_EXPORTED, description="About how many moments.")] = 120,
) -> HttpResponse:
    """Oldest first. The last is the present."""
    admitted = admit(request, name, role)
    with _holding_still(request, admitted) as admin:
        course = standings.Course(admitted.game, admin)
    samples = course.over_time(most)
    return reply([sample._asdict() | {"time": reports.moment(sample.time)} for sample in samples])


@contextmanager
def _holding_still(request: HttpRequest, admitted: Admission) -> Iterator[Admin]:
    LOOKS_BACK.spend(asker(request))
    with hall.reading(admitted.game) as admin:
        admitted.confirm_seat()
        yield admin


def _looking_back(request: HttpRequest, admitted: Admission) -> tuple[Past, str | None]:
    """The game so far, and whose view of it the caller gets."""
    with _holding_still(request, admitted) as admin:
        return Past(admitted.game, admin.game.catalogue), eyes(admin, admitted.viewer)
