"""The socket's bounds, with a stand-in for the network."""

import asyncio

from starlette.websockets import WebSocket

from lawspeaker.web import live
from lawspeaker.web.server import taking_turns
from tests.stored_games import Party


class Peer:
    """Sends nothing, and reads its first message only."""

    def __init__(self, party):
        scope = {"type": "websocket", "headers": [], "query_string": b"", "path_params": {"name": party.game.name}}
        self.socket = WebSocket(scope, self.receive, self.send)
        self.has_connected, self.closing_code, self.was_greeted = False, None, asyncio.Event()

    async def receive(self):
        if self.has_connected:
            await asyncio.Future()
        self.has_connected = True
        return {"type": "websocket.connect"}

    async def send(self, message):
        self.closing_code = message.get("code")
        if message["type"] == "websocket.send":
            if self.was_greeted.is_set():
                await asyncio.Future()
            self.was_greeted.set()


def run(scene):
    asyncio.run(asyncio.wait_for(scene(), 30))


def test_a_reader_that_falls_behind_is_told_to_connect_again(monkeypatch):
    monkeypatch.setattr(live, "MOST_UNREAD", 10)
    party = Party(is_public=True)
    board = live.Switchboard(party.hall)

    async def scene():
        peer = Peer(party)
        serving = asyncio.create_task(board.serve(peer.socket))
        await peer.was_greeted.wait()
        await asyncio.to_thread(lambda: [party.do("ann", "roll 1d6") for _ in range(8)])
        await serving
        assert (peer.closing_code, board.lookout.followers) == (live.TRY_AGAIN, set())

    run(scene)


def test_sockets_past_the_limit_are_turned_away(monkeypatch):
    monkeypatch.setattr(live, "MOST_FOR_ONE", 1)
    party, other = Party(is_public=True), Party(is_public=True)
    board = live.Switchboard(party.hall)

    async def scene():
        first, second, elsewhere = Peer(party), Peer(party), Peer(other)
        serving = [asyncio.create_task(board.serve(peer.socket)) for peer in (first, elsewhere)]
        await asyncio.gather(first.was_greeted.wait(), elsewhere.was_greeted.wait())
        await board.serve(second.socket)
        assert (second.closing_code, [task.done() for task in serving]) == (live.TRY_AGAIN, [False, False])

    run(scene)


def test_requests_for_a_stuck_game_take_only_a_few_of_the_sites_threads():
    entered = []

    async def site(scope, receive, send):
        entered.append(scope["path"])
        if "stuck" in scope["path"]:
            await asyncio.Future()

    async def receive():
        return {"type": "http.request", "body": b""}

    async def scene():
        app, paths = taking_turns(site), ["/g/stuck/", "/api/games/stuck/status"] * 20
        waiting = [asyncio.create_task(app({"path": path}, receive, None)) for path in paths]
        await asyncio.create_task(app({"path": "/g/other/"}, receive, None))
        assert (len(waiting), entered) == (40, [*paths[:4], "/g/other/"])

    run(scene)
