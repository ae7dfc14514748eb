"""A Soldier from the reserve may also be placed on any land that nobody owns, however far away, and so claims it."""

from lawspeaker.engine import Player, Rule, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/place-anywhere", "Placing anywhere", needs=[units.rule])


@rule.adjust(units.may_place)
def any_unowned_land_will_do(game: View, permitted: bool, player: Player, territory: Territory) -> bool:
    return permitted or (hex_map.terrain(game, territory) == hex_map.LAND and not units.holder(game, territory))
