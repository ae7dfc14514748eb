"""The tables beside the board. They show whatever the rules in force keep, built in or not."""

from collections.abc import Container
from typing import Any

from lawspeaker.boards.guide import guide_for
from lawspeaker.boards.picture import Picture, colour
from lawspeaker.engine import PLAYERS, Attribute, Pieces, Variable, View, core, report
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.notation import OPAQUE
from lawspeaker.engine.references import declarations
from lawspeaker.engine.standing import HOUSE
from lawspeaker.procedure import admin, judgements, proposals, scripts

MOST_LISTED = 30  # of one kind of thing


def standings(view: View) -> dict[str, Any]:
    """A column for each public number that is in use, and other facts in a line under each name."""
    cells = [cell for cell in declarations(view) if isinstance(cell, Attribute) and cell.keys is PLAYERS]
    numbers = [cell for cell in cells if type(cell.default) is int and cell.public]
    places = [cell for cell in cells if cell.notation.control == "place" and not _is_house(cell)]
    guide = guide_for(view)
    always = numbers if view.catalogue.board is None else guide.always_shown
    columns = [cell for cell in numbers if view.items(cell) or _is_house(cell) or cell in always]
    columns = [cell for cell in columns if cell not in guide.shown_elsewhere]
    worked_out = guide.standings()
    rows = [
        {
            "name": player,
            "colour": colour(view, player),
            "is_bot": view[core.IS_BOT, player],
            "numbers": [
                *(column[player] for column in worked_out.values()),
                *(cell.notation.label(view, cell.shown(view, player)) for cell in columns),
            ],
            "facts": facts(view, PLAYERS, player, leaving_out=[*numbers, *places, *guide.shown_elsewhere]),
            "status": status,
        }
        for player, status in guide.seats().items()
    ]
    return {"columns": [*worked_out, *map(_name, columns)], "rows": rows}


def facts(view: View, pieces: Pieces[Any], piece: Any, leaving_out: Container[object] = ()) -> list[str]:
    return [
        fact(view, cell, cell.shown(view, piece))
        for cell in report.visible_attributes(view, pieces, piece)
        if cell not in leaving_out
        and cell.notation is not OPAQUE
        and (view[cell, piece] != cell.default or (_is_house(cell) and view[cell, piece] not in (None, False)))
    ]


def other_state(view: View, picture: Picture | None) -> list[str]:
    """Pieces that are not on the board, and whatever else the players' own rules keep."""
    drawn = {pieces for place in picture.places.values() for pieces, _ in place.pieces} if picture else set()
    lines, elsewhere = [], guide_for(view).shown_elsewhere
    for stored in declarations(view):
        if isinstance(stored, Pieces) and stored in elsewhere:
            lines += _added_by_players(view, stored)[-MOST_LISTED:]
        elif isinstance(stored, Pieces):
            if stored not in (*drawn, proposals.PROPOSALS, judgements.CASES, admin.REQUESTS, scripts.ATTACHMENTS):
                listed = view.all(stored)[-MOST_LISTED:]
                lines += [f"{stored.label(view, piece)} ({', '.join(facts(view, stored, piece))})" for piece in listed]
        elif not _is_house(stored) or not isinstance(stored, Cell) or stored.notation is OPAQUE:
            continue
        elif isinstance(stored, Variable) and view.sees(stored, None):
            lines.append(f"{_name(stored)}: {stored.notation.label(view, view[stored])}")
        elif isinstance(stored, Attribute) and not isinstance(stored.keys, Pieces):
            cells = view.items(stored)[:MOST_LISTED]
            lines += [f"{stored.keys.label(view, key)}: {fact(view, stored, value)}" for key, value in cells]
    return lines


def _added_by_players(view: View, pieces: Pieces[Any]) -> list[str]:
    cells = view.law.attributes_of.get(pieces, ())
    built_in = [cell for cell in cells if not _is_house(cell)]
    if len(built_in) == len(cells):
        return []
    added = ((piece, facts(view, pieces, piece, built_in)) for piece in view.all(pieces))
    return [f"{pieces.label(view, piece)} ({', '.join(its)})" for piece, its in added if its]


def secrets(view: View) -> list[str]:
    """What the Admin's view holds besides all that is public, and besides what stands by a player or a piece."""
    lines = []
    for cell in declarations(view):
        if not isinstance(cell, Cell) or cell.notation is OPAQUE or view.law.is_public(cell):
            continue
        if isinstance(cell, Variable) and view[cell] != cell.default:
            lines.append(fact(view, cell, view[cell]))
        elif isinstance(cell, Attribute) and cell.keys not in (PLAYERS, OPAQUE):
            cells = view.items(cell)[:MOST_LISTED]
            lines += [f"{cell.keys.label(view, key)}: {fact(view, cell, value)}" for key, value in cells]
    return lines


def _is_house(stored: Any) -> bool:
    return bool(stored.rule.startswith(HOUSE))


def _name(cell: Cell[Any]) -> str:
    return cell.name.replace("_", " ")


def fact(view: View, cell: Cell[Any], value: Any) -> str:
    return _name(cell) if value is True else f"{_name(cell)}: {cell.notation.label(view, value)}"
