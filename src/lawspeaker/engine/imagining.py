"""A copy of a game that holds only what one viewer knows, with the rest invented."""

import time
from typing import Any

import msgspec

from lawspeaker.engine import core
from lawspeaker.engine.admin import Admin, Snapshot
from lawspeaker.engine.attributes import Pieces
from lawspeaker.engine.catalogue import Catalogue
from lawspeaker.engine.compiling import compile_law
from lawspeaker.engine.dice import commitment, seed_from
from lawspeaker.engine.events import Event, pack
from lawspeaker.engine.game import Game

Cells = list[tuple[Any, Any]]


def imagine(admin: Admin, viewer: str | None, seed: int) -> Admin:
    """A game on a stopped clock that this viewer cannot tell from the real one."""
    return redrawn(admin.game.catalogue, known_to(admin, viewer), seed)


def known_to(admin: Admin, viewer: str | None) -> Snapshot:
    """All that a viewer knows of a game, on a stopped clock and with no seed.

    Counters, serial numbers and the order of cells show how much else has happened, so they are made anew.
    """
    view, law, real = admin.view(viewer), admin.game.law, admin.snapshot()
    hidden = {part.id for s in law.rules.values() if not s.shows_to(viewer) for part in s.rule.parts}
    tables: dict[str, Cells] = {}
    counters: dict[str, int] = {}
    for name, stored in law.stored.items():
        cells = real.tables.get(name, [])
        if stored is core.TIMERS:
            seen = {pack(event) for event, _ in view.timers(Event)}
            timers = sorted((cell for cell in cells if cell[0] in seen), key=lambda cell: cell[1][:2])
            cells = [(packed, (due, serial, state)) for serial, (packed, (due, _, state)) in enumerate(timers, 1)]
            counters["timer"] = len(cells)
        elif stored in core.LAW:
            cells = [cell for cell in cells if cell[0].partition(".")[0] not in hidden]
            if stored is core.MEMBERS:  # whom else a rule binds may be secret, and is for a `redraw` clause to say
                cells = [(rule_id, (viewer,)) for rule_id, _ in cells]
        elif isinstance(stored, Pieces) and not law.is_public(stored):
            cells = [(piece, serial) for serial, piece in enumerate(view.all(stored), 1)]
            counters[name] = len(cells)
        elif isinstance(stored, Pieces):
            counters[name] = admin.game[core.LAST_ID, name]
        elif not law.is_public(stored):
            cells = [cell for cell in cells if view.sees(stored, cell[0])]
        tables[name] = cells
    for counter, numbers in (("rule", core.NUMBER), ("edition", core.EDITION)):
        counters[counter] = max((number for _, number in tables[numbers.id]), default=0)
    tables[core.LAST_ID.id] = [cell for cell in counters.items() if cell[1]]
    tables[core.CLOCK.id] = [(None, (real.time, real.time, 0.0))]
    tables[core.LAST_ACTIVE.id] = [(player, real.time) for player in view.players]
    in_order = {name: sorted(tables[name], key=lambda cell: msgspec.json.encode(cell[0])) for name in sorted(tables)}
    return Snapshot(b"", 0, real.public_lines, real.time, {name: cells for name, cells in in_order.items() if cells})


def redrawn(catalogue: Catalogue, known: Snapshot, seed: int | None) -> Admin:
    """A game with new dice, in which each secret that was left out is invented, if its rule says how."""
    copy = Admin(catalogue, msgspec.structs.replace(known, seed=seed_from(seed)), lambda: known.time)
    copy.arrange(lambda game: game._call(game.law.every("redraw")))
    copy.entries.clear()
    return copy


def refounded(catalogue: Catalogue, position: Snapshot, notice: Event, *, clock_rate: float = 1.0) -> Admin:
    """A new game with secret dice of its own, whose first entry lays out a position, so that it can be stored."""
    secret = seed_from(None)
    admin = Admin(catalogue, Snapshot(secret, 0, 0, position.time, {}, seed_from(None)))

    def lay_out(game: Game) -> None:
        for name, cells in position.tables.items():
            for key, value in () if name in (core.CLOCK.id, core.SEED_HASH.id, core.SPENT_SEEDS.id) else cells:
                game._state.write(name, key, value)
        compile_law(game)
        game._requeue_timers()
        game[core.CLOCK] = (time.time(), position.time, clock_rate)
        game[core.SEED_HASH] = commitment(secret)
        game._tell(notice)
        game._tell(core.Founded(commitment(secret)))

    admin._transact("founding", (), lay_out, settle=False)
    return admin
