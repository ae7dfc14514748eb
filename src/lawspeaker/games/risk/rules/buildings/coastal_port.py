"""A Coastal Port costs {coastal_port_cost} and takes {coastal_port_turns} to build, on any land beside water. It
counts as a Port for making water units, but opens no shipping path."""

from lawspeaker.engine import Rule, View
from lawspeaker.games.risk.rules.buildings import buildings, coral_stripper, port
from lawspeaker.games.risk.rules.buildings.buildings import BuildingKind, KindOfBuilding
from lawspeaker.games.risk.rules.land import water
from lawspeaker.games.risk.rules.land.hex_map import Territory
from lawspeaker.procedure.money import MILLION

rule = Rule("risk/coastal-port", "Coastal Ports", needs=[coral_stripper.rule])
COASTAL_PORT = rule.add(
    buildings.KINDS, BuildingKind("coastal-port", "Coastal Port", "⛵", port.PURPOSE, cost=2 * MILLION, turns=1)
)


@rule.adjust(buildings.site_objection)
def it_needs_a_coast(game: View, reason: str | None, kind: KindOfBuilding, territory: Territory) -> str | None:
    is_inland = kind == COASTAL_PORT and not water.bordering_water(game, territory)
    return reason or ("A Coastal Port is built beside water." if is_inland else None)
