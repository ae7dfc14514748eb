"""Work on many games at once, with one query and one commit for all that arrives together.

One thread does it all while each step is quick. Whenever a step drags, another thread joins and takes over the rest, so
a slow game holds up only itself. A game has one job under way at a time, and so takes one thread at most.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from lawspeaker.engine import Refusal
from lawspeaker.service.hall import DATABASE_TROUBLES, Hall, Pending, Unavailable, log, unavailable
from lawspeaker.storage import journal, sql
from lawspeaker.storage.models import StoredGame

MOST_THREADS = 8
PATIENCE = 0.02  # seconds for which a step may hold up others, or a change wait to be committed


class Preparing(Protocol):
    def __call__(self, *, is_fresh: bool = False) -> Pending[Any]:
        """`is_fresh` says that the game's row and its copy in memory are up to date, and the job's key is unused."""


@dataclass(slots=True)
class Job:
    game: StoredGame  # which only the desk may refresh
    prepare: Preparing  # may be called again, if another process writes first
    done: Callable[[Any], None]  # gets the outcome or a `Refusal`, on one of the desk's threads
    seat: str = ""
    key: str = ""


class Desk:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._lock = threading.Lock()
        self._waiting: dict[int, deque[Job]] = {}  # behind each game's job that is under way
        self._unread: list[Job] = []
        self._steps: deque[Callable[[], None]] = deque()
        self._unstored: list[tuple[Job, Pending[Any]]] = []
        self._store_by = 0.0
        self._hands = self._steps_taken = 0
        self._threads = ThreadPoolExecutor(MOST_THREADS, "desk")
        self._busy = threading.Event()
        threading.Thread(target=self._oversee, name="desk-overseer", daemon=True).start()

    def hand_in(self, job: Job) -> None:
        with self._lock:
            if job.game.pk in self._waiting:
                self._waiting[job.game.pk].append(job)
                return
            self._waiting[job.game.pk] = deque()
            self._unread.append(job)
            if not self._hands:
                self._add_a_hand()
                self._busy.set()

    def _add_a_hand(self) -> None:
        self._hands += 1
        self._threads.submit(self._work)

    def _oversee(self) -> None:
        while self._busy.wait():
            taken = self._steps_taken
            time.sleep(PATIENCE)
            with self._lock:
                if not self._hands:
                    self._busy.clear()
                elif taken == self._steps_taken and self._has_work() and self._hands < MOST_THREADS:
                    self._add_a_hand()

    def _has_work(self) -> bool:
        return bool(self._steps or self._unread or self._unstored)

    def _work(self) -> None:
        while True:
            with self._lock:
                self._steps_taken += 1
                if self._unstored and (not (self._steps or self._unread) or time.monotonic() > self._store_by):
                    step: Callable[[], None] = partial(self._store, self._unstored)
                    self._unstored = []
                elif self._steps:
                    step = self._steps.popleft()
                elif self._unread:
                    step = partial(self._read, self._unread[: sql.MOST_ROWS])
                    del self._unread[: sql.MOST_ROWS]
                else:
                    self._hands -= 1
                    return
            step()

    def _read(self, jobs: list[Job]) -> None:
        try:
            refreshed = journal.refresh_unless_answered([(job.game, job.seat, job.key) for job in jobs])
        except Exception:  # each will read for itself, and be told what is wrong
            refreshed = set()
        self._steps.extend([partial(self._prepare, job, job.game.pk in refreshed) for job in jobs])

    def _prepare(self, job: Job, is_refreshed: bool) -> None:
        table = self._hall.table(job.game)
        table.lock.acquire()
        try:
            opened = table.journal
            pending = job.prepare(is_fresh=is_refreshed and opened is not None and opened.head == job.game.head)
        except Exception as error:
            table.lock.release()
            self._finish(job, _refusal(job, error))
            return
        with self._lock:
            if not self._unstored:
                self._store_by = time.monotonic() + PATIENCE
            self._unstored.append((job, pending))

    def _store(self, batch: list[tuple[Job, Pending[Any]]]) -> None:
        try:
            self._hall.store([pending for _, pending in batch])
        except DATABASE_TROUBLES as error:
            refusal = unavailable(error)
            for job, pending in batch:
                pending.table.lock.release()
                self._finish(job, refusal)
        except Exception:
            # One of them was overtaken, or cannot be stored. That is no reason to turn the others down.
            self._steps.extend(partial(self._store_alone, job, pending) for job, pending in batch)
        else:
            self._steps.extend(partial(self._settle, job, pending) for job, pending in batch)

    def _store_alone(self, job: Job, pending: Pending[Any]) -> None:
        try:
            self._hall.store([pending])
        except DATABASE_TROUBLES as error:
            outcome = unavailable(error)
            pending.table.lock.release()
        except Exception:
            pending.table.lock.release()
            outcome = _outcome(job, self._hall.carry_out, job.game, job.prepare)
        else:
            self._settle(job, pending)
            return
        self._finish(job, outcome)

    def _settle(self, job: Job, pending: Pending[Any]) -> None:
        outcome = _outcome(job, self._hall.settle, pending)
        pending.table.lock.release()
        self._finish(job, outcome)

    def _finish(self, job: Job, outcome: object) -> None:
        _outcome(job, job.done, outcome)
        with self._lock:
            if waiting := self._waiting[job.game.pk]:
                self._unread.append(waiting.popleft())
            else:
                del self._waiting[job.game.pk]


def _outcome(job: Job, step: Callable[..., Any], *arguments: object) -> Any:
    try:
        return step(*arguments)
    except Exception as error:
        return _refusal(job, error)


def _refusal(job: Job, error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, DATABASE_TROUBLES):
        return unavailable(error)
    log.error("Work on the game %s failed", job.game.name, exc_info=error)
    return Unavailable("The server failed at that. Nothing has changed.")
