"""A unit from the reserve may also be placed on an empty territory that is adjacent to one of its owner's. Each such
claim extends the reach of the next."""

from lawspeaker.engine import Player, Rule, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/place-adjacent", "Placing next door", needs=[units.rule])


@rule.adjust(units.may_place)
def an_empty_neighbour_will_do(game: View, permitted: bool, player: Player, territory: Territory) -> bool:
    if permitted or units.holder(game, territory):
        return permitted
    return any(units.holder(game, neighbour) == player for neighbour in hex_map.adjacent(game, player, territory))
