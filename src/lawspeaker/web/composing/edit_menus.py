"""Menus for editing the game: what to change, whose, and to what."""

from collections.abc import Sequence
from typing import Any

from lawspeaker.engine import PLAYERS, Attribute, Notation, View
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.references import ATTRIBUTES, stored_named
from lawspeaker.engine.standing import GOVERNING

LONGEST_MENU = 300

Menu = list[tuple[str, str]]


def cells(view: View, *, numbers_only: bool) -> dict[str, Cell[Any]]:
    """By their names in a command, scores first. The books of proposals and votes are left for typing."""
    found = [stored_named(view, id) for id in ATTRIBUTES.options(view)]
    kept = [
        cell
        for cell in found
        if _is_a_score(cell) or not (cell.rule.startswith(GOVERNING) or (numbers_only and not _is_a_number(cell)))
    ]
    kept.sort(key=lambda cell: (not _is_a_score(cell), about(cell), cell.name))
    return {ATTRIBUTES.write(view, cell.id): cell for cell in kept}


def about(cell: Cell[Any]) -> str:
    """What has one, such as "unit"."""
    if not isinstance(cell, Attribute):
        return "game"
    return getattr(cell.keys, "name", "") or ("place" if cell.keys.control == "place" else "")


def label(words: str, cell: Cell[Any]) -> str:
    name, owner = words.replace("_", " "), about(cell)
    return f"{owner.capitalize()}: {name}" if owner else name.capitalize()


def menu(view: View, notation: Notation[Any]) -> Menu | None:
    options: Sequence[Any] | None = notation.options(view)
    if options is None or len(options) > LONGEST_MENU:
        return None
    return [(notation.write(view, option), notation.label(view, option)) for option in options]


def _is_a_number(cell: Cell[Any]) -> bool:
    return type(cell.default) in (int, float)


def _is_a_score(cell: Cell[Any]) -> bool:
    return isinstance(cell, Attribute) and cell.keys is PLAYERS and _is_a_number(cell)
