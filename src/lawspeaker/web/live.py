"""The live socket: a viewer's commands come in on it, and their own view's changes go out."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from starlette.websockets import WebSocket, WebSocketDisconnect

from lawspeaker.engine import Malformed, Refusal
from lawspeaker.service import admission, cursors, reports, submissions, tokens
from lawspeaker.service.admission import Admission, Caller, Forbidden, Stranger, Unknown
from lawspeaker.service.cursors import Cursor
from lawspeaker.service.desk import Desk, Job
from lawspeaker.service.feed import Message
from lawspeaker.service.hall import DATABASE_TROUBLES, Hall, Pending, Unavailable, unavailable
from lawspeaker.service.lookout import Lookout
from lawspeaker.service.submissions import Submission
from lawspeaker.storage import sql
from lawspeaker.storage.models import Account
from lawspeaker.web import allowances

T = TypeVar("T")

LARGEST_MESSAGE = 1_000_000  # bytes, from a client
MOST_UNREAD = 20_000  # messages, lines and cells that wait for a slow reader
CLOSING_TAKES = 5  # seconds at most, as a slow reader may never take the closing frame
MOST_SOCKETS = 5_000
MOST_FOR_ONE = 200  # sockets of one account, or of one game's spectators who have none
LINES_A_MESSAGE = 500  # while catching up

# A client should connect again after this code, but not after one from 4000 up.
TRY_AGAIN = 1013
CLOSING_CODES: dict[type[Refusal], int] = {Malformed: 4400, Stranger: 4401, Forbidden: 4403, Unknown: 4404}

_decode = msgspec.json.Decoder(Submission).decode
_encode = msgspec.json.Encoder().encode


class Switchboard:
    """All of a server's sockets."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.desk = Desk(hall)
        self.lookout = Lookout(hall, self.desk)
        self._readers = ThreadPoolExecutor(2, "admitter")
        self._sockets: Counter[object] = Counter()
        self._posted: deque[tuple[Callable[[Any], None], object]] = deque()
        self._will_deliver = False

    async def serve(self, socket: WebSocket) -> None:
        self._loop = asyncio.get_running_loop()
        if "authorization" not in socket.headers and not _is_from_our_pages_or_none(socket):
            await socket.close()
            return
        await socket.accept()
        with suppress(WebSocketDisconnect, TimeoutError):
            try:
                await self._serve(socket, await self.read(_admit, socket))
            except Refusal as refusal:
                reason = refusal.reason.encode()[:123].decode(errors="ignore")  # all that a closing frame holds
                await asyncio.wait_for(socket.close(CLOSING_CODES.get(type(refusal), TRY_AGAIN), reason), CLOSING_TAKES)

    async def _serve(self, socket: WebSocket, admitted: Admission) -> None:
        whose = admitted.caller.account or admitted.game
        if self._sockets[whose] >= MOST_FOR_ONE or self._sockets.total() >= MOST_SOCKETS:
            raise Unavailable("Too many sockets are open.")
        self._sockets[whose] += 1
        try:
            await Connection(self, socket, admitted).run()
        finally:
            self._sockets[whose] -= 1
            if not self._sockets[whose]:
                del self._sockets[whose]

    async def read(self, reading: Callable[..., T], *arguments: object) -> T:
        """Ask the database something, off the event loop."""

        def guarded() -> T:
            try:
                return sql.reconnecting(partial(reading, *arguments))
            except DATABASE_TROUBLES as error:
                raise unavailable(error) from error

        return await self._loop.run_in_executor(self._readers, guarded)

    def post(self, receiver: Callable[[T], None], what: T) -> None:
        """Call something on the event loop, from any thread. Calls that come together wake it once."""
        self._posted.append((receiver, what))
        if not self._will_deliver and not self._loop.is_closed():
            self._will_deliver = True
            self._loop.call_soon_threadsafe(self._deliver)

    def _deliver(self) -> None:
        self._will_deliver = False
        while self._posted:
            receiver, what = self._posted.popleft()
            receiver(what)


class Connection:
    def __init__(self, board: Switchboard, socket: WebSocket, admitted: Admission) -> None:
        self.admission = admitted
        self.wants_state = socket.query_params.get("state") != "no"
        self.has_left = False
        self._board = board
        self._socket = socket
        self._feed = board.hall.table(admitted.game).feed
        self._unread: deque[tuple[Message, int]] = deque()  # each with its weight
        self._backlog = 0
        self._has_mail: asyncio.Future[None] | None = None  # while the writer waits. An `Event` costs twice as much.
        self._is_answered = asyncio.Event()
        self._dismissal: Refusal | None = None
        self._ending: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()

    async def run(self) -> None:
        board = self._board
        board.lookout.followers.add(self)
        tasks = [asyncio.create_task(self._write()), asyncio.create_task(self._read())]
        for task in tasks:
            task.add_done_callback(self._stopped)
        try:
            if refusal := await self._ending:
                raise refusal
        finally:
            for task in tasks:
                task.cancel()
            board.lookout.followers.discard(self)
            self.has_left = True
            self._feed.remove(self)

    # These two are called from any thread.

    def send(self, message: Message) -> None:
        self._board.post(self._queue, message)

    def dismiss(self, *, for_good: bool) -> None:
        gone = Forbidden("Your token, session or seat is gone.")
        self._dismissal = gone if for_good else Unavailable("Connect again.")
        self._board.post(self._end, self._dismissal)

    def _end(self, refusal: Refusal | None) -> None:
        if not self._ending.done():
            self._ending.set_result(refusal)

    def _stopped(self, task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        if error is None or isinstance(error, Refusal):
            self._end(error)
        elif not self._ending.done():
            self._ending.set_exception(error)

    def _queue(self, message: Message) -> None:
        if self._backlog >= MOST_UNREAD:
            self._end(Unavailable("You have fallen too far behind. Connect again, with your cursor."))
        elif not self._ending.done():
            weight = _weight(message)
            self._unread.append((message, weight))
            self._backlog += weight
            if self._has_mail and not self._has_mail.done():
                self._has_mail.set_result(None)

    async def _write(self) -> None:
        await self._join()
        unread, send, loop = self._unread, self._socket.send, asyncio.get_running_loop()
        while True:
            while unread:
                message = self._next()
                if unread and "answer" in unread[0][0] and "answer" not in message:
                    message = message | self._next()
                await send({"type": "websocket.send", "text": _encode(message).decode()})
            self._has_mail = loop.create_future()
            await self._has_mail

    def _next(self) -> Message:
        message, weight = self._unread.popleft()
        self._backlog -= weight
        return message

    async def _join(self) -> None:
        board, game, viewer = self._board, self.admission.game, self.admission.viewer
        after = None
        if "after" in self._socket.query_params:
            after = Cursor.read(self._socket.query_params["after"])
            # A long absence is made up a page at a time, with the game free to go on.
            page = partial(board.read, cursors.lines_after, game.pk, viewer)
            while len(lines := await page(after, LINES_A_MESSAGE)) == LINES_A_MESSAGE:
                if await board.read(admission.lapsed, [self.admission]):
                    raise Forbidden("Your token, session or seat is gone.")
                after = after.past(lines)
                message = {"lines": [reports.line(line) for line in lines], "cursor": str(after)}
                await self._socket.send_text(_encode(message).decode())

        def prepare(*, is_fresh: bool = False) -> Pending[None]:
            self._feed.welcome(self, after)
            return board.hall.prepare(game, lambda admin: None, is_fresh=is_fresh)

        board.desk.hand_in(Job(game, prepare, partial(board.post, self._joined)))

    def _joined(self, refusal: Refusal | None) -> None:
        if refusal:
            self._end(refusal)
        self._is_answered.set()

    async def _read(self) -> None:
        board, game, account = self._board, self.admission.game, self.admission.caller.account
        while (received := await self._socket.receive())["type"] == "websocket.receive":
            await self._is_answered.wait()  # one command at a time, so that no socket can fill the game's queue
            self._is_answered.clear()
            key = None
            try:
                submission = _submission(received.get("text") or received.get("bytes") or "")
                key = submission.key
                allowances.spend(account.pk if account else None)
                actor = self.admission.actor
            except Refusal as refusal:
                self._answer(key, refusal)
                await asyncio.sleep(1 / allowances.A_SECOND)  # or nonsense could be sent at any rate
            else:
                prepare = partial(submissions.prepare, board.hall, game, actor, submission, self._check)
                board.desk.hand_in(
                    Job(game, prepare, partial(board.post, partial(self._answer, key)), actor, key or "")
                )

    def _check(self, head: int) -> None:
        """Another process may have given the seat away in entries that the feed has not yet heard of."""
        if self._dismissal:
            raise self._dismissal
        if head != self._feed.head:
            self.admission.confirm_seat()

    def _answer(self, key: str | None, outcome: submissions.Answer | Refusal) -> None:
        if isinstance(outcome, Refusal):
            outcome = {"lines": [], "refusal": submissions.described(outcome)}
        self._queue({"answer": {"key": key, **outcome}})
        self._is_answered.set()


def _weight(message: Message) -> int:
    return 1 + len(message.get("answer", message).get("lines", ())) + len(message.get("changes", ()))


def _submission(text: str | bytes) -> Submission:
    try:
        return _decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f'Send JSON such as {{"key": "a1", "command": "vote yes 3"}}. {str(error)[:200]}.') from None


def _is_from_our_pages_or_none(socket: WebSocket) -> bool:
    """A browser sends our cookie with any site's socket, and says truly which site that is."""
    origin, host = socket.headers.get("origin"), socket.headers.get("host", "")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    is_ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_ours and host != urlsplit(settings.PUBLIC_URL).netloc and origin == f"http://{host}"


def _admit(socket: WebSocket) -> Admission:
    return admission.admit(_caller(socket), socket.path_params["name"], socket.query_params.get("as"))


def _caller(socket: WebSocket) -> Caller:
    if (header := socket.headers.get("authorization")) is not None:
        return tokens.bearer(header)
    request = HttpRequest()
    request.session = SessionStore(socket.cookies.get(settings.SESSION_COOKIE_NAME))
    account = auth.get_user(request) if "origin" in socket.headers else None
    return Caller(account, session_key=request.session.session_key) if isinstance(account, Account) else Caller()
