"""Many games among bots, summed up."""

import os
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import get_args

from msgspec import Struct

from lawspeaker.engine import Event, Fault, Malformed, core
from lawspeaker.engine.errors import short_id
from lawspeaker.games import load
from lawspeaker.simulation.coverage import Coverage, can_fire
from lawspeaker.simulation.playing import play_on, seat_bots

USUAL_PLAYERS = 4
MOST_GAMES = 100_000
MOST_WORKERS = 256
MOST_REPORTS = 10
ENDINGS = (*get_args(core.Outcome), "limit")


class Summary(Struct):
    game: str
    preset: str
    players: int
    seed: int
    games: int
    faults: int
    endings: dict[str, int]
    wins_by_seat: list[int]
    orders: int
    seconds: float
    never_fired: list[str]
    fault_reports: list[str]


class Result(Struct):
    """What is kept of one game."""

    seed: int
    ending: str
    winning_seats: list[int]
    orders: int
    faults: list[str]
    could_fire: set[str]
    fired: set[str]


def simulate(
    game: str,
    *,
    preset: str | None = None,
    players: int | None = None,
    games: int = 100,
    seed: int = 1,
    workers: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Summary:
    """Play a batch. After each game, `progress` is told how many are done."""
    started = time.perf_counter()
    catalogue = load(game)
    preset, seats = catalogue.preset_name(preset), catalogue.players
    if catalogue.bot is None:
        raise Malformed(f"{catalogue.title} has no bot to play it.")
    players = min(max(USUAL_PLAYERS, seats[0]), seats[-1]) if players is None else players
    workers = min(os.cpu_count() or 1, MOST_WORKERS) if workers is None else workers
    _check("players", players, seats[0], seats[-1])
    _check("games", games, 1, MOST_GAMES)
    _check("workers", workers, 1, MOST_WORKERS)

    summary = Summary(catalogue.id, preset, players, seed, 0, 0, dict.fromkeys(ENDINGS, 0), [0] * players, 0, 0, [], [])
    could_fire: set[str] = set()
    fired: set[str] = set()
    reports: dict[str, str] = {}
    for result in _results(partial(play_one, game, preset, players), _seeds(seed, games), min(workers, games)):
        summary.games += 1
        summary.endings[result.ending] += 1
        summary.orders += result.orders
        summary.faults += len(result.faults)
        for seat in result.winning_seats:
            summary.wins_by_seat[seat] += 1
        for fault in result.faults:
            again = f"simulate {catalogue.id} --preset {preset} --players {players} --games 1 --seed {result.seed}"
            reports.setdefault(fault, f"{fault}\nTo see it again: lawspeaker {again}")
        could_fire |= result.could_fire
        fired |= result.fired
        if progress:
            progress(summary.games)
    summary.never_fired = sorted(map(short_id, could_fire - fired))
    summary.fault_reports = list(reports.values())[:MOST_REPORTS]
    summary.seconds = round(time.perf_counter() - started, 3)
    return summary


def play_one(game: str, preset: str, players: int, seed: int) -> Result:
    coverage = Coverage()
    admin = seat_bots(load(game), preset, players, seed, coverage.watch)
    seats, rules = admin.game.players, admin.game.rules
    orders, announced = 0, []
    for entries in play_on(admin):
        coverage.read(admin.game.law, entries)
        for entry in entries:
            if entry.cause == "command":
                orders += sum(map(_single_orders, entry.commands))
            elif not entry.commands:
                announced += [h.event.reason for h in entry.happenings if isinstance(h.event, core.Faulted)]
    # A timer that a rule refuses is announced as a fault, though no code raised.
    raised = {fault.reason for fault in admin.faults}
    faults = [*map(_described, admin.faults), *(reason for reason in announced if reason not in raised)]
    outcome = admin.game[core.OUTCOME]
    winners = admin.game[core.WINNERS] if outcome in ("won", "paradox") else ()
    return Result(
        seed,
        outcome or "limit",
        [seat for seat, player in enumerate(seats) if player in winners],
        orders,
        list(dict.fromkeys(faults)),
        {standing.rule.id for standing in (*rules, *admin.game.rules) if can_fire(standing.rule)},
        coverage.fired,
    )


def _check(what: str, number: int, least: int, most: int) -> None:
    if type(number) is not int or not least <= number <= most:
        raise Malformed(f"The number of {what} must be from {least} to {most:,}, not {number}.")


def _seeds(seed: int, games: int) -> list[int]:
    """The first game takes the batch's own seed, so that any game can be played again as a batch of one."""
    chance = Random(f"batch {seed}")
    return [seed, *(chance.getrandbits(48) for _ in range(games - 1))]


def _results(play: Callable[[int], Result], seeds: list[int], workers: int) -> Iterator[Result]:
    """In the order of their seeds, however many processes play them."""
    if workers == 1:
        yield from map(play, seeds)
        return
    with ProcessPoolExecutor(workers) as pool:
        yield from pool.map(play, seeds)


def _single_orders(command: Event) -> int:
    return len(getattr(command, command.__struct_fields__[-1])) if command.declared.gathers else 1


def _described(fault: Fault) -> str:
    cause = fault.__cause__
    if cause is None:
        return fault.reason
    frames = traceback.extract_tb(cause.__traceback__)[-2:]
    places = (f"  in {frame.name} ({Path(frame.filename).name}, line {frame.lineno})" for frame in frames)
    return "\n".join([fault.reason, f"  {type(cause).__name__}: {cause}", *places])
