"""Whom a limit on rate counts against, and how fast one account may send to the API, the socket and forms."""

import threading
import time
from ipaddress import IPv6Address, ip_address, ip_network

from django.http import HttpRequest

from lawspeaker.service.rates import TooOften

A_SECOND = 300
AT_ONCE = 600

_lock = threading.Lock()
_paid_until: dict[int | None, float] = {}


def spend(account_id: int | None) -> None:
    """Counted in memory, so as to cost a move nothing. All who are not signed in share one allowance."""
    with _lock:
        now = time.monotonic()
        until = max(_paid_until.get(account_id, now), now) + 1 / A_SECOND
        if until - now > AT_ONCE / A_SECOND:
            raise TooOften(f"One account may send {A_SECOND} requests a second. Nothing has changed; slow down.", 1)
        _paid_until[account_id] = until


def network_of(request: HttpRequest) -> str:
    """One subscriber has one IPv4 address, or a whole /64 of IPv6."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
