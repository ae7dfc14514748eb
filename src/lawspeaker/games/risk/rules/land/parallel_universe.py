"""A parallel universe begins as a copy of the map and all that is on it, and then goes its own way. Its territories
are typed with a B, as in B12. A turn covers both maps, each with its own moves. Money and letters are shared.

A player's unit that dies on the first map appears in the parallel one, ready and unhurt, on a random territory that is
empty or its owner's and that it can stand on. With no such territory it is lost, as is a unit that cannot move. Death
there is final. No unit is placed, built or hired there, and only the first map counts toward a player's standing."""

from typing import Any

from lawspeaker.engine import EVERYONE, Attribute, Event, Game, Notation, Player, Rule, View
from lawspeaker.engine.notation import Maybe, Row, Several
from lawspeaker.games.risk.rules.armies import mercenaries, units
from lawspeaker.games.risk.rules.armies.units import Unit
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import MAP_SPAN, TERRITORIES, Territory

rule = Rule("risk/parallel-universe", "The parallel universe", needs=[attack.rule])

PARALLEL = 1  # its number among the maps
NO_NEW_UNITS = "Only the dead arrive in the parallel universe."

Twins = dict[Notation[Any], dict[int, int]]


@rule.event("{unit} appears in {territory}.", seen_by=EVERYONE)
class Crossed(Event):
    unit: Unit
    territory: Territory


def is_parallel(territory: Territory) -> bool:
    return hex_map.map_of(territory) == PARALLEL


@rule.on_enact
def copy_the_map_and_all_that_is_on_it(game: Game) -> None:
    twins: Twins = {
        TERRITORIES: {territory: territory + PARALLEL * MAP_SPAN for territory in hex_map.territories(game)}
    }
    for pieces in (units.UNITS, buildings.BUILDINGS):
        twins[pieces] = {piece: game.create(pieces) for piece in game.all(pieces)}
    game[hex_map.HIGHEST, PARALLEL] = game[hex_map.HIGHEST, 0]
    for attribute in _attributes(game):
        for key, value in game.items(attribute):
            if (twin := _twin(key, attribute.keys, twins)) != key:
                game[attribute, twin] = _twin(value, attribute.notation, twins)


@rule.on_repeal
def it_vanishes(game: Game) -> None:
    gone = {territory: 0 for territory in hex_map.territories(game) if is_parallel(territory)}
    for pieces, place in ((units.UNITS, units.LOCATION), (buildings.BUILDINGS, buildings.SITE)):
        for piece in game.all(pieces):
            if game[place, piece] in gone:
                game.destroy(pieces, piece)
    for attribute in _attributes(game):
        for key, _ in game.items(attribute):
            if _twin(key, attribute.keys, {TERRITORIES: gone}) != key:
                game[attribute, key] = attribute.default
    game[hex_map.HIGHEST, PARALLEL] = 0


def _attributes(game: View) -> list[Attribute[Any, Any]]:
    """Whatever any rule keeps, so that rules which this one has never heard of are copied too."""
    return [
        stored for stored in game.law.stored.values() if isinstance(stored, Attribute) and "engine/" not in stored.id
    ]


def _twin(value: Any, notation: Notation[Any], twins: Twins) -> Any:
    """The value with each territory and piece in it exchanged for its twin."""
    if isinstance(notation, Maybe):
        return None if value is None else _twin(value, notation.inner, twins)
    if isinstance(notation, Several):
        return tuple(_twin(item, notation.item, twins) for item in value)
    if isinstance(notation, Row):
        return tuple(_twin(item, part, twins) for item, part in zip(value, notation.parts, strict=True))
    return twins[notation].get(value, value) if notation in twins else value


@rule.carry_out(units.Killed, before=[units.the_dead_are_removed])
def the_dead_cross_over(game: Game, killed: units.Killed) -> None:
    owner, kind = game[units.OWNER, killed.unit], units.kind_of(game, killed.unit)
    if owner is None or is_parallel(killed.territory) or kind.pace == "fixed":
        return
    havens = [
        territory
        for territory in filter(is_parallel, hex_map.territories(game))
        if units.can_stand(game, kind.id, territory) and units.holder(game, territory) in (None, owner)
    ]
    if havens:
        haven = game.pick(havens)
        game.happen(Crossed(units.remake(game, units.particulars(game, killed.unit), owner, haven), haven))


@rule.carry_out(Crossed)
def it_arrives_unhurt(game: Game, crossed: Crossed) -> None:
    game.happen(units.Restored(crossed.unit))


@rule.adjust(hex_map.counts)
def only_the_first_map_counts(game: View, counts: bool, territory: Territory) -> bool:
    return counts and not is_parallel(territory)


@rule.refuse(units.Place)
def nothing_is_placed_there(game: View, order: units.Place) -> str | None:
    return NO_NEW_UNITS if is_parallel(order.territory) else None


@rule.refuse(buildings.BuildUnit)
def no_unit_is_built_there(game: View, order: buildings.BuildUnit) -> str | None:
    return NO_NEW_UNITS if is_parallel(order.territory) else None


@rule.bar(mercenaries.Hire)
def none_is_hired_there(game: View, player: Player) -> str | None:
    met = mercenaries.encounter(game, player)
    return NO_NEW_UNITS if met and is_parallel(met) else None
