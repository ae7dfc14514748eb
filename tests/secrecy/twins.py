"""Ways of making a second game that differs from the first only in what one viewer may not know."""

from contextlib import suppress
from unittest.mock import patch

import msgspec

from lawspeaker.engine import Admin, Refusal, core, forms
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.dice import Dice, seed_from
from lawspeaker.engine.imagining import imagine
from lawspeaker.engine.notation import Row
from lawspeaker.procedure import bots


def imagined(real, viewer, chance):
    """The engine's own copy for previews, in which secrets are wiped and redrawn."""
    twin = imagine(real, viewer, chance.getrandbits(32))
    twin.entries = list(real.entries)
    return twin


def scrambled(recording, real, viewer, chance):
    """Each hidden cell has another value of its type, and the dice have another seed and counter."""
    view, snapshot = real.view(viewer), real.snapshot()
    for table, cells in snapshot.tables.items():
        stored = real.game.law.stored[table]
        if isinstance(stored, Cell) and stored.rule != core.rule.id and not real.game.law.is_public(stored):
            cells[:] = [
                (key, value if view.sees(stored, key) else _another(recording, real.game, stored, key, chance))
                for key, value in cells
            ]
    snapshot = msgspec.structs.replace(snapshot, seed=chance.randbytes(32), dice_counter=chance.randrange(10_000))
    twin = Admin(recording.catalogue, snapshot)
    twin.entries = list(real.entries)
    return twin


def _another(recording, game, cell, key, chance):
    value = game[cell, key]
    ever_held = [new for e in recording.entries for table, at, _, new in e.changes if (table, at) == (cell.id, key)]
    candidates = [*ever_held, *_alternatives(game, cell.notation, value)]
    others = [other for other in candidates if other not in (value, cell.default, msgspec.UNSET)]
    return chance.choice(others) if others else value


def _alternatives(game, notation, value):
    notation = getattr(notation, "inner", notation)
    if isinstance(notation, Row):
        parts = enumerate(notation.parts)
        return [(*value[:i], v, *value[i + 1 :]) for i, part in parts for v in _alternatives(game, part, value[i])]
    if offered := notation.options(game):
        return offered
    return [value + 1] if type(value) is int else [f"not {value}"] if type(value) is str else []


def resealed(recording, point, viewer, sealing, chance):
    """The others' sealed commands that are still unopened were different, and some were sent twice.

    `sealing` has the id of each such command, with any examples of it.
    """
    start = point
    while start > recording.points[0] and recording.entries[start - 1].cause == "command":
        start -= 1

    def is_sealed(command):
        return command.actor != viewer and command.declared.id in sealing

    def send(admin, commands):
        for command in filter(is_sealed, commands):
            if examples := sealing[command.declared.id]:
                admin.submit(command.actor, chance.choice(examples[1:]))
                continue
            with suppress(Refusal):  # a game may allow only one
                admin.act(_other_than(command, admin, chance))
                if chance.random() < 0.5:
                    admin.act(_other_than(command, admin, chance))
        if rest := [command for command in commands if not is_sealed(command)]:
            admin.act(*rest)

    if any(is_sealed(command) for entry in recording.entries[start:point] for command in entry.commands):
        return recording.replay(start, point, send)
    return None


def _other_than(command, admin, chance):
    view, kind = admin.view(command.actor), type(command)
    if family := kind.declared.gathers:
        orders = [order for order in forms.available(view) if issubclass(order, family)]
        order = bots.improvise(view, chance.choice(orders), chance) if orders else None
        return kind(command.actor, (order,) if order else ())
    return bots.improvise(view, kind, chance) or command


def redrawn(recording, point, tables, chance):
    """One draw that has just settled a secret came out differently, and every other draw the same."""
    start = recording.before(point)
    counters = recording.draws_behind(tables, start, point)
    if not counters:
        return None
    loaded, draw, seed = chance.choice(counters), Dice._draw, seed_from(recording.seed)

    def loaded_draw(dice, count, faces):
        is_loaded, results = (dice.first_seed, dice.counter) == (seed, loaded), draw(dice, count, faces)
        return tuple(face % faces + 1 for face in results) if is_loaded else results

    loading = patch.object(Dice, "_draw", loaded_draw)
    with loading:
        twin = recording.replay(start, point)
    twin.loading = loading  # for whoever replays its entries
    return twin
