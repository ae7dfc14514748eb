"""Processes of low priority that try proposals, so that no move waits for a preview."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait

import msgspec

from lawspeaker import collect_seldom, games, scripting
from lawspeaker.simulation.previews.case import Case
from lawspeaker.simulation.previews.findings import Preview
from lawspeaker.simulation.previews.pairs import Pair, play_pair, with_games
from lawspeaker.simulation.previews.running import OutOfTime

NICENESS = 15
SECONDS_PER_PAIR = 10  # of the wall clock, on average, after which the games are stopped
MOST_WORKERS = 16
ENOUGH_TROUBLE = 5  # pairs in which only the game with the proposal went wrong, after which the verdict is plain


def usual_workers() -> int:
    return min(os.cpu_count() or 1, MOST_WORKERS)


def pool(workers: int, niceness: int = NICENESS) -> ProcessPoolExecutor:
    """Spawned, as a forked worker would start with every open game's secrets in its memory."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _settle_in, (niceness,))


def _settle_in(niceness: int) -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_the_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(niceness)


def _leave_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def warm_up() -> None:
    from lawspeaker.scripting import compiler  # noqa: F401
    from lawspeaker.simulation.previews import glance  # noqa: F401

    for name in games.names():
        scripting.load_game(name)


def play_games(
    executor: Executor, workers: int, case: Case, preview: Preview, go_on: Callable[[int], bool] = lambda done: True
) -> Preview:
    """Finish a preview. `go_on` is told how many pairs are done, at least once a second, and may call it off.

    Few pairs are handed out at a time, so that previews which share the workers take turns.
    """
    case = msgspec.structs.replace(case, after=preview.after)
    deadline = time.monotonic() + SECONDS_PER_PAIR * max(preview.pairs_wanted, 100)
    seeds = deque(range(1, preview.pairs_wanted + 1))
    playing: deque[Future[Pair]] = deque()
    pairs: list[Pair] = []
    troubled = 0
    try:
        while (seeds or playing) and troubled < ENOUGH_TROUBLE and go_on(len(pairs)) and time.monotonic() < deadline:
            while seeds and len(playing) < 3 * workers:
                playing.append(executor.submit(play_pair, case, seeds.popleft()))
            if wait([playing[0]], timeout=1).done:
                pairs.append(pair := playing.popleft().result())
                troubled += bool(pair.after.trouble and not pair.before.trouble)
    except OutOfTime:
        pass
    finally:
        for future in playing:
            future.cancel()
    cut_short = len(pairs) < preview.pairs_wanted and troubled < ENOUGH_TROUBLE
    return executor.submit(with_games, preview, case, pairs, cut_short=cut_short).result()
