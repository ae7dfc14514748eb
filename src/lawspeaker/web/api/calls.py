"""What every route of the API shares: who calls, what they may see, and how they are answered."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from ninja import Query, Schema
from ninja.security import HttpBearer
from pydantic import ConfigDict

from lawspeaker.client import shapes
from lawspeaker.engine import Admin, View
from lawspeaker.service import admission, submissions, tokens
from lawspeaker.service.admission import Admission, Caller, Forbidden, Stranger
from lawspeaker.storage.models import Account
from lawspeaker.web import allowances
from lawspeaker.web.allowances import network_of
from lawspeaker.web.visits import hall

STATUSES = {
    **dict.fromkeys(("malformed", "ambiguous", "unfit"), 400),
    "stranger": 401,
    "forbidden": 403,
    "unknown": 404,
    "too_often": 429,
    "unavailable": 503,
}
BY_THE_RULES = 409

Role = Annotated[
    str | None,
    Query(alias="as", description="A seat that you hold, or `spectator`. By default your player's, else the host's."),
]
Most = Annotated[int, Query(ge=1, le=1000)]


class Body(Schema):
    model_config = ConfigDict(extra="forbid")


class Bearer(HttpBearer):
    def __call__(self, request: HttpRequest) -> Caller:
        header = request.headers.get("Authorization")
        return self.authenticate(request, header) if header is not None else self._allowed(Caller())

    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        return self._allowed(tokens.bearer(token))

    def _allowed(self, caller: Caller) -> Caller:
        allowances.spend(caller.account.pk if caller.account else None)
        return caller


def gives(shape: Any) -> dict[Any, Any]:
    """A route's responses, for the spec."""
    return {200: shape, frozenset({*STATUSES.values(), BY_THE_RULES}): shapes.Answer}


def reply(data: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(data), "application/json", status)


def answered(answer: submissions.Answer) -> HttpResponse:
    status = STATUSES.get(answer["refusal"]["kind"], BY_THE_RULES) if answer["refusal"] else 200
    response = reply(answer, status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def caller(request: HttpRequest) -> Caller:
    found: Caller = request.auth  # type: ignore[attr-defined]
    return found


def account(request: HttpRequest, *, for_any_game: bool = False) -> Account:
    who = caller(request)
    if who.account is None:
        raise Stranger("This needs a token. Make one on your account's page.")
    if for_any_game and who.token and who.token.game_id:
        raise Forbidden("This token is good for one game only.")
    return who.account


def asker(request: HttpRequest) -> object:
    """Whom a limit on rate counts against."""
    who = caller(request).account
    return who.pk if who else network_of(request)


def admit(request: HttpRequest, name: str, role: str | None) -> Admission:
    return admission.admit(caller(request), name, role)


def look(admitted: Admission, reading: Callable[[Admin, View], object]) -> HttpResponse:
    with hall.reading(admitted.game) as admin:
        admitted.confirm_seat()
        return reply(admin.read(admitted.viewer, lambda view: reading(admin, view)))
