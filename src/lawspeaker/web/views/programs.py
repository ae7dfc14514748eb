"""The pages for those who write programs: their tokens, and the API's reference."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from lawspeaker.engine import Refusal
from lawspeaker.service import reports, tokens
from lawspeaker.storage.models import StoredGame
from lawspeaker.web.api import api
from lawspeaker.web.visits import SignedIn


@login_required
def token_page(request: SignedIn) -> HttpResponse:
    account, posted, secret = request.user, request.POST, None
    games = {game.name: game for game in StoredGame.objects.filter(seats__account=account).order_by("name")}
    try:
        if posted.get("revoke", "").isdecimal():
            tokens.revoke(account, int(posted["revoke"][:18]))
            messages.success(request, "The token is revoked.")
            return redirect("tokens")
        if posted.get("game") and posted["game"] not in games:
            raise Refusal("You have no seat in that game.")
        if request.method == "POST":
            secret = tokens.make(account, posted.get("label", ""), games.get(posted.get("game", "")))
    except Refusal as refusal:
        messages.error(request, refusal.reason)
    held = [(token, reports.moment(token.made)) for token in account.tokens.select_related("game").order_by("pk")]
    return render(request, "web/tokens.html", {"secret": secret, "tokens": held, "games": games})


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    spec = api.get_openapi_schema()
    groups: dict[str, list[dict[str, Any]]] = {}
    for path, methods in spec["paths"].items():
        for method, route in methods.items():
            body = route.get("requestBody")
            groups.setdefault(route["tags"][0], []).append(
                route
                | {
                    "method": method.upper(),
                    "path": path,
                    "takes": body and _kinds(body),
                    "gives": _kinds(route["responses"][200]),
                }
                | {"parameters": [each for each in route["parameters"] if each["in"] != "path"]}
            )
    shapes = [
        (
            name,
            shape.get("description"),
            [(key, _kind(of), of.get("description")) for key, of in shape["properties"].items()],
        )
        for name, shape in sorted(spec["components"]["schemas"].items())
    ]
    return render(request, "web/api.html", {"groups": groups, "shapes": shapes})


def _kinds(part: dict[str, Any]) -> list[tuple[str, bool]]:
    return _kind(part["content"]["application/json"]["schema"])


def _kind(schema: dict[str, Any]) -> list[tuple[str, bool]]:
    """A type in words, each with whether it names a shape."""
    if "$ref" in schema:
        return [(schema["$ref"].rpartition("/")[2], True)]
    if "anyOf" in schema:
        return [word for each in schema["anyOf"] for word in (("or", False), *_kind(each))][1:]
    if "items" in schema:
        return [("list of", False), *_kind(schema["items"])]
    return [(schema.get("type", "anything"), False)]
