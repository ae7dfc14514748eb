"""A copy of a game that holds only what one viewer knows, with the rest invented."""

from lawspeaker.engine import core
from lawspeaker.engine.admin import Admin, Snapshot
from lawspeaker.engine.dice import seed_from
from lawspeaker.engine.game import Game


def imagine(admin: Admin, viewer: str | None, seed: int) -> Admin:
    """A game on a stopped clock that this viewer cannot tell from the real one.

    Every secret kept from them is wiped, then redrawn if its rule says how, and the dice are new.
    """
    view, game = admin.view(viewer), admin.game
    real = admin.snapshot()
    hidden_rules = [standing.rule for standing in game.rules if not standing.shows_to(viewer)]
    hidden = {part.id for rule in hidden_rules for part in rule.parts}
    tables = {}
    for name, cells in real.tables.items():
        stored = game.law.stored.get(name)
        if stored is None:
            continue  # kept for a script that can no longer be put together
        if stored is core.TIMERS:
            # The Admin's appointments go with the copy, but not those of rules the viewer cannot know.
            tables[name] = [cell for cell in cells if cell[0][0].rpartition(".")[0] not in hidden]
        elif stored in core.LAW:
            tables[name] = [cell for cell in cells if cell[0].partition(".")[0] not in hidden]
        elif stored.rule == core.rule.id:
            tables[name] = cells
        else:
            tables[name] = [cell for cell in cells if view.sees(stored, cell[0])]
    tables[core.CLOCK.id] = [(None, (real.time, real.time, 0.0))]
    copy = Admin(game.catalogue, Snapshot(seed_from(seed), 0, real.public_lines, real.time, tables))

    def redraw(imagined: Game) -> None:
        imagined._call(imagined.law.every("redraw"))

    copy._transact("admin", (), redraw, settle=False)
    copy.entries.clear()
    return copy
