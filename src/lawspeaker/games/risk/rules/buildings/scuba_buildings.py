"""Every type of building, now and later, has a Scuba twin that is built on water and costs {scuba_surcharge} more. A
Scuba Port needs a shipping path through or beside its territory, and opens none. Scuba units train into the same space
units as their twins on land."""

from collections.abc import Iterator

from lawspeaker.engine import Figures, Rule, View
from lawspeaker.games.risk.rules.armies import scuba_units, unit_training, units
from lawspeaker.games.risk.rules.armies.units import KindOfUnit
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.buildings.buildings import BuildingKind
from lawspeaker.games.risk.rules.land import hex_map, water
from lawspeaker.procedure.money import MILLION, Dollars

rule = Rule("risk/scuba-buildings", "Scuba buildings", needs=[scuba_units.rule])
SURCHARGE = rule.setting("scuba_surcharge", Dollars, 2 * MILLION)


@rule.derive(buildings.KINDS)
def every_building_has_a_twin(figures: Figures, kind: BuildingKind) -> Iterator[BuildingKind]:
    if kind.terrain == hex_map.LAND:
        yield kind.but(
            id=scuba_units.twin_of(kind.id),
            name=f"Scuba {kind.name}",
            cost=kind.cost + figures[SURCHARGE],
            terrain=water.WATER,
            modelled_on=kind.id,
        )


@rule.adjust(unit_training.leads_to)
def twins_leave_the_surface_alike(game: View, leads: bool, old: KindOfUnit, new: KindOfUnit) -> bool:
    goal = game[units.KINDS][new]
    return leads or (goal.layer != units.SURFACE and old == scuba_units.twin_of(goal.upgrades_from or ""))
