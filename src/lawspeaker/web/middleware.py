"""What is done to every request and response."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from lawspeaker.service.hall import DATABASE_TROUBLES, Unavailable, unavailable
from lawspeaker.web.error_pages import not_taken, notice

Handler = Callable[[HttpRequest], HttpResponse]

LARGEST_UPLOAD = 4_000_000  # bytes: a ruleset and its tables, as files
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
# U+202A to U+202E and U+2066 to U+2069. No command can hold one, but an imported game or an address might.
_DIRECTION_OVERRIDES = re.compile(b"\xe2(?:\x80[\xaa-\xae]|\x81[\xa6-\xa9])")


def private_and_self_contained(handler: Handler) -> Handler:
    """A page holds one viewer's secrets and other players' words: no cache keeps it, and it runs only our code."""

    def add_headers(request: HttpRequest) -> HttpResponse:
        response = handler(request)
        response["Content-Security-Policy"] = POLICY
        response["Cache-Control"] = "no-store"
        if not response.streaming and _DIRECTION_OVERRIDES.search(response.content):
            response.content = _DIRECTION_OVERRIDES.sub("\ufffd".encode(), response.content)  # of the same length
        return response

    return add_headers


def no_null_in_the_path(handler: Handler) -> Handler:
    """Parts of it are looked up as they are, and PostgreSQL raises an error at text with a NUL."""

    def replace(request: HttpRequest) -> HttpResponse:
        request.path_info = request.path_info.replace("\0", "\ufffd")
        return handler(request)

    return replace


def secure_unless_the_proxy_denies_it(handler: Handler) -> Handler:
    """Behind a TLS proxy that does not say how a request came, Django would redirect to HTTPS for ever."""

    def assume_https(request: HttpRequest) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return handler(request)

    return assume_https


def refuse_large_uploads(handler: Handler) -> Handler:
    """Django's own limit leaves files out, and it would write any amount of them to disk before any view ran."""

    def measure(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if request.content_type == "multipart/form-data" and length.isdecimal() and float(length) > LARGEST_UPLOAD:
            return not_taken(f"A form with files may have at most {LARGEST_UPLOAD // 10**6} MB.")
        return handler(request)

    return measure


class SayWhenUnavailable(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_TROUBLES):
            error = unavailable(error)
        if not isinstance(error, Unavailable):
            return None
        response = notice(None, "The server is in trouble", error.reason, 503)
        response["Retry-After"] = "10"
        return response
