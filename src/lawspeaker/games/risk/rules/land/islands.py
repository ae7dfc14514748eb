"""Where no route over land and shipping paths leads to a new territory, its chance of being water is only
{cut_off_percent}%, plus {cut_off_percent_per_water}% for each bordering water. So the open sea has islands."""

from lawspeaker.engine import Rule, Stage, View
from lawspeaker.games.risk.rules.land import water, water_by_distance
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/islands", "Islands", needs=[water_by_distance.rule])
PERCENT = rule.parameter("cut_off_percent", 10, most=100)
PERCENT_PER_WATER = rule.parameter("cut_off_percent_per_water", 10, most=100)


@rule.adjust(water.water_chance, stage=Stage.LIMIT)
def a_territory_that_is_cut_off_may_be_an_island(game: View, chance: int, territory: Territory) -> int:
    if water_by_distance.steps_from_the_centre(game, territory) is not None:
        return chance
    return game[PERCENT] + game[PERCENT_PER_WATER] * len(water.bordering_water(game, territory))
