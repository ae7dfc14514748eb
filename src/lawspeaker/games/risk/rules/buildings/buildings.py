"""Buildings, for the rules that bring in kinds of them."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, OWNER, Event, Game, Kind, Player, Rule, View, core, counted
from lawspeaker.engine.invariants import invariant
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.units import KindOfUnit, Squad
from lawspeaker.games.risk.rules.economy import money
from lawspeaker.games.risk.rules.figures import Turns
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory
from lawspeaker.procedure.money import Dollars, pay, unless_affordable

rule = Rule("risk/buildings", "Buildings", needs=[units.rule, money.rule], fills="buildings")
rule.notes.append(
    "A building is ordered on its builder's own territory and paid for at once, and a territory has one of each type. "
    "It holds no territory. Once finished it serves whoever owns the territory; before that, it is lost if its builder "
    "stops owning it."
)


class BuildingKind(Kind):
    symbol: str
    purpose: str  # what other rules ask for, so that any variant will do
    cost: Dollars
    turns: Turns
    terrain: str = hex_map.LAND
    one_per_territory: bool = True
    modelled_on: str | None = None  # a type whose rules of siting it shares


KINDS = rule.kinds("kind of building", BuildingKind)
KindOfBuilding = Annotated[str, KINDS]

BUILDINGS = rule.pieces("building", seen_by=EVERYONE)
Building = Annotated[int, BUILDINGS]
TYPE = rule.attribute("type", of=Building, holds=KindOfBuilding, seen_by=EVERYONE)
SITE = rule.attribute("site", of=Building, holds=Territory, seen_by=EVERYONE)
KEEPER = rule.attribute("keeper", of=Building, holds=Player, seen_by=EVERYONE, is_owner=True)  # its last owner
TURNS_LEFT = rule.attribute("building_left", of=Building, holds=Turns, default=0, seen_by=EVERYONE)


class Construction(turns.BoardOrder):
    """Any order to build something."""


class BuildUnit(Construction):
    """An order to build a unit at a building."""

    kind: KindOfUnit
    territory: Territory


@rule.action("build {kind} at {territory}", "build {kind} on {territory}", seen_by=OWNER)
class Build(Construction):
    """Start a building on a territory of yours."""

    kind: KindOfBuilding
    territory: Territory


@rule.event("{player} starts to build {building}.", seen_by=EVERYONE)
class Begun(Event):
    player: Player
    building: Building


@rule.event("{building} is finished.", seen_by=EVERYONE)
class Finished(Event):
    building: Building


@rule.event("{player} takes over {building}.", seen_by=EVERYONE)
class Captured(Event):
    player: Player
    building: Building


@rule.event("{building} {fate}.", seen_by=EVERYONE)
class Destroyed(Event):
    building: Building
    fate: str
    by: Player | None = None


@rule.query
def site_objection(game: View, kind: KindOfBuilding, territory: Territory) -> str | None:
    entry = game[KINDS][kind]
    if entry.terrain != hex_map.terrain(game, territory):
        return f"A {entry.name} is built on {entry.terrain}."
    if entry.one_per_territory and any(game[TYPE, building] == kind for building in at(game, territory)):
        return f"There is a {entry.name} in {hex_map.called(game, territory)} already."
    return None


@rule.query
def housed(game: View, building: Building) -> Squad:
    """The units that would fall with it."""
    return ()


def at(game: View, territory: Territory) -> list[Building]:
    return game.where(SITE, territory)


def is_working(game: View, building: Building, player: Player | None, purpose: str | None = None) -> bool:
    kind = game[KINDS].get(game[TYPE, building])
    if kind is None or purpose not in (None, kind.purpose) or game[TURNS_LEFT, building]:
        return False
    return game[KEEPER, building] == player == units.holder(game, game[SITE, building])


def working(game: View, player: Player | None, territory: Territory, purpose: str | None = None) -> list[Building]:
    return [building for building in at(game, territory) if is_working(game, building, player, purpose)]


def all_working(game: View, player: Player, purpose: str | None = None) -> list[Building]:
    return [building for building in game.where(KEEPER, player) if is_working(game, building, player, purpose)]


def sites(game: View, player: Player, purpose: str | None = None) -> list[Territory]:
    return sorted({game[SITE, building] for building in all_working(game, player, purpose)})


def erect(game: Game, player: Player, kind: str, territory: Territory) -> Building:
    building = game.create(BUILDINGS)
    game[TYPE, building], game[SITE, building], game[KEEPER, building] = kind, territory, player
    return building


@rule.names(BUILDINGS)
def by_type_and_site(game: View, building: Building) -> str:
    return f"{KINDS.label(game, game[TYPE, building])} #{building} in {hex_map.called(game, game[SITE, building])}"


@rule.options(Build, "territory")
def own_territories(game: View, player: Player, kind: KindOfBuilding) -> list[Territory]:
    return units.territories(game, player)


@rule.refuse(Build)
def a_fit_site_of_ones_own_is_paid_for(game: View, order: Build) -> str | None:
    return (
        units.unless_held(game, order.actor, order.territory)
        or site_objection(game, order.kind, order.territory)
        or unless_affordable(game, order.actor, game[KINDS][order.kind].cost)
    )


@rule.carry_out(Build)
def work_begins(game: Game, order: Build) -> None:
    kind = game[KINDS][order.kind]
    pay(game, order.actor, kind.cost)
    building = erect(game, order.actor, kind.id, order.territory)
    game[TURNS_LEFT, building] = kind.turns
    game.happen(Begun(order.actor, building) if kind.turns else Finished(building))


@rule.during(turns.STRUCTURES)
def work_goes_on(game: Game) -> None:
    for building, left in game.items(TURNS_LEFT):
        if game[KEEPER, building] == turns.player(game):
            game[TURNS_LEFT, building] = left - 1
            if left == 1:
                game.happen(Finished(building))


@rule.whenever(*units.DISPOSITIONS, SITE)
def buildings_follow_their_territory(game: Game) -> None:
    for building in game.all(BUILDINGS) if core.is_amended(game) else ():
        if game[TYPE, building] not in game[KINDS]:
            game.happen(Destroyed(building, "ceases to exist"))
    for building in sorted([building for territory in units.disturbed(game) for building in at(game, territory)]):
        holder = units.holder(game, game[SITE, building])
        if holder != game[KEEPER, building] and game[TURNS_LEFT, building]:
            game.happen(Destroyed(building, "is abandoned unfinished"))
        elif holder and holder != game[KEEPER, building]:
            game.happen(Captured(holder, building))


@rule.carry_out(Captured)
def it_serves_its_new_owner(game: Game, captured: Captured) -> None:
    game[KEEPER, captured.building] = captured.player


@rule.carry_out(Destroyed)
def it_is_gone(game: Game, destroyed: Destroyed) -> None:
    units.kill(game, housed(game, destroyed.building), destroyed.by)
    game.destroy(BUILDINGS, destroyed.building)


@rule.adjust(hex_map.marks)
def buildings_are_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    for building in at(game, territory):
        if kind := game[KINDS].get(game[TYPE, building]):
            left = game[TURNS_LEFT, building]
            state = f", to be finished in {counted(left, 'turn')}" if left else ""
            marks += (Mark("symbol", f"{game[KEEPER, building]}'s {kind.name} #{building}{state}", kind.symbol),)
    return marks


@invariant(rule)
def a_building_serves_whoever_holds_its_territory(game: View) -> bool:
    return all(units.holder(game, site) in (None, game[KEEPER, building]) for building, site in game.items(SITE))
