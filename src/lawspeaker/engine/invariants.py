"""What must hold between any two commands, whatever is done to the rules. Only chaos games check it."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from types import GenericAlias
from typing import Any

import msgspec

from lawspeaker.engine import core
from lawspeaker.engine.attributes import PLAYERS, Attribute, Cell, Pieces
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.events import unpack
from lawspeaker.engine.game import Game
from lawspeaker.engine.notation import Notation, certain
from lawspeaker.engine.parameters import Kinds
from lawspeaker.engine.rule import Declares, Rule
from lawspeaker.engine.state import Change
from lawspeaker.engine.values import ABSENT
from lawspeaker.engine.view import View


def invariant(rule: Rule) -> Declares[Callable[[View], bool]]:
    """A clause that says whether something is true, named for what it claims. It sees every secret.

    An amendment that makes it untrue lists it in the `overrides` of one of its own clauses.
    """
    return rule._clause("invariant", None)


def breaches(game: Game) -> Iterator[str]:
    """Each claim of a rule in force that is false, and everything that is kept about what no longer exists."""
    for claim in game.law.every("invariant"):
        if not claim.run(game.readonly):
            yield f"Not true in {short_id(claim.rule)}: {claim.name}"
    for name, table in game._state.tables.items():
        stored = game.law.stored.get(name)
        if stored is None and table:
            yield f"{name} outlives its rule"
        if not (table and isinstance(stored, Cell)):
            continue
        for at, pieces in enumerate(stored.pieces):
            keys = table if len(stored.pieces) == 1 else (key[at] for key in table)
            if pieces and not set(keys) <= game._state.tables.get(pieces.id, {}).keys():
                yield f"{name} is kept for a {pieces.name} that is gone"
        if _any_gone(game, stored.notation, table.values()):
            yield f"{name} names something that is gone"
    for packed, _ in game.items(core.TIMERS):
        event = unpack(packed, game.law.events)
        if event is None:
            yield f"The timer {packed[0]} outlives its rule"
        elif any(_any_gone(game, field.notation, [getattr(event, field.name)]) for field in event.declared.fields):
            yield f"The timer {packed[0]} names something that is gone"


def misfits(game: Game, changes: Iterable[Change]) -> Iterator[str]:
    """Each write whose key or value is not of the declared type."""
    for name, key, _, new in changes:
        cell = game.law.stored.get(name)
        if new is not ABSENT and isinstance(cell, Cell):
            try:
                _decoder(cell).decode(msgspec.json.encode((key, new)))
            except msgspec.ValidationError as error:
                yield f"{name} does not fit its type: {error}"


def _any_gone(game: Game, notation: Notation[Any], values: Iterable[Any]) -> bool:
    """A record may go on naming a player who has left, such as a proposal's author."""
    named = certain(notation)
    if isinstance(named, Pieces) and named is not PLAYERS:
        return not set(values) - {None} <= game._state.tables.get(named.id, {}).keys()
    return isinstance(named, Kinds) and not set(values) - {None} <= game[named].keys()


@lru_cache(maxsize=4096)
def _decoder(cell: Cell[Any]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(GenericAlias(tuple, (cell.of if isinstance(cell, Attribute) else None, cell.holds)))
