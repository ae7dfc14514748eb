import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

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
