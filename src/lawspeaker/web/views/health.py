"""For a monitor or a load balancer."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from lawspeaker.service import uptime


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        checks = {"database": True, "clocks": uptime.is_beating()}
    except Error:
        checks = {"database": False, "clocks": False}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)
