"""Running the site, the live socket and the timekeeper in one process."""

import asyncio
import gc
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from importlib import import_module
from typing import Any
from weakref import WeakValueDictionary

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from starlette.routing import Router, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lawspeaker.mail import workers
from lawspeaker.service import previews
from lawspeaker.service.timekeeper import Timekeeper
from lawspeaker.web import live
from lawspeaker.web.middleware import LARGEST_UPLOAD
from lawspeaker.web.visits import hall

THREADS = 16  # for pages and the API
THREADS_FOR_A_GAME = 4


def run(listener: socket.socket, public_url: str, ready: Callable[[], None]) -> None:
    django: Any = get_wsgi_application()
    site: Any = WSGIMiddleware(django, workers=THREADS)
    switchboard = live.Switchboard(hall)
    sockets = Router([WebSocketRoute("/api/games/{name}/live", switchboard.serve)], redirect_slashes=False)
    pages = taking_turns(site)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await (sockets if scope["type"] == "websocket" else pages)(scope, receive, send)

    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # invitation and sign-in links are secrets
        lifespan="off",
        timeout_graceful_shutdown=5,
        ws="websockets-sansio",
        ws_max_size=live.LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # the size of a secret squeezed with others' words would give it away
    )
    with (
        Timekeeper(hall, public_url),
        switchboard.lookout,
        previews.workshop,
        workers.working(hall),
        suppress(KeyboardInterrupt),
    ):
        # Uvicorn passes the signal on once it has stopped, which would end the process before the rest had.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        tune_python()
        ready()
        uvicorn.Server(config).run([listener])


def tune_python() -> None:
    # A quick command gives up the interpreter at each query and send, and waits this long for it beside a slow game.
    sys.setswitchinterval(0.0005)
    # Most of what is loaded by now lasts for ever, and most of what a move makes is freed with no collector.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    gc.set_threshold(5000, 4, 4)


def taking_turns(site: ASGIApp) -> ASGIApp:
    """Requests for a busy game wait here, where they hold no thread that another game needs."""
    turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        # The body comes first, so that a slow sender takes no thread. Django refuses one that is too long.
        body, size = [await receive()], 0
        while body[-1].get("more_body") and size <= LARGEST_UPLOAD:
            size += len(body[-1]["body"])
            body.append(await receive())
        body.reverse()

        async def receive_again() -> Message:
            return body.pop() if body else await receive()

        game = re.match(r"/(?:g|api/games)/([^/]+)", scope["path"])
        async with turns.setdefault(game[1].lower(), asyncio.Semaphore(THREADS_FOR_A_GAME)) if game else nullcontext():
            await site(scope, receive_again, send)

    return app
