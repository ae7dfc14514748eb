"""The JSON API: all that a player can see and do, for programs."""

from typing import Any

import msgspec
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser

from lawspeaker.engine import Malformed, Refusal
from lawspeaker.service import submissions
from lawspeaker.service.hall import DATABASE_TROUBLES, unavailable
from lawspeaker.web.api import governing, lobby, looking_back, playing, previewing, reading, talking
from lawspeaker.web.api.calls import Bearer, answered


class Strict(Parser):
    """Python's own reader lets in NaN, and halves of characters, which nothing can store."""

    def parse_body(self, request: HttpRequest) -> Any:
        return msgspec.json.decode(request.body)


api = NinjaAPI(
    title="Lawspeaker",
    version="1",
    description="Send a token as `Authorization: Bearer TOKEN`. A public game can be watched with none.",
    auth=Bearer(),
    parser=Strict(),
    docs_url=None,  # the site draws its own page
    urls_namespace="api",
)
for routes in (lobby, reading, playing, previewing, governing, looking_back, talking):
    api.add_router("", routes.router)


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    if isinstance(error, ValidationError):
        error = Malformed(" ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}." for e in error.errors[:5]))
    elif isinstance(error, HttpError | RequestDataTooBig):
        too_big = isinstance(error.__cause__ or error, RequestDataTooBig)
        error = Malformed("A request may have at most 1 MB." if too_big else "The request's body is not JSON.")
    elif not isinstance(error, Refusal):
        error = unavailable(error)
    return answered({"lines": [], "refusal": submissions.described(error)})


for _kind in (Refusal, ValidationError, HttpError, RequestDataTooBig, *DATABASE_TROUBLES):
    api.add_exception_handler(_kind, _refuse)
