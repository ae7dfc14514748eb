"""No player's unit stands on the edge of the map. Whenever one is in a territory, or passes through it, any missing
neighbours are added, and settled like every new territory."""

from lawspeaker.boards import hexes
from lawspeaker.engine import Game, Rule, View
from lawspeaker.engine.invariants import invariant
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/expanding-map", "The expanding map", needs=[units.rule])


@rule.on_enact
@rule.whenever(*units.DISPOSITIONS)
def no_unit_stands_on_the_edge(game: Game) -> None:
    for territory in units.disturbed(game):
        if units.groups(game, territory):
            _surround(game, territory)


@rule.after(units.Passed)
def nor_does_one_pass_along_it(game: Game, passed: units.Passed) -> None:
    _surround(game, passed.territory)


def _surround(game: Game, territory: Territory) -> None:
    if len(game[hex_map.BORDERS, territory]) < len(hexes.DIRECTIONS):
        hex_map.add(game, hexes.around(hex_map.position(game, territory)), hex_map.map_of(territory))


@invariant(rule)
def every_neighbour_that_may_exist_does(game: View) -> bool:
    return all(
        hex_map.at(game, point, hex_map.map_of(territory)) or not hex_map.may_exist(game, point)
        for territory in {game[units.LOCATION, unit] for unit in game.all(units.UNITS)}
        for point in hexes.around(hex_map.position(game, territory))
    )
