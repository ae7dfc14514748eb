"""Requests that are too large, and the page that names the limit."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from lawspeaker.web.headers import Handler

LARGEST_UPLOAD = 4_000_000  # bytes: a ruleset and its tables, as files


def refuse_large_uploads(handler: Handler) -> Handler:
    """Django's own limit leaves files out, and it would write any amount of them to disk before any view ran."""

    def measure(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if request.content_type == "multipart/form-data" and length.isdecimal() and float(length) > LARGEST_UPLOAD:
            return _page(f"A form with files may have at most {LARGEST_UPLOAD // 10**6} MB.", 413)
        return handler(request)

    return measure


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    limits = {
        RequestDataTooBig: f"{(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) / 10**6:g} MB",
        TooManyFieldsSent: f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields",
        TooManyFilesSent: f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files",
    }
    for kind, limit in limits.items():
        if isinstance(exception, kind):
            return _page(f"A form may have at most {limit}.", 413)
    return _page("The request is malformed, or is for an address that is not this server's public one.", 400)


def _page(words: str, status: int) -> HttpResponse:
    context = {"heading": "That cannot be taken", "words": f"{words} Nothing has changed."}
    return HttpResponse(render_to_string("web/problem.html", context), status=status)
