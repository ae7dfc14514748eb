"""Every type of land unit, now and later, has a Scuba twin that lives on water and is otherwise the same. Land units
and water units never fight each other, and neither becomes the other.

A player with a finished Port may place a Soldier from their reserve as a Scuba Soldier: on their own water, or on
empty water that borders a territory of theirs."""

from collections.abc import Iterator

from lawspeaker.engine import Figures, Player, Rule, View
from lawspeaker.games.risk.rules.armies import unit_training, units
from lawspeaker.games.risk.rules.armies.units import KindOfUnit, UnitKind
from lawspeaker.games.risk.rules.buildings import buildings, port
from lawspeaker.games.risk.rules.land import hex_map, water
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/scuba-units", "Scuba units", needs=[unit_training.rule, port.rule])


def twin_of(kind: str) -> str:
    return f"scuba-{kind}"


@rule.derive(units.KINDS)
def every_land_type_has_a_twin(figures: Figures, kind: UnitKind) -> Iterator[UnitKind]:
    if kind.domain == hex_map.LAND:
        yield kind.but(
            id=twin_of(kind.id),
            name=f"Scuba {kind.name}",
            domain=water.WATER,
            upgrades_from=kind.upgrades_from and twin_of(kind.upgrades_from),
            modelled_on=kind.id,
        )


@rule.adjust(units.recruit)
def a_soldier_on_water_wears_scuba(game: View, kind: KindOfUnit, territory: Territory) -> KindOfUnit:
    return twin_of(kind) if game[water.IS_WATER, territory] else kind


@rule.adjust(units.may_place)
def empty_water_beside_ones_own_will_do(game: View, permitted: bool, player: Player, territory: Territory) -> bool:
    if permitted or not game[water.IS_WATER, territory] or units.holder(game, territory):
        return permitted
    return any(units.holder(game, neighbour) == player for neighbour in game[hex_map.BORDERS, territory])


@rule.refuse(units.Place)
def it_takes_a_port(game: View, order: units.Place) -> str | None:
    if game[water.IS_WATER, order.territory] and not buildings.all_working(game, order.actor, port.PURPOSE):
        return "You need a finished Port to place a Scuba Soldier."
    return None
