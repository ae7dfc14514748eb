"""Playing on a Lawspeaker server from a program."""

import json
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, Self, cast
from urllib.parse import quote

import httpx

from lawspeaker.client import shapes

WAITS = (0.2, 0.5, 1, 2, 4)  # seconds before each new try
_PASSING = (429, 502, 503, 504)


class Refused(Exception):
    """The server turned something down. Commands before a refused one may stand, and `lines` then tells of them."""

    def __init__(self, refusal: shapes.Refusal, lines: list[shapes.Line]) -> None:
        place = f"Line {refusal['line']} ({refusal['command']}): " if refusal["line"] else ""
        super().__init__(place + refusal["reason"] + (f" [rule: {refusal['rule']}]" if refusal["rule"] else ""))
        self.refusal = refusal
        self.lines = lines


class Client:
    """With no token, it can watch public games."""

    def __init__(self, url: str, token: str | None = None) -> None:
        if token and not (token.isascii() and token.strip().isprintable()):
            raise ConnectionError("That is no token: it has characters that none has")
        self.url = url.rstrip("/")
        self.headers = {"Authorization": f"Bearer {token.strip()}"} if token else {}
        self._http = httpx.Client(headers=self.headers, timeout=60)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def games(self) -> list[shapes.Seated]:
        return cast(list[shapes.Seated], self.call("games"))

    def game(self, name: str, role: str | None = None) -> "Game":
        """`role` is a seat that you hold, or "spectator". By default it is your player's, or else the host's."""
        return Game(self, name, role)

    def join(self, invitation: str) -> "Game":
        """Take a seat, by its link or its code."""
        seat = self.call(f"invitations/{quote(invitation.strip().rpartition('/')[2])}", {})
        return self.game(seat["game"], seat["seat"])

    def call(self, path: str, body: object = None, *, safe_to_repeat: bool = False, **query: object) -> Any:
        """Any route of the API: a POST if there is a body. What is safe to repeat rides out a quick restart."""
        given = {name: str(value) for name, value in query.items() if value is not None}
        waits, method = list(WAITS if safe_to_repeat or body is None else ()), "GET" if body is None else "POST"
        while True:
            try:
                response = self._http.request(method, f"{self.url}/api/{path}", json=body, params=given)
                if response.status_code not in _PASSING or not waits:
                    return self._read(response)
            except (httpx.TransportError, httpx.InvalidURL) as error:
                if not waits:
                    raise ConnectionError(f"{self.url} cannot be reached: {error}") from error
            time.sleep(waits.pop(0))

    def _read(self, response: httpx.Response) -> Any:
        if response.headers.get("content-type", "").startswith("application/json"):
            said = response.json()
            if response.is_success:
                return said
            if "refusal" in said:
                raise Refused(said["refusal"], said["lines"])
        raise ConnectionError(f"{self.url} answers {response.status_code}, and not as Lawspeaker's API would")


@dataclass(frozen=True)
class Game:
    client: Client
    name: str
    role: str | None = None

    def view(self) -> shapes.View:
        return cast(shapes.View, self._call(""))

    def status(self) -> shapes.Status:
        return cast(shapes.Status, self._call("/status"))

    def actions(self) -> list[shapes.Action]:
        return cast(list[shapes.Action], self._call("/actions"))

    def options(self, action: str, /, **chosen: Any) -> shapes.Options:
        """What the next field may be, given those before it."""
        return cast(shapes.Options, self._call("/options", {"action": action, "fields": chosen}))

    def do(self, command: str, script: str | None = None) -> list[shapes.Line]:
        """A command or a sheet of orders, as it would be typed. Returns what it added to your history."""
        return self._send(command=command, script=script)

    def act(self, action: str, /, **fields: Any) -> list[shapes.Line]:
        return self._send(actions=[{"action": action, "fields": fields}])

    def history(self, after: str = "0.0") -> Iterator[shapes.Line]:
        while True:
            page: shapes.History = self._call("/history", after=after)
            yield from page["lines"]
            if not page["more"]:
                return
            after = page["cursor"]

    def why(self, line: int, private: int = 0) -> list[shapes.Reason]:
        """Why a public line came about or, with `private`, one of your own lines after it."""
        return cast(list[shapes.Reason], self._call(f"/history/{line}/why", private=private))

    def view_at(self, line: int) -> shapes.Position:
        return cast(shapes.Position, self._call(f"/history/{line}/view"))

    def standings(self, most: int | None = None) -> list[shapes.Standings]:
        """Every public number over time. The last is the present."""
        return cast(list[shapes.Standings], self._call("/standings", most=most))

    def rulebook(self, as_of: str | None = None, search: str | None = None) -> list[shapes.Written]:
        return cast(list[shapes.Written], self._call("/rulebook", as_of=as_of, search=search))

    def export_rules(self, form: Literal["md", "txt", "json"] = "md", as_of: str | None = None) -> str:
        return cast(str, self._call("/rulebook/export", format=form, as_of=as_of)["text"])

    def rule_history(self, rule: str | int) -> list[shapes.Version]:
        """Name it by its number, title or short id."""
        return cast(list[shapes.Version], self._call(f"/rules/{quote(str(rule), safe='')}/history"))

    def cases(self) -> Iterator[shapes.Case]:
        after = 0
        while page := self._call("/cases", after=after, limit=1000):
            yield from page
            after = page[-1]["number"]

    def talk(self, thread: str = "board", after: int = 0) -> Iterator[shapes.Remark]:
        """A thread is `board`, `proposal-3` or `with-Ann`. `after` is how many of its messages to pass over."""
        while page := self._call(f"/talk/{quote(thread, safe='')}", after=after, limit=1000):
            yield from page
            after += len(page)

    def say(self, text: str, thread: str = "board") -> None:
        # It has no key, so it is not sent again after a failure.
        self._call(f"/talk/{quote(thread, safe='')}", {"text": text}, safe_to_repeat=False)

    def offices(self) -> list[shapes.Office]:
        return cast(list[shapes.Office], self._call("/offices"))

    def hosts(self) -> list[str]:
        return cast(list[str], self._call("/hosts"))

    def dismiss(self, host: str) -> list[str]:
        """Name your own account to step down. Returns the hosts who remain."""
        return cast(list[str], self.client.call(f"{self._path}/hosts/{quote(host, safe='')}/dismiss", {}))

    def follow(self, after: str | None = None, *, state: bool = False) -> Iterator[shapes.Message]:
        """The live socket's messages, for ever. It connects again when it must, and misses no line."""
        from websockets.exceptions import ConnectionClosed, InvalidHandshake
        from websockets.sync.client import connect

        address = f"ws{self.client.url.removeprefix('http')}/api/{self._path}/live"
        failures = 0
        while True:
            query = {"as": self.role, "after": after, "state": None if state else "no"}
            url = httpx.URL(address, params={name: value for name, value in query.items() if value})
            try:
                with connect(str(url), additional_headers=self.client.headers, max_size=None) as socket:
                    while True:
                        message: shapes.Message = json.loads(socket.recv())
                        after, failures = message.get("cursor", after), 0
                        yield message
            except (ConnectionClosed, InvalidHandshake, OSError) as error:
                if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code >= 4000:
                    why = shapes.Refusal(kind="forbidden", reason=error.rcvd.reason, rule=None, line=None, command=None)
                    raise Refused(why, []) from None
            time.sleep(WAITS[min(failures, len(WAITS) - 1)])
            failures += 1

    def _send(self, **submission: object) -> list[shapes.Line]:
        # The key is what makes it safe to send again.
        answer: shapes.Answer = self._call("/commands", {"key": uuid.uuid4().hex, **submission})
        return answer["lines"]

    def _call(self, path: str, body: object = None, *, safe_to_repeat: bool = True, **query: Any) -> Any:
        query["as"] = self.role
        return self.client.call(self._path + path, body, safe_to_repeat=safe_to_repeat, **query)

    @property
    def _path(self) -> str:
        return f"games/{quote(self.name, safe='')}"
