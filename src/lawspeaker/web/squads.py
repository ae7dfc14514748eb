"""Choosing some of the pieces on a place. An address names them in runs, as in "3-40,44"."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from lawspeaker.boards.picture import Stack, colour
from lawspeaker.engine import View

MOST_RUNS = 1000


def written(pieces: Iterable[int]) -> str:
    runs = [[piece for _, piece in run] for _, run in groupby(enumerate(sorted(pieces)), lambda at: at[1] - at[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def read(words: str, stacks: Sequence[Stack]) -> tuple[int, ...]:
    """Those named that are still there and can take an order."""
    runs = [(int(a), int(b or a)) for a, b in re.findall(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", words)[:MOST_RUNS]]
    ready = (piece for stack in stacks if stack.takes_orders for piece in stack.pieces)
    return tuple(piece for piece in ready if any(first <= piece <= last for first, last in runs))


def rows(
    view: View, stacks: Sequence[Stack], squad: tuple[int, ...], link: Callable[[Iterable[int]], str] | None
) -> list[dict[str, Any]]:
    """A row for each stack, with the addresses that select more or fewer of it."""
    found = []
    for stack in stacks:
        size, others = len(stack.pieces), set(squad).difference(stack.pieces)
        taken = len(squad) - len(others)
        row = {"stack": stack, "colour": colour(view, stack.owner), "size": size, "taken": taken}
        if link and stack.takes_orders:
            counts = {"toggle": 0 if taken else size, "fewer": max(taken - 1, 0), "more": taken + 1, "half": size // 2}
            row |= {name: link([*others, *stack.pieces[:count]]) for name, count in counts.items()}
        found.append(row)
    return found
