"""Lawspeaker: the Admin of a game of Nomic."""

import gc


def collect_seldom() -> None:
    """For a process of our own. Importing and playing leave little for the collector to find."""
    gc.freeze()
    gc.set_threshold(50_000, 3, 3)
