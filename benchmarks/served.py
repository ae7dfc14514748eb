"""Moves a second in the reference game, served and stored, beside boardgame.io's server.

A move is sent over a WebSocket by a signed-in player, and counts once all four players' sockets have their own view of
it. Each game has one move in flight. One client drives both servers. `make bench` installs the peer and runs this
beside a PostgreSQL cluster. Without those, only our own figures on SQLite are given.
"""

import argparse
import asyncio
import json
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import httpx
import uvloop
from serving import HERE, POSTGRES, Server, new_postgres_database, new_site, reference_games, running
from websockets.asyncio.client import ClientConnection, connect

SIZES = {"moves_per_second": 0, "moves_per_second_with_2000_units": 2000}
WARM_UP = 1.0  # seconds


class Speed(NamedTuple):
    moves_per_second: float
    cpu_per_move: float  # the server's, in microseconds, and not its database's if that is another process


class OurSeat:
    socket: ClientConnection

    def __init__(self, game: str, token: str) -> None:
        self.game, self.token = game, token

    async def sit(self, url: str) -> None:
        self.socket = await _connect(f"{url}/api/games/{self.game}/live", {"Authorization": f"Bearer {self.token}"})
        await self.socket.recv()

    def move(self, number: int) -> str:
        return f'{{"key": "move-{number}", "command": "attack {number % 40 + 1} from {number % 40}"}}'

    async def see(self) -> None:
        while b'"changes"' not in (message := await self.socket.recv(decode=False)):
            assert b'"refusal":null' in message, message


class TheirSeat:
    """It speaks Socket.IO, as boardgame.io's own client does."""

    socket: ClientConnection

    def __init__(self, match: str, player: str, credentials: str) -> None:
        self.match, self.player, self.credentials = match, player, credentials

    async def sit(self, url: str) -> None:
        self.socket = await _connect(f"{url}/socket.io/?EIO=4&transport=websocket", {})
        await self.socket.recv()
        await self.socket.send("40/reference,")
        await self.socket.recv()
        await self.socket.send("42/reference," + json.dumps(["sync", self.match, self.player, self.credentials, 4]))
        await self._until(b'42/reference,["sync"')

    def move(self, number: int) -> str:
        arguments = [number % 40, number % 40 + 1]
        payload = {"type": "attack", "args": arguments, "playerID": self.player, "credentials": self.credentials}
        action = {"type": "MAKE_MOVE", "payload": payload}
        return "42/reference," + json.dumps(["update", action, number, self.match, self.player])

    async def see(self) -> None:
        await self._until(b'42/reference,["update"', b'42/reference,["patch"')

    async def _until(self, *starts: bytes) -> None:
        while not (message := await self.socket.recv(decode=False)).startswith(starts):
            if message == b"2":
                await self.socket.send("3")


Tables = list[list[Any]]


async def _connect(url: str, headers: dict[str, str]) -> ClientConnection:
    address = url.replace("http", "ws", 1)
    return await connect(address, additional_headers=headers, max_size=None, compression=None, proxy=None)


@contextmanager
def ours(games: int, idle_units: int, *, postgres: bool = False) -> Iterator[tuple[Server, Tables]]:
    with new_site(postgres=postgres) as site:
        stored = site.inside(reference_games, games, idle_units)
        with site.serving() as server:
            yield server, [[OurSeat(game, token) for token in tokens] for game, tokens in stored.items()]


@contextmanager
def theirs(games: int, idle_units: int, *, postgres: bool, updates: str) -> Iterator[tuple[Server, Tables]]:
    with tempfile.TemporaryDirectory() as folder:
        store = new_postgres_database() if postgres else folder
        with (
            running(["node", "boardgame_io_server.js", str(idle_units), updates, store], cwd=HERE / "peers") as server,
            httpx.Client(base_url=f"{server.url}/games/reference", timeout=60, trust_env=False) as lobby,
        ):

            def join(match: str, player: str) -> TheirSeat:
                joined = lobby.post(f"/{match}/join", json={"playerID": player, "playerName": player}).json()
                return TheirSeat(match, player, joined["playerCredentials"])

            matches = [lobby.post("/create", json={"numPlayers": 4}).json()["matchID"] for _ in range(games)]
            yield server, [[join(match, player) for player in "0123"] for match in matches]


async def measure(server: Server, tables: Tables, seconds: float) -> Speed:
    moves = 0

    async def play(seats: list[Any]) -> None:
        nonlocal moves
        for number in range(10**9):
            mover = seats[number % 4]
            await mover.socket.send(mover.move(number))
            for seat in seats:
                await seat.see()
            moves += 1

    for seats in tables:
        for seat in seats:
            await seat.sit(server.url)
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(play(seats)) for seats in tables]
        await asyncio.sleep(WARM_UP)
        moves, start, cpu = 0, time.perf_counter(), server.cpu_seconds()
        await asyncio.sleep(seconds)
        speed = Speed(moves / (time.perf_counter() - start), (server.cpu_seconds() - cpu) / moves * 1e6)
        for task in playing:
            task.cancel()
    return speed


def contenders(alone: bool) -> dict[tuple[str, str], Callable[[int, int], Any]]:
    """By store, and by setting where there are several. A store's figure is that of its best setting."""
    found: dict[tuple[str, str], Callable[[int, int], Any]] = {("lawspeaker", ""): ours}
    if POSTGRES:
        found["lawspeaker_postgres", ""] = partial(ours, postgres=True)
    if not alone and shutil.which("node") and (HERE / "peers" / "node_modules" / "bgio-postgres").is_dir():
        for updates in ("patches", "states"):
            found["boardgame_io_flatfile", updates] = partial(theirs, postgres=False, updates=updates)
            if POSTGRES:
                found["boardgame_io_postgres", updates] = partial(theirs, postgres=True, updates=updates)
    return found


def compare(games: int, rounds: int, seconds: float, *, alone: bool) -> dict[str, Any]:
    """Our figures on SQLite, and the others' by store."""
    # Rounds take turns, so that a busy spell on the machine falls on both sides.
    speeds: dict[tuple[str, str, str], list[Speed]] = {}
    for _ in range(rounds):
        for size, units in SIZES.items():
            for (store, setting), start in contenders(alone).items():
                with start(games, units) as (server, tables):
                    speed = uvloop.run(measure(server, tables, seconds))
                speeds.setdefault((store, size, setting), []).append(speed)
    figures: dict[str, dict[str, Any]] = {}
    for (store, size, _), measured in speeds.items():
        rate, cpu = (median(each) for each in zip(*measured, strict=True))
        if rate > figures.setdefault(store, {}).get(size, 0):
            cost = size.replace("moves_per_second", "cpu_microseconds_a_move")
            figures[store] |= {size: round(rate), cost: round(cpu) if cpu > 0 else None}
    return figures.pop("lawspeaker") | figures


def best_peer(figures: dict[str, Any], size: str) -> float | None:
    return max((figures[store][size] for store in figures if store.startswith("boardgame")), default=None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--alone", action="store_true", help="leave the peer out")
    parser.add_argument("--games", type=int, default=25)
    parser.add_argument("--rounds", type=int, default=3, help="the figures are medians of this many rounds")
    parser.add_argument("--seconds", type=float, default=2.0, help="for each measurement")
    options = parser.parse_args()
    figures = compare(options.games, options.rounds, options.seconds, alone=options.alone)
    ratios = {size: round(figures[size] / peer, 2) for size in SIZES if (peer := best_peer(figures, size))} or None
    if options.json:
        print(json.dumps({**figures, "ratio": ratios}, indent=2))
        return
    for size, units in SIZES.items():
        others = "".join(f"; {store} {each[size]:,}" for store, each in figures.items() if isinstance(each, dict))
        print(f"{units:>5} idle units: {figures[size]:,} moves/s{others}{f'; ratio {ratios[size]}' if ratios else ''}")


if __name__ == "__main__":
    main()
