"""Lawspeaker: the Admin of a game of Nomic."""

import atexit
import gc


def collect_seldom() -> None:
    """For a process of our own. Importing and playing leave little for the collector to find, then or at the end."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
