"""A stored game with an account and a token for each seat, and a plain client for its socket."""

import json
import time
import uuid
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from lawspeaker.games.nomic.rules.points import POINTS
from lawspeaker.service import founding, seating, sign_in, tokens
from lawspeaker.service.hall import Hall
from lawspeaker.storage import journal

GIFTS = 'decree "Gifts": add 1 to points of ann; add 1 to points of bob'


def new_account():
    return sign_in.account_named(uuid.uuid4().hex[:20])[0]


class Party:
    def __init__(self, game="nomic", people=("ann", "bob"), **options):
        self.hall = Hall()
        options = {"seed": 1, "manual_clock": True, **options}
        self.game = founding.found(self.hall, uuid.uuid4().hex, game, people, **options)
        self.accounts, self.tokens = {}, {}
        for seat in seating.open_seats(self.game):
            account = self.accounts[seat.name] = new_account()
            seating.claim(self.hall, seat, account)
            self.tokens[seat.name] = tokens.make(account, "tests")

    def do(self, who, command):
        return self.hall.submit(self.game, who, command)

    def history(self, viewer=None):
        return [line.text for line in self.hall.history(self.game, viewer)]

    def socket(self, site, who=None, query="", **options):
        headers = {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}
        address = f"{site.replace('http', 'ws')}/api/games/{self.game.name}/live?{query}"
        return connect(address, **{"additional_headers": headers, "proxy": None, **options})


def hear(socket, timeout=30):
    return json.loads(socket.recv(timeout))


def ask(socket, **submission):
    """The answer, passing over any messages before it."""
    socket.send(json.dumps(submission))
    while "answer" not in (message := hear(socket)):
        pass
    return message["answer"]


def texts(message):
    return [line["text"] for line in message.get("lines", ())]


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            socket.recv(30)
    return closed.value.rcvd and closed.value.rcvd.code


def points(game):
    """Ann's and Bob's, in the game as it opens from storage."""
    with Hall().reading(game) as admin:
        return admin.game[POINTS, "ann"], admin.game[POINTS, "bob"]


def stored_texts(game):
    """Read without opening the game, which would fire its timers."""
    return [line.text for line in journal.history(game.pk, None)]


def eventually(look, seconds=90):
    """What `look` finds, once it finds anything."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            if found := look():
                return found
        time.sleep(0.05)
    raise TimeoutError
