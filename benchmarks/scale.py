"""Whether a very old game feels new, and what a server with many games costs while nobody moves. For Linux."""

import argparse
import asyncio
import json
import re
import time
import uuid
from pathlib import Path
from statistics import median

import uvloop
from reference_game import PLAYERS, Attack
from served import OurSeat
from serving import Server, new_site, reference_games, seat_players

from lawspeaker.engine.commands import MOST_COMMANDS


def two_games(entries: int) -> dict[str, list[str]]:
    """A new game and an old one."""
    from lawspeaker.service.hall import Hall, find

    games, hall = reference_games(2, 0), Hall()
    old = find(list(games)[1])
    while old.head < entries:
        hall.change(old, lambda admin: [admin.act(Attack(PLAYERS[at % 4], at, at + 1)) for at in range(40)])
    return games


async def moves(server: Server, games: dict[str, list[str]], count: int) -> list[float]:
    """Median milliseconds for a served move in each game. The games take turns."""
    tables = [[OurSeat(game, token) for token in tokens] for game, tokens in games.items()]
    times: list[list[float]] = [[] for _ in tables]
    for seat in (seat for seats in tables for seat in seats):
        await seat.sit(server.url)
    for number in range(count):
        for seats, taken in zip(tables, times, strict=True):
            start, mover = time.perf_counter(), seats[number % 4]
            await mover.socket.send(mover.move(number))
            for seat in seats:
                await seat.see()
            taken.append((time.perf_counter() - start) * 1000)
    return [median(taken) for taken in times]


def busy_game() -> OurSeat:
    from lawspeaker.service import founding
    from lawspeaker.service.hall import Hall

    hall = Hall()
    game = founding.found(hall, "busy", "nomic", ["ann", "bob"])
    return OurSeat(game.name, *seat_players(hall, game, ["ann"]))


async def moves_beside(neighbour: OurSeat, server: Server, games: dict[str, list[str]]) -> list[float]:
    """While a player of another game sends the longest submissions that there can be, without a pause."""

    async def keep_busy() -> None:
        while True:
            await neighbour.socket.send(json.dumps({"command": "roll 1d6\n" * MOST_COMMANDS}))
            while "answer" not in (message := json.loads(await neighbour.socket.recv())):
                pass
            assert message["answer"]["refusal"] is None

    await neighbour.sit(server.url)
    async with asyncio.TaskGroup() as group:
        busy = group.create_task(keep_busy())
        times = await moves(server, games, 60)
        busy.cancel()
    return times


def waiting_games(count: int, followed: int) -> dict[str, list[str]]:
    """Games of CastleNomic that wait for orders, with a token for each of the first few."""
    from lawspeaker.service import founding
    from lawspeaker.service.hall import Hall

    hall, games = Hall(), {}
    for number in range(count):
        game = founding.found(hall, uuid.uuid4().hex, "castle", ["ann", "bob"], preset="full", seed=number)
        hall.change(game, lambda admin: (admin.submit("ann", "castle 1,1"), admin.submit("bob", "castle 5,5")))
        assert game.next_due
        if number < followed:
            games[game.name] = seat_players(hall, game, ["ann"])
    return games


async def idle(server: Server, games: dict[str, list[str]], seconds: float) -> dict[str, float]:
    seats = [OurSeat(game, token) for game, (token,) in games.items()]
    for seat in seats:
        await seat.sit(server.url)
    await asyncio.sleep(2)
    family = [server, *descendants(server)]
    before = sum(process.cpu_seconds() for process in family)
    await asyncio.sleep(seconds)
    used = sum(process.cpu_seconds() for process in family) - before
    assert all(seat.socket.close_code is None for seat in seats)
    return {"idle_percent_of_a_core": 100 * used / seconds, "idle_megabytes": sum(map(megabytes, family))}


def descendants(process: Server) -> list[Server]:
    pids = [pid for each in Path(f"/proc/{process.pid}/task").glob("*/children") for pid in each.read_text().split()]
    children = [process._replace(pid=int(pid)) for pid in pids]
    return [each for child in children for each in (child, *descendants(child))]


def megabytes(process: Server) -> float:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) / 1024


def old_and_new(entries: int) -> dict[str, float]:
    with new_site() as site:
        games = site.inside(two_games, entries)
        with site.serving() as server:
            new, old = uvloop.run(moves(server, games, 1000))
    return {"move_in_new_game_ms": new, "move_in_old_game_ms": old, "old_to_new": old / new}


def beside_a_busy_game() -> dict[str, float]:
    with new_site() as site:
        games, neighbour = site.inside(reference_games, 1, 0), site.inside(busy_game)
        with site.serving() as server:
            return {"move_beside_a_busy_game_ms": uvloop.run(moves_beside(neighbour, server, games))[0]}


def many_games(count: int, sockets: int, seconds: float) -> dict[str, float]:
    with new_site() as site:
        games = site.inside(waiting_games, count, sockets)
        with site.serving() as server:
            return uvloop.run(idle(server, games, seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--entries", type=int, default=100_000, help="in the old game")
    parser.add_argument("--games", type=int, default=1000, help="stored, each with a timer")
    parser.add_argument("--sockets", type=int, default=500, help="each to a game of its own")
    parser.add_argument("--seconds", type=float, default=40, help="of idleness")
    options = parser.parse_args()

    figures = old_and_new(options.entries) | beside_a_busy_game()
    figures |= many_games(options.games, options.sockets, options.seconds)
    figures = {name: round(figure, 2) for name, figure in figures.items()}
    print(json.dumps(figures, indent=2) if options.json else "\n".join(f"{n}: {f}" for n, f in figures.items()))


if __name__ == "__main__":
    main()
