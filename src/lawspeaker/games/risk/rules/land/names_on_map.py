"""The map shows a territory's name in place of its number, which stays valid in orders. A name has at most
{longest_name} characters, and a longer one from before is cut short on the map."""

from lawspeaker.engine import Rule, View
from lawspeaker.games.risk.rules.land import hex_map, territory_names
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/names-on-map", "Names on the map", needs=[territory_names.rule])
rule.sets(territory_names.LONGEST, 20)


@rule.adjust(hex_map.caption)
def the_map_shows_names(game: View, caption: str, territory: Territory) -> str:
    name = game[territory_names.NAME, territory]
    return name[: game[territory_names.LONGEST]] if name else caption
