"""How fast one account may send to the API, the socket and forms, counted in memory so as to cost a move nothing."""

import threading
import time

from lawspeaker.service.rates import TooOften

A_SECOND = 300
AT_ONCE = 600

_lock = threading.Lock()
_paid_until: dict[int | None, float] = {}


def spend(account_id: int | None) -> None:
    """All who are not signed in share one allowance."""
    with _lock:
        now = time.monotonic()
        until = max(_paid_until.get(account_id, now), now) + 1 / A_SECOND
        if until - now > AT_ONCE / A_SECOND:
            raise TooOften(f"One account may send {A_SECOND} requests a second. Nothing has changed; slow down.", 1)
        _paid_until[account_id] = until
