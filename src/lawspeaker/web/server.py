"""Running the site and the timekeeper in one process."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from lawspeaker.service.timekeeper import Timekeeper
from lawspeaker.web.visits import hall


def run(listener: socket.socket, public_url: str, ready: Callable[[], None]) -> None:
    django: Any = get_wsgi_application()
    site: Any = WSGIMiddleware(django, workers=16)
    # No access log: invitation and sign-in links are secrets.
    config = uvicorn.Config(site, log_level="warning", access_log=False, lifespan="off", timeout_graceful_shutdown=5)
    with Timekeeper(hall, public_url), suppress(KeyboardInterrupt):
        ready()
        uvicorn.Server(config).run([listener])
