"""Previews of a stored game's proposals. They run in other processes, and what they find goes in the database."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor, wait
from typing import Any

import msgspec
from django.db import IntegrityError, connection, transaction

from lawspeaker.engine import Malformed, Refusal
from lawspeaker.procedure.changes import Change
from lawspeaker.service.admission import Unknown
from lawspeaker.service.hall import Hall, log
from lawspeaker.service.rates import Rate, TooOften
from lawspeaker.simulation.previews import workers
from lawspeaker.simulation.previews.case import Case, case_of
from lawspeaker.simulation.previews.findings import Preview
from lawspeaker.simulation.previews.glance import glance
from lawspeaker.simulation.previews.statistics import FEWEST_PAIRS
from lawspeaker.storage.models import StoredGame, StoredPreview

Subject = int | Sequence[Change]  # a proposal's number, or a draft

DRAFT = "draft"
MOST_PAIRS = 400
MOST_AT_ONCE = 24  # in one server process
GLANCING_WORKERS = 2
GLANCING_NICENESS = 5  # behind the server, and ahead of bots' games
PATIENCE = 0.1  # seconds for which an answer waits for the verdict, while it holds one of the server's threads
SILENT_FOR = 30  # seconds, after which a preview's server is taken to have stopped
KEPT_FOR = 14 * 86_400  # seconds
PREVIEWS = Rate("previews", 120, minutes=10)
BOT_GAMES = Rate("bots' games", 15, minutes=10)


def take_case(hall: Hall, game: StoredGame, viewer: str | None, subject: Subject) -> Case:
    """The only moment at which a preview holds the real game."""
    with hall.reading(game) as admin:
        return case_of(admin, viewer, subject)


def ask(
    hall: Hall, game: StoredGame, viewer: str | None, subject: Subject, *, asker: object, pairs: int | None = None
) -> dict[str, Any]:
    """Start a preview, unless this viewer has one of the same position, and say how it stands.

    The limits on rate count against `asker`: an account, or a stranger's network.
    """
    pairs = FEWEST_PAIRS if pairs is None else pairs
    if not 0 <= pairs <= MOST_PAIRS:
        raise Malformed(f"A preview plays from 0 to {MOST_PAIRS} pairs of games.")
    case, name = take_case(hall, game, viewer, subject), str(subject) if isinstance(subject, int) else DRAFT
    mine, key = game.previews.filter(viewer=viewer or "", subject=name), case.key()
    kept = mine.first()
    if kept and kept.key == key and kept.pairs >= pairs and not _failure(kept):
        return _standing(kept)
    if workshop.is_full:
        raise Refusal("The server is busy with other previews. Try again in a minute.")
    PREVIEWS.spend(asker)
    try:
        with transaction.atomic():
            StoredPreview.objects.filter(heard_from__lt=time.time() - KEPT_FOR).delete()
            if kept:
                kept.delete()  # which calls it off, wherever it runs
            row = game.previews.create(viewer=viewer or "", subject=name, key=key, pairs=pairs, heard_from=time.time())
    except IntegrityError:
        pass  # another request has just started it
    else:
        workshop.start(row, case, asker).wait(PATIENCE)
    return follow(game, viewer, name)


def follow(game: StoredGame, viewer: str | None, subject: str) -> dict[str, Any]:
    """How a viewer's latest preview of a proposal, or of their draft, stands. The game itself is not opened."""
    row = game.previews.filter(viewer=viewer or "", subject=subject).first()
    if row is None:
        raise Unknown("No such preview has been asked for.")
    if failure := _failure(row):
        raise Refusal(failure)
    return _standing(row)


def _standing(row: StoredPreview) -> dict[str, Any]:
    """A `findings.Preview` as plain data. Until the verdict is in, that is None."""
    return (row.findings or {"verdict": None, "is_finished": False}) | {"pairs_played": row.pairs_played}


def _failure(row: StoredPreview) -> str:
    is_silent = not _standing(row)["is_finished"] and time.time() - row.heard_from > SILENT_FOR
    return row.failure or ("The server stopped before this preview was done. Ask for it again." if is_silent else "")


class Workshop:
    """This process's workers. Verdicts have their own, so that none waits behind bots' games."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pools: tuple[ProcessPoolExecutor, ProcessPoolExecutor] | None = None
        self._threads: list[threading.Thread] = []

    def __enter__(self) -> None:
        self._open()[0].submit(workers.warm_up)

    def __exit__(self, *_: object) -> None:
        self._close(self._pools)

    @property
    def is_full(self) -> bool:
        return sum(thread.is_alive() for thread in self._threads) >= MOST_AT_ONCE

    def start(self, row: StoredPreview, case: Case, asker: object) -> threading.Event:
        """The event is set once there is a verdict, or a failure."""
        has_news = threading.Event()
        thread = threading.Thread(
            target=self._see_through, args=(row, case, asker, has_news), name="preview", daemon=True
        )
        with self._lock:
            thread.start()
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        return has_news

    def _open(self) -> tuple[ProcessPoolExecutor, ProcessPoolExecutor]:
        with self._lock:
            self._pools = self._pools or (
                workers.pool(GLANCING_WORKERS, GLANCING_NICENESS),
                workers.pool(workers.usual_workers()),
            )
            return self._pools

    def _close(self, pools: tuple[ProcessPoolExecutor, ProcessPoolExecutor] | None) -> None:
        with self._lock:
            if self._pools is pools:
                self._pools = None
        for pool in pools or ():
            pool.shutdown(wait=False, cancel_futures=True)

    def _see_through(self, row: StoredPreview, case: Case, asker: object, has_news: threading.Event) -> None:
        glancing, playing = pools = self._open()
        is_wanted, reported = True, time.time()

        def report(**news: Any) -> bool:
            nonlocal is_wanted, reported
            reported = time.time()
            is_wanted = bool(StoredPreview.objects.filter(pk=row.pk).update(heard_from=reported, **news))
            return is_wanted

        def go_on(played: int) -> bool:
            return is_wanted if time.time() - reported < 0.5 else report(pairs_played=played)

        def publish(preview: Preview) -> None:
            report(findings=msgspec.to_builtins(preview), pairs_played=preview.pairs_played)
            has_news.set()

        try:
            verdict = glancing.submit(glance, case, row.pairs)
            while not wait([verdict], timeout=1).done:
                if not report():
                    verdict.cancel()
                    return
            preview = verdict.result()
            try:
                if preview.pairs_wanted:
                    BOT_GAMES.spend(asker)
            except TooOften as refusal:
                preview.pairs_wanted, preview.is_finished = 0, True
                preview.notes.append(refusal.reason)
                report(pairs=0)
            publish(preview)
            if is_wanted and not preview.is_finished:
                publish(workers.play_games(playing, workers.usual_workers(), case, preview, go_on))
        except Refusal as refusal:
            report(failure=f"It cannot be tried. {refusal.reason}")
        except Exception as error:
            if isinstance(error, BrokenExecutor):
                self._close(pools)
            if self._pools is pools or not isinstance(error, CancelledError | RuntimeError):
                log.exception("A preview failed")
            report(failure="The preview broke down, which says nothing about the proposal. Ask for it again.")
        finally:
            has_news.set()
            connection.close()


workshop = Workshop()
