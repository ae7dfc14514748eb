"""The page that says that the database has failed. It needs no session, as that is in the database too."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from lawspeaker.service.hall import DATABASE_TROUBLES, Unavailable, unavailable


class SayWhenUnavailable(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_TROUBLES):
            error = unavailable(error)
        if not isinstance(error, Unavailable):
            return None
        page = render_to_string("web/problem.html", {"heading": "The server is in trouble", "words": error.reason})
        return HttpResponse(page, status=503, headers={"Retry-After": "10"})
