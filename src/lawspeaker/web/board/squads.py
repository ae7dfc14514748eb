"""Choosing some of the pieces on a place. An address names them in runs, as in "3-40,44"."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import asdict

from lawspeaker.boards.picture import Picture, Stack, colour
from lawspeaker.engine import Kinds, Pieces, View, report
from lawspeaker.engine.standing import HOUSE
from lawspeaker.web.board import tables

MOST_RUNS = 1000


def stacks_on(view: View, picture: Picture, key: Any, ordered: Collection[object] = ()) -> list[Stack]:
    """Where the board has no stacks, each piece is one. `ordered` has the kinds of piece that take orders."""
    if not picture.lone_pieces:
        return picture.places[key].stacks
    stacks = []
    for pieces, piece in picture.places[key].pieces:
        owner = view[pieces.owner, piece] if pieces.owner else None
        takes_orders = pieces in ordered and owner == view.viewer
        stacks.append(
            Stack(pieces.label(view, piece), owner, _facts(view, pieces, piece), (piece,), takes_orders, True)
        )
    return stacks


def _facts(view: View, pieces: Pieces[int], piece: int) -> tuple[str, ...]:
    """A piece's attributes and the figures of its kind, without what its name and place say already."""
    cells = report.visible_attributes(view, pieces, piece)
    kinds = [view[cell.notation][view[cell, piece]] for cell in cells if isinstance(cell.notation, Kinds)]
    figures = [f"{name} {value}" for kind in kinds for name, value in asdict(kind).items() if type(value) is int]
    plain = [cell for cell in cells if type(cell.default) is not int and not cell.rule.startswith(HOUSE)]
    return (*(kind.name for kind in kinds if figures), *figures, *tables.facts(view, pieces, piece, plain))


def named(view: View, picture: Picture, key: Any) -> list[str]:
    """A line for each piece or stack on a place."""
    place = picture.places[key]
    if picture.lone_pieces:
        return [pieces.label(view, piece) for pieces, piece in place.pieces]
    return [
        f"{f'{s.owner}: ' if s.owner else ''}{len(s.pieces)} \N{MULTIPLICATION SIGN} {s.name} ({', '.join(s.notes)})"
        for s in place.stacks
    ]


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
