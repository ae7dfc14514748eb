"""An Elf Enclave costs {elf_enclave_cost_gold} gold and {elf_enclave_cost_food} food, and makes Elves. An Elf has
Movement {elf_movement} and Combat {elf_combat}, and costs {elf_cost_gold} gold and {elf_cost_food} food.

Elves and Dwarves do not mix. No player may have both, and no player may have both an Elf Enclave and a Dwarven
Enclave. A purchase that would break either ban is skipped."""

from lawspeaker.engine import Player, Rule, View
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.armies.units import KindOfUnit, UnitKind, recruiting
from lawspeaker.games.castle.rules.economy import buildings
from lawspeaker.games.castle.rules.economy.buildings import BuildingKind, KindOfBuilding
from lawspeaker.games.castle.rules.land.board import Square

rule = Rule("castle/elves", "Elves", needs=[buildings.rule, combat.rule])
ENCLAVE = rule.add(buildings.KINDS, BuildingKind("elf-enclave", "Elf Enclave", "🌳", cost={"gold": 2, "food": 2}))
ELF = rule.add(
    units.KINDS, UnitKind("elf", "Elf", "E", movement=3, combat=1, cost={"gold": 1, "food": 2}, made_at=ENCLAVE)
)

RIVAL_UNIT = {ELF: "dwarf", "dwarf": ELF}
RIVAL_ENCLAVE = {ENCLAVE: "dwarven-enclave", "dwarven-enclave": ENCLAVE}


@rule.query
def must_keep_them_apart(game: View, player: Player) -> bool:
    return True


@rule.adjust(recruiting.hindrance)
def elves_and_dwarves_do_not_mix(
    game: View, hindrance: str | None, player: Player, kind: KindOfUnit, square: Square
) -> str | None:
    rival = RIVAL_UNIT.get(kind)
    has_rivals = rival and any(game[units.KIND, unit] == rival for unit in units.owned_by(game, player))
    return "Elves and Dwarves do not mix" if has_rivals and must_keep_them_apart(game, player) else hindrance


@rule.adjust(buildings.obstacle)
def nor_do_their_enclaves(
    game: View, obstacle: str | None, player: Player, kind: KindOfBuilding, square: Square
) -> str | None:
    rival = RIVAL_ENCLAVE.get(kind)
    has_rival = rival and buildings.built_by(game, player, rival)
    return "no player may have both Enclaves" if has_rival and must_keep_them_apart(game, player) else obstacle
