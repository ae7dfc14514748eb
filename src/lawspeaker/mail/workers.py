"""The parts of a server that see to mail and channels. Each has a thread, so that none waits on another's server."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import close_old_connections, connection

from lawspeaker.mail import channels, configuration, notices, outbox
from lawspeaker.service.hall import Hall, log

EVERY = 1.0  # seconds
LONGEST_PAUSE = 300  # seconds, for a job that keeps failing


@contextmanager
def working(hall: Hall) -> Iterator[None]:
    jobs: dict[str, tuple[Callable[[], None], float]] = {"post to channels": (channels.post_due, EVERY)}
    if smtp := configuration.smtp():
        jobs["write notices"] = (partial(notices.write_due, hall), EVERY)
        jobs["send mail"] = (partial(outbox.send_due, smtp), EVERY)
    if mailbox := configuration.imap():
        from lawspeaker.mail import imap

        jobs["collect mail"] = (partial(imap.collect, hall, mailbox), configuration.imap_seconds())
    stopping = threading.Event()
    threads = [threading.Thread(None, _repeat, name, (name, *job, stopping), daemon=True) for name, job in jobs.items()]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join(1)  # one that is stuck on a server can be left: its work is in the database


def _repeat(name: str, job: Callable[[], None], every: float, stopping: threading.Event) -> None:
    pause = min(every, EVERY)
    while not stopping.wait(pause):
        try:
            job()
            pause = every
        except Exception as error:
            pause = max(every, min(pause * 2, LONGEST_PAUSE))
            is_outside = isinstance(error, OSError)
            why = error if is_outside else type(error).__name__
            log.error("Could not %s (%s). Trying again in %d s.", name, why, pause, exc_info=not is_outside)
            close_old_connections()
    connection.close()
