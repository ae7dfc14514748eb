"""Sharing games out among processes or machines. Results always come in the order of their games."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from lawspeaker.engine import Malformed

J = TypeVar("J")
R = TypeVar("R")

SECONDS_TO_CONNECT = 10


def on_this_machine(play: Callable[[J], R], jobs: Sequence[J], workers: int) -> Iterator[R]:
    if workers == 1:
        yield from map(play, jobs)
        return
    with ProcessPoolExecutor(workers) as pool:
        yield from pool.map(play, jobs)


def on_a_cluster(play: Callable[[J], R], jobs: Sequence[J], address: str) -> Iterator[R]:
    try:
        from distributed import Client
    except ImportError:
        raise Malformed("A cluster needs Dask. Install it with: pip install 'lawspeaker[cluster]'") from None
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Malformed(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=SECONDS_TO_CONNECT)
        except TimeoutError:
            raise Malformed(f"The cluster at {address} has no workers.") from None
        for future in client.map(play, jobs, pure=False):
            yield future.result()
