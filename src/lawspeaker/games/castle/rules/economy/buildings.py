"""A player may build on squares that they own, the castle's too, at the end of a turn. A square holds one
building of each kind, and none goes up under an enemy fighter. A building stays its builder's, and works only
while the builder owns its square.

- A Cotton Plantation costs {cotton_plantation_cost_food} food. Each turn its owner may take any of its square's
  food as gold instead, one for one.
- A Militia Hall costs {militia_hall_cost_gold} gold and {militia_hall_cost_food} food, and makes Peasants. A
  Peasant has Movement {peasant_movement} and Combat {peasant_combat}, and costs {peasant_cost_food} food.

A fighter that starts a turn among another player's buildings may be ordered to raze instead of moving. If it is
still there after combat, every building in the square is destroyed. Razing never harms a castle."""

from typing import Annotated

from lawspeaker.boards.grid import name_of
from lawspeaker.engine import EVERYONE, Count, Event, Game, Kind, Player, Rule, Sender, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import KindOfUnit, Unit, UnitKind, moving, recruiting
from lawspeaker.games.castle.rules.economy import food_income, resources
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/buildings", "Buildings", needs=[castles.rule, resources.rule, units.rule])


class BuildingKind(Kind):
    symbol: str
    cost: dict[str, int]


KINDS = rule.kinds("kind of building", BuildingKind)
KindOfBuilding = Annotated[str, KINDS]

PLANTATION = rule.add(KINDS, BuildingKind("cotton-plantation", "Cotton Plantation", "🌾", cost={"food": 3}))
MILITIA_HALL = rule.add(KINDS, BuildingKind("militia-hall", "Militia Hall", "🛖", cost={"gold": 1, "food": 2}))
PEASANT = rule.add(
    units.KINDS, UnitKind("peasant", "Peasant", "♟", movement=1, combat=0, cost={"food": 1}, made_at=MILITIA_HALL)
)

BUILDINGS = rule.pieces("building", seen_by=EVERYONE)
Building = Annotated[int, BUILDINGS]
TYPE = rule.attribute("type", of=Building, holds=KindOfBuilding, seen_by=EVERYONE)
BUILDER = rule.attribute("builder", of=Building, holds=Player, seen_by=EVERYONE, is_owner=True)
SITE = rule.attribute("site", of=Building, holds=Square, seen_by=EVERYONE)


@rule.action("build {kind} at {square}", "build {kind} [on] {square}")
class Build(Order):
    """Put up a building on your land, at the end of this turn."""

    kind: KindOfBuilding
    square: Square


@rule.action("convert {food} [food] at {square}")
class Convert(Order):
    """Take some of this turn's food from a Plantation's square as gold."""

    square: Square
    food: Count


@rule.action("raze with {unit}", "raze {unit}")
class Raze(units.Task):
    """Have a fighter stay where it is and destroy the buildings there."""


@rule.action("erect {kind} for {builder} at {square}", sender=Sender.EITHER)
class Erect(Change):
    """Put a new building on the board."""

    kind: KindOfBuilding
    builder: Player
    square: Square


@rule.event("{player} builds a new {kind} at {square}.", seen_by=EVERYONE)
class Built(Event):
    player: Player
    kind: KindOfBuilding
    square: Square


@rule.event("{unit} razes the buildings at {square}.", seen_by=EVERYONE)
class Razed(Event):
    unit: Unit
    square: Square


@rule.query
def obstacle(game: View, player: Player, kind: KindOfBuilding, square: Square) -> str | None:
    """Why a building cannot go up, at the moment of its purchase."""
    if castles.owner(game, square) != player:
        return "the square is not theirs"
    if find(game, kind, square):
        return "there is one there already"
    return "an enemy is there" if units.enemy_fighters(game, player, square) else None


def at(game: View, square: Square) -> list[Building]:
    return game.where(SITE, square)


def find(game: View, kind: KindOfBuilding, square: Square) -> Building | None:
    return next((building for building in at(game, square) if game[TYPE, building] == kind), None)


def others_have_built(game: View, player: Player, square: Square) -> bool:
    return any(game[BUILDER, building] != player for building in at(game, square))


@remembered
def built_by(game: View, player: Player, kind: KindOfBuilding) -> tuple[Square, ...]:
    """The squares of a player's buildings of one kind, working or not."""
    return tuple(sorted(game[SITE, each] for each in game.where(BUILDER, player) if game[TYPE, each] == kind))


@remembered
def working(game: View, player: Player, kind: KindOfBuilding) -> tuple[Square, ...]:
    return tuple(square for square in built_by(game, player, kind) if castles.owner(game, square) == player)


@rule.names(BUILDINGS)
def by_builder_and_square(game: View, building: Building) -> str:
    kind = KINDS.label(game, game[TYPE, building])
    return f"{game[BUILDER, building]}'s {kind} at {name_of(game[SITE, building])}"


# Building


@rule.options(Build, "square")
def own_land(game: View, player: Player, kind: KindOfBuilding) -> tuple[Square, ...]:
    return castles.claimed_by(game, player)


@rule.refuse(Build)
def one_of_a_kind_on_own_land(game: View, build: Build) -> str | None:
    if build.actor not in castles.claimants(game, build.square):
        return f"Your castle does not claim {name_of(build.square)}."
    if find(game, build.kind, build.square) or sealed_orders.given_by(game, build.actor, Build).count(build) > 1:
        return f"A square holds only one {game[KINDS][build.kind].name}."
    return None


@rule.during(turns.BUILDING)
def buildings_go_up(game: Game) -> None:
    kinds = game[KINDS]
    for player in game.players:
        orders = [build for build in sealed_orders.given_by(game, player, Build) if build.kind in kinds]
        for square, name, kind in sorted((build.square, kinds[build.kind].name, build.kind) for build in orders):
            hindrance = obstacle(game, player, kind, square)
            if resources.buy(game, player, f"their {name} at {name_of(square)}", kinds[kind].cost, hindrance):
                game.happen(Built(player, kind, square))


@rule.carry_out(Erect)
def erect_it(game: Game, erect: Erect) -> None:
    if erect.kind not in game[KINDS] or erect.builder not in game.players or find(game, erect.kind, erect.square):
        game.refuse(f"That building cannot go up at {name_of(erect.square)}.")
    game.happen(Built(erect.builder, erect.kind, erect.square))


@rule.carry_out(Built)
def it_stands(game: Game, built: Built) -> None:
    building = game.create(BUILDINGS)
    game[TYPE, building], game[BUILDER, building], game[SITE, building] = built.kind, built.player, built.square


@rule.adjust(recruiting.sites)
def a_building_makes_its_own_units(
    game: View, sites: tuple[Square, ...], player: Player, kind: KindOfUnit
) -> tuple[Square, ...]:
    made_at = game[units.KINDS][kind].made_at
    return (*sites, *built_by(game, player, made_at)) if made_at else sites


@rule.adjust(recruiting.hindrance)
def an_idle_building_makes_nothing(
    game: View, hindrance: str | None, player: Player, kind: KindOfUnit, square: Square
) -> str | None:
    idle = game[units.KINDS][kind].made_at and castles.owner(game, square) != player
    return hindrance or ("the square is not theirs" if idle else None)


@rule.adjust(castles.occupied)
def a_building_occupies_its_square(game: View, occupied: bool, square: Square) -> bool:
    return occupied or bool(at(game, square))


# Plantations


@rule.options(Convert, "square")
def plantations(game: View, player: Player) -> tuple[Square, ...]:
    return built_by(game, player, PLANTATION)


@rule.options(Convert, "food")
def up_to_the_crop(game: View, player: Player, square: Square) -> range:
    return range(min(food_income.crop(game, square), 20), 0, -1)


@rule.refuse(Convert)
def a_plantation_converts_its_own_crop(game: View, convert: Convert) -> str | None:
    crop = food_income.crop(game, convert.square)
    if convert.square not in plantations(game, convert.actor):
        return f"You have no Cotton Plantation at {name_of(convert.square)}."
    if max(_converting(game, convert.actor, convert.square), convert.food) > crop:
        return f"{name_of(convert.square)} yields only {crop} food."
    return None


def _converting(game: View, player: Player, square: Square) -> int:
    return sum([order.food for order in sealed_orders.given_by(game, player, Convert) if order.square == square])


@rule.replace(food_income.Harvested)
def cotton_is_sold_for_gold(game: Game, harvest: food_income.Harvested) -> Event | None:
    if harvest.square not in plantations(game, harvest.player):
        return None
    gold = min(_converting(game, harvest.player, harvest.square), harvest.food)
    if not gold:
        return None
    resources.earn(game, harvest.player, gold, "gold", f"cotton at {name_of(harvest.square)}")
    return harvest.but(food=harvest.food - gold)


# Losing buildings


@rule.refuse(Raze)
def only_a_fighter_among_enemy_buildings_razes(game: View, raze: Raze) -> str | None:
    if not units.is_fighter(game, raze.unit):
        return "Only a fighter can raze."
    among_them = others_have_built(game, raze.actor, game[units.SQUARE, raze.unit])
    return None if among_them else "No other player has a building where it stands."


@rule.during(turns.RAZING)
def razers_who_held_their_ground_raze(game: Game) -> None:
    razers = [raze for raze in sealed_orders.given(game, Raze) if units.obeys(game, raze)]
    for raze in sorted(razers, key=lambda raze: (game[units.SQUARE, raze.unit], raze.unit)):
        if not game[moving.TRAIL, raze.unit] and not game.objection(raze):
            game.happen(Razed(raze.unit, game[units.SQUARE, raze.unit]))


@rule.carry_out(Razed)
def the_buildings_are_destroyed(game: Game, razed: Razed) -> None:
    for building in at(game, razed.square):
        game.destroy(BUILDINGS, building)


@rule.after(core.Left)
def buildings_go_with_their_builder(game: Game, left: core.Left) -> None:
    for building in game.where(BUILDER, left.player):
        game.destroy(BUILDINGS, building)


@rule.whenever(TYPE)
def buildings_vanish_with_their_kind(game: Game) -> None:
    kinds = game[KINDS]
    for building, kind in game.items(TYPE):
        if kind not in kinds:
            game.destroy(BUILDINGS, building)


@invariant(rule)
def a_square_holds_one_building_of_each_kind(game: View) -> bool:
    built = [(game[SITE, building], game[TYPE, building]) for building in game.all(BUILDINGS)]
    return len(built) == len(set(built))


@invariant(rule)
def no_building_outlasts_its_builder(game: View) -> bool:
    return all(builder in game.players for _, builder in game.items(BUILDER))
