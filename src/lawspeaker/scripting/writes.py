"""Whatever a script wrote, itself or through other rules, must leave a game that they can go on with."""

from typing import Any

from lawspeaker.engine import Attribute, Game, Pieces, Rule, View, core
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.engine.values import ABSENT
from lawspeaker.scripting import limits
from lawspeaker.scripting.conforming import conform, may_be_none
from lawspeaker.scripting.lens import Clearance
from lawspeaker.scripting.limits import Breach, at_most


def check_writes(game: Game, first: int, rule: Rule, clearance: Clearance) -> None:
    """Those of the command under way, from this one on."""
    state, own = game._state, clearance.own
    written = {(name, key): old is ABSENT for name, key, old, _ in state.changes[first:]}
    grown = set()
    for (name, key), is_new in written.items():
        stored = state.law.stored.get(name)
        if stored is None or key not in state.tables[name]:
            continue
        if is_new or stored in own:
            grown.add(stored)
        if isinstance(stored, Pieces) and is_new and stored not in own:
            _check_whole(game, stored, key)
        elif isinstance(stored, Cell) and stored.rule != core.rule.id:
            _check_cell(game, stored, key)
    for stored in grown:
        table = state.tables[stored.id]
        if stored is core.TIMERS:
            pending = sum(timer[0].rpartition(".")[0] == rule.id for timer in table)
            at_most(limits.PENDING_TIMERS, pending, "timers waiting at once")
        elif isinstance(stored, Pieces):
            at_most(limits.PIECES_OF_A_KIND, len(table), "pieces of one kind")
        elif stored not in own and not stored.rule.startswith(GOVERNING):
            at_most(limits.STORED_BYTES, len(repr(table).encode()), "stored bytes")
    if not grown.isdisjoint(own):
        kept = [state.tables.get(stored.id) for stored in rule.stored.values()]
        at_most(limits.STORED_BYTES, len(repr(kept).encode()), "stored bytes")


def _check_cell(game: View, cell: Any, key: Any) -> None:
    conform(game[cell, key], cell.holds, f"The value of {cell.name}", game)
    if isinstance(cell, Attribute):
        conform(key, cell.of, f"The key of {cell.name}", game)
        for pieces, part in zip(cell.pieces, key if len(cell.pieces) > 1 else (key,), strict=True):
            if pieces is not None and not game.exists(pieces, part):
                raise Breach(f"It wrote the {cell.name} of a {pieces.name} that is not in the game", repr(part))


def _check_whole(game: View, pieces: Pieces[Any], piece: Any) -> None:
    cell: Any
    for cell in game.law.attributes_of[pieces]:
        is_its_own = isinstance(cell, Attribute) and cell.keys is pieces and cell.rule == pieces.rule
        if is_its_own and game[cell, piece] is None and not may_be_none(cell.holds):
            raise Breach(f"It made a {pieces.name} with no {cell.name}")
