"""Pages that say why a request got no further."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from lawspeaker.service.rates import TooOften


def notice(request: HttpRequest | None, heading: str, words: str, status: int = 200) -> HttpResponse:
    """Given no request, it reads no session, and so needs no database."""
    page = render_to_string("web/notice.html", {"heading": heading, "words": words}, request)
    return HttpResponse(page, status=status)


def too_often(request: HttpRequest, refusal: TooOften) -> HttpResponse:
    response = notice(request, "Not so fast", refusal.reason, 429)
    response["Retry-After"] = refusal.wait
    return response


def dead_link(request: HttpRequest, words: str) -> HttpResponse:
    return notice(request, "This link no longer works", words, 404)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    words = "Nothing has changed. Go back, reload the page and try again. This site needs its cookies."
    return notice(request, "That form has expired", words, 403)


def not_taken(words: str, status: int = 413) -> HttpResponse:
    return notice(None, "That cannot be taken", f"{words} Nothing has changed.", status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    limits = {
        RequestDataTooBig: f"{(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) / 10**6:g} MB",
        TooManyFieldsSent: f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields",
        TooManyFilesSent: f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files",
    }
    for kind, limit in limits.items():
        if isinstance(exception, kind):
            return not_taken(f"A form may have at most {limit}.")
    return not_taken("The request is malformed, or is for an address that is not this server's public one.", 400)
