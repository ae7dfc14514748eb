"""Many games among bots, summed up."""

import os
import shlex
import time
import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from secrets import token_hex
from typing import get_args

from msgspec import UNSET, Struct, UnsetType, field

from lawspeaker.engine import Event, Fault, Malformed, core
from lawspeaker.engine.compiling import Observer
from lawspeaker.engine.errors import short_id
from lawspeaker.games import load
from lawspeaker.simulation.chaos.running import play_in_chaos
from lawspeaker.simulation.coverage import Coverage, can_fire
from lawspeaker.simulation.own_bots import BotFile, with_own_bots
from lawspeaker.simulation.playing import play_on, seat_bots
from lawspeaker.simulation.workers import on_a_cluster, on_this_machine

USUAL_PLAYERS = 4
MOST_GAMES = 100_000
MOST_WORKERS = 256
MOST_REPORTS = 10
THOROUGH_GAMES = 20  # the first of a chaos batch, which are checked after every move
ENDINGS = (*get_args(core.Outcome), "limit")


class Summary(Struct):
    game: str
    preset: str | None  # None where each chaos game draws its own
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
    never_enacted: list[str] | UnsetType = UNSET  # these two are for chaos
    never_repealed: list[str] | UnsetType = UNSET


class Table(Struct):
    """What every game of a batch has in common."""

    game: str
    preset: str | None
    players: int
    chaos: bool
    bots: list[BotFile]
    batch: str = field(default_factory=token_hex)

    def command(self, seed: int) -> str:
        """The command that plays one of its games again."""
        words = ["lawspeaker", "simulate", self.game, *(["--chaos"] if self.chaos else [])]
        words += ["--preset", self.preset] if self.preset else []
        words += [word for file in self.bots for word in ("--bot", file.path)]
        return shlex.join([*words, "--players", str(self.players), "--games", "1", "--seed", str(seed)])


class Result(Struct):
    """What is kept of one game."""

    seed: int
    ending: str
    winning_seats: list[int]
    orders: int
    faults: list[str]
    could_fire: set[str]
    fired: set[str]
    enacted: set[str]
    repealed: set[str]


def simulate(
    game: str,
    *,
    preset: str | None = None,
    players: int | None = None,
    games: int = 100,
    seed: int = 1,
    workers: int | None = None,
    chaos: bool = False,
    bots: Sequence[Path] = (),
    cluster: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Summary:
    """Play a batch, with `bots` in the first seats. After each game, `progress` is told how many are done."""
    started = time.perf_counter()
    catalogue = load(game)
    preset, seats = None if chaos and not preset else catalogue.preset_name(preset), catalogue.players
    if catalogue.bot is None:
        raise Malformed(f"{catalogue.title} has no bot to play it.")
    players = min(max(USUAL_PLAYERS, seats[0]), seats[-1]) if players is None else players
    workers = min(os.cpu_count() or 1, MOST_WORKERS) if workers is None else workers
    _check("players", players, seats[0], seats[-1])
    _check("games", games, 1, MOST_GAMES)
    _check("workers", workers, 1, MOST_WORKERS)
    _check("bot files", len(bots), 0, players)

    table = Table(catalogue.id, preset, players, chaos, [BotFile.read(path) for path in bots])
    play, jobs = partial(play_one, table), list(enumerate(_seeds(seed, games)))
    results = on_a_cluster(play, jobs, cluster) if cluster else on_this_machine(play, jobs, min(workers, games))
    summary = Summary(catalogue.id, preset, players, seed, 0, 0, dict.fromkeys(ENDINGS, 0), [0] * players, 0, 0, [], [])
    could_fire = {rule.id for rule in catalogue.rules if chaos and can_fire(rule)}
    fired: set[str] = set()
    unenacted, unrepealed = set(catalogue.by_id), set(catalogue.by_id)
    reports: dict[str, str] = {}
    for result in results:
        summary.games += 1
        summary.endings[result.ending] += 1
        summary.orders += result.orders
        summary.faults += len(result.faults)
        for seat in result.winning_seats:
            summary.wins_by_seat[seat] += 1
        for fault in result.faults:
            reports.setdefault(fault, f"{fault}\nTo see it again: {table.command(result.seed)}")
        could_fire |= result.could_fire
        fired |= result.fired
        unenacted -= result.enacted
        unrepealed -= result.repealed
        if progress:
            progress(summary.games)
    summary.never_fired = sorted(map(short_id, could_fire - fired))
    if chaos:
        summary.never_enacted = sorted(map(short_id, unenacted))
        summary.never_repealed = sorted(map(short_id, unrepealed))
    summary.fault_reports = list(reports.values())[:MOST_REPORTS]
    summary.seconds = round(time.perf_counter() - started, 3)
    return summary


def play_one(table: Table, job: tuple[int, int]) -> Result:
    """The job is the game's place in its batch, and its seed."""
    (place, seed), catalogue, (coverage, observer) = job, load(table.game), _watching(table.batch)
    preset = table.preset or Random(f"preset {seed}").choice(list(catalogue.presets))
    admin = seat_bots(catalogue, preset, table.players, seed, observer)
    assert admin.bot
    bot = admin.bot = with_own_bots(admin.bot, admin.game.players, table.bots)
    thorough = place < THOROUGH_GAMES
    seats, rules = admin.game.players, admin.game.rules
    orders, announced = 0, []
    for entries in play_in_chaos(admin, bot, seed, coverage, thorough=thorough) if table.chaos else play_on(admin):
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
        coverage.enacted,
        coverage.repealed,
    )


@lru_cache(maxsize=1)
def _watching(batch: str) -> tuple[Coverage, Observer]:
    """One for all of a batch's games in a process, so that they share their laws."""
    coverage = Coverage()
    return coverage, Observer(coverage.watch)


def _check(what: str, number: int, least: int, most: int) -> None:
    if type(number) is not int or not least <= number <= most:
        raise Malformed(f"The number of {what} must be from {least} to {most:,}, not {number}.")


def _seeds(seed: int, games: int) -> list[int]:
    """The first game takes the batch's own seed, so that any game can be played again as a batch of one."""
    chance = Random(f"batch {seed}")
    return [seed, *(chance.getrandbits(48) for _ in range(games - 1))]


def _single_orders(command: Event) -> int:
    return len(getattr(command, command.__struct_fields__[-1])) if command.declared.gathers else 1


def _described(fault: Fault) -> str:
    cause = fault.__cause__
    if cause is None:
        return fault.reason
    frames = traceback.extract_tb(cause.__traceback__)[-2:]
    places = (f"  in {frame.name} ({Path(frame.filename).name}, line {frame.lineno})" for frame in frames)
    return "\n".join([fault.reason, f"  {type(cause).__name__}: {cause}", *places])
