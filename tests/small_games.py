"""Games made of a few test rules, with the real rules of procedure around them."""

import msgspec

from lawspeaker.engine import Admin, Catalogue, Preset
from lawspeaker.engine.admin import Snapshot
from lawspeaker.procedure import admin, admin_review, precedence, proposals, voting, with_procedure

PROCEDURE = [precedence.rule, admin.rule, admin_review.rule, proposals.rule, voting.rule]
START = 1_000_000.0


def start(in_force, others=(), players=("ann", "bob", "cat"), **options):
    """A game on a manual clock. `others` are in its catalogue, ready to be enacted."""
    rules = [*PROCEDURE, *in_force]
    catalogue = Catalogue("test", "A test", with_procedure([*rules, *others]), {"test": Preset("", rules)})
    return Admin.found(catalogue, players, **{"seed": 1, "clock_rate": 0, "wall_clock": lambda: START, **options})


def decree(game, changes):
    game.submit("host", f'decree "Test": {changes}')


def reloaded(game, catalogue=None):
    """The game as it would come back from storage."""
    snapshot = msgspec.json.decode(msgspec.json.encode(game.snapshot()), type=Snapshot)
    return Admin(catalogue or game.game.catalogue, snapshot, lambda: START)


def told(game, viewer=None):
    return [line.text for line in game.history(viewer)]


def tables(game):
    return {name: dict(cells) for name, cells in game.snapshot().tables.items()}
