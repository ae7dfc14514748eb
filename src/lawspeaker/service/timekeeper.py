"""Wakes each game when its next deadline falls, with no help from any visitor."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from math import inf

from django.db import close_old_connections

from lawspeaker.service import importing, uptime
from lawspeaker.service.hall import Hall, log
from lawspeaker.storage.models import StoredGame

LOOK_EVERY = 0.5  # seconds
RETRY_AFTER = 30  # seconds, for a game that could not be woken
HEAVY = 1.0  # seconds that one waking takes


class Timekeeper:
    def __init__(self, hall: Hall, public_url: str) -> None:
        self._hall = hall
        self._public_url = public_url
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_time, name="timekeeper", daemon=True)
        # Several wakers, so that one slow game does not hold up the others' deadlines.
        self._wakers = ThreadPoolExecutor(4, "waker")
        # Games that take long and are soon due again, such as those of bots alone, share one between them.
        self._heavy_waker = ThreadPoolExecutor(1, "heavy-waker")
        self._heavy: set[int] = set()
        self._waking: dict[int, Future[None]] = {}

    def __enter__(self) -> None:
        self._hall.pulse = uptime.beat(self._public_url)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        self._heavy_waker.shutdown(wait=False, cancel_futures=True)
        self._wakers.shutdown(cancel_futures=True)
        self._heavy_waker.shutdown()

    def _keep_time(self) -> None:
        last_beat = time.time()
        while not self._stopping.wait(LOOK_EVERY):
            try:
                if abs(time.time() - last_beat) >= uptime.BEAT_EVERY:
                    self._hall.pulse = uptime.beat(self._public_url)
                    last_beat = time.time()
                    importing.discard_abandoned()
                self._waking = {pk: waking for pk, waking in self._waking.items() if not waking.done()}
                for game in StoredGame.objects.filter(next_due__lte=time.time()).order_by("next_due"):
                    if game.pk not in self._waking:
                        wakers = self._heavy_waker if game.pk in self._heavy else self._wakers
                        self._waking[game.pk] = wakers.submit(self._wake, game)
            except Exception:
                log.exception("The timekeeper could not read the database")
                close_old_connections()

    def _wake(self, game: StoredGame) -> None:
        start = time.monotonic()
        try:
            self._hall.change(game, lambda admin: None)
            is_heavy = time.monotonic() - start > HEAVY and (game.next_due or inf) < time.time() + HEAVY
            (self._heavy.add if is_heavy else self._heavy.discard)(game.pk)
        except Exception:
            log.exception("The game %s could not be woken", game.name)
            close_old_connections()
            StoredGame.objects.filter(pk=game.pk).update(next_due=time.time() + RETRY_AFTER)
