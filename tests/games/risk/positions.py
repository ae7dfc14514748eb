"""Games of Nomic Risk between Ann, who is on turn, and Bob."""

from lawspeaker.engine import Admin
from lawspeaker.games.risk import CATALOGUE
from lawspeaker.games.risk.rules.armies import units
from tests.small_games import START


def start(preset="initial", changes=None, catalogue=CATALOGUE, players=("Ann", "Bob")):
    """Ann's unit 1 is on territory 8. With two players, Bob's unit 2 is on 14."""
    admin = Admin.found(catalogue, players, preset=preset, seed=6, clock_rate=0, wall_clock=lambda: START)
    if changes:
        decree(admin, changes)
    return admin


def decree(admin, changes):
    admin.submit("host", f"decree Test: {changes}")


def station(admin, player, territory, *kinds):
    """New units, whose numbers are returned."""
    before = set(admin.game.all(units.UNITS))
    admin.intervene(lambda game: [units.enlist(game, player, kind, territory) for kind in kinds])
    return tuple(sorted(set(admin.game.all(units.UNITS)) - before))
