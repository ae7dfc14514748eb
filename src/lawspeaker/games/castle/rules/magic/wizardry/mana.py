"""Mana, the buildings that yield it, and the Mages who spend it."""

from lawspeaker.engine import EVERYONE, Count, Game, Player, Rule, View
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import Unit, UnitKind
from lawspeaker.games.castle.rules.economy import buildings, resources
from lawspeaker.games.castle.rules.economy.buildings import BuildingKind
from lawspeaker.games.castle.rules.government import turns

rule = Rule("castle/wizardry/mana", "Mana")
STARTING_MANA = rule.parameter("starting_mana", 0)
GUILD_MANA = rule.parameter("guild_mana", 2)
GENERATOR_MANA = rule.parameter("generator_mana", 1)

MANA = rule.attribute("mana", of=Player, holds=Count, default=0, seen_by=EVERYONE)
rule.add(resources.RESOURCES, resources.Resource("mana", "mana", MANA))

GUILD = rule.add(buildings.KINDS, BuildingKind("wizards-guild", "Wizard's Guild", "🔮", cost={"gold": 4, "food": 2}))
GENERATOR = rule.add(
    buildings.KINDS, BuildingKind("thaumaturgic-generator", "Thaumaturgic Generator", "⚡", cost={"gold": 2, "mana": 1})
)
MAGE = rule.add(
    units.KINDS,
    UnitKind("mage", "Mage", "M", movement=2, combat=0, cost={"gold": 2, "food": 1, "mana": 2}, made_at=GUILD),
)


def is_mage(game: View, unit: Unit) -> bool:
    return game[units.KIND, unit] == MAGE


@rule.equip
def starting_mana(game: Game, player: Player) -> None:
    game[MANA, player] = game[STARTING_MANA]


@rule.during(turns.INCOME)
def guilds_and_generators_yield_mana(game: Game) -> None:
    for player in game.players:
        if guilds := buildings.working(game, player, GUILD):
            resources.earn(game, player, len(guilds) * game[GUILD_MANA], "mana", "their wizards")
        if generators := buildings.working(game, player, GENERATOR):
            resources.earn(game, player, len(generators) * game[GENERATOR_MANA], "mana", "their generators")
