"""No territory is added more than {radius} steps by air from territory {measured_from}, whatever another rule says.
Units may stand on that rim, and territories that already lie beyond it stay."""

from lawspeaker.boards import hexes
from lawspeaker.engine import Rule, Stage, View
from lawspeaker.games.risk.rules.land import hex_map

rule = Rule("risk/map-radius-cap", "A limit to the map", needs=[hex_map.rule])
RADIUS = rule.parameter("radius", 10)
MEASURED_FROM = rule.parameter("measured_from", 3, least=1, most=19)


@rule.adjust(hex_map.may_exist, stage=Stage.LIMIT)
def nothing_is_added_beyond_the_rim(game: View, allowed: bool, position: tuple[int, int]) -> bool:
    return allowed and hexes.distance(position, hex_map.position(game, game[MEASURED_FROM])) <= game[RADIUS]
