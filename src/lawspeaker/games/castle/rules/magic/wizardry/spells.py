"""The six spells, and the orders of the two that need a path or a square."""

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import SQUARE, Unit, UnitKind, moving
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board
from lawspeaker.games.castle.rules.land.board import Path, Square
from lawspeaker.games.castle.rules.magic.wizardry import casting, research
from lawspeaker.games.castle.rules.magic.wizardry.casting import Cast, Casting, WasCast
from lawspeaker.games.castle.rules.magic.wizardry.research import SPELLS, KindOfSpell, Spell

rule = Rule("castle/wizardry/spells", "Spells")

MIGHT = rule.add(SPELLS, Spell("might", "Might", {"mana": 1}, research=None, adds={"combat": 1}, target="fighter"))
HASTE = rule.add(
    SPELLS, Spell("haste", "Haste", {"mana": 1}, research={"gold": 1, "mana": 1}, adds={"movement": 1}, target="unit")
)
SUMMON = rule.add(
    SPELLS, Spell("summon-elemental", "Summon Elemental", {"mana": 2}, research={"gold": 2, "mana": 1}, adds={})
)
TELEPORT = rule.add(SPELLS, Spell("teleport", "Teleport", {"mana": 3}, research={"gold": 2, "mana": 2}, adds={}))
EARTHQUAKE = rule.add(
    SPELLS,
    Spell("earthquake", "Earthquake", {"mana": 3}, research={"gold": 3, "mana": 3}, adds={"siege": 4}, target="Mage"),
)
TRANSMUTATION = rule.add(
    SPELLS,
    Spell(
        "transmutation", "Alchemist's Transmutation", {"mana": 10}, research={"gold": 5, "mana": 5}, adds={"gold": 1}
    ),
)
ELEMENTAL = rule.add(units.KINDS, UnitKind("elemental", "Elemental", "Δ", movement=2, combat=1))

# Both last only from the casting until they are carried out, later in the same turn.
ERRAND = rule.attribute("_errand", of=Unit, holds=Path, default=(), seen_by=EVERYONE)
BOUND_FOR = rule.attribute("_bound_for", of=Unit, holds=Square | None, seen_by=EVERYONE)


@rule.action(
    "summon with {unit} [to {path}]",
    "summon elemental with {unit} [to {path}]",
    "cast summon [elemental] with {unit} to {path}",
)
class Summon(Casting):
    """Have a Mage summon an Elemental for this turn, and send it along a path."""

    path: Path = ()

    def spell_cast(self) -> KindOfSpell:
        return SUMMON


@rule.action("teleport {unit} to {square}", "cast teleport with {unit} to {square}")
class Teleport(Casting, moving.Journey):
    """Have a Mage teleport to any square, instead of moving."""

    square: Square

    def spell_cast(self) -> KindOfSpell:
        return TELEPORT


@rule.event("{unit} vanishes at {square}.", seen_by=EVERYONE)
class Vanished(units.Gone):
    pass


# Summon Elemental


@rule.options(Summon, "path")
def paths_for_an_elemental(game: View, player: Player, unit: Unit) -> list[Path]:
    return moving.paths_from(game, game[SQUARE, unit], game[units.KINDS][ELEMENTAL].movement)


@rule.refuse(Summon)
def its_path_must_be_walkable(game: View, summon: Summon) -> str | None:
    return moving.path_objection(game, game[SQUARE, summon.unit], summon.path, game[units.KINDS][ELEMENTAL].movement)


@rule.carry_out(WasCast)
def an_elemental_appears(game: Game, cast: WasCast) -> None:
    if cast.spell == SUMMON:
        elemental = units.make(game, ELEMENTAL, cast.player, game[SQUARE, cast.mage])
        for summon in units.orders_for(game, cast.mage, Summon):
            game[ERRAND, elemental] = summon.path


@rule.during(turns.SETTING_OUT)
def elementals_set_out(game: Game) -> None:
    for elemental, path in game.items(ERRAND):
        moving.set_out(game, elemental, path)
    game.clear(ERRAND)


@rule.during(turns.TURN_END)
def elementals_vanish(game: Game) -> None:
    for elemental in game.where(units.KIND, ELEMENTAL):
        game.happen(Vanished(elemental, game[SQUARE, elemental]))


# Teleport


@rule.bar(Teleport)
def teleport_must_be_known(game: View, player: Player) -> str | None:
    return None if TELEPORT in research.known(game, player) else "You have not researched Teleport."


@rule.options(Teleport, "square")
def any_square(game: View, player: Player, unit: Unit) -> tuple[Square, ...]:
    return board.grid(game).squares


@rule.refuse(Cast)
def a_teleport_names_its_square(game: View, cast: Cast) -> str | None:
    return f"Say where to go: teleport {cast.unit} to SQUARE." if cast.spell == TELEPORT else None


@rule.refuse(Teleport)
def a_teleport_goes_somewhere_else(game: View, teleport: Teleport) -> str | None:
    return "The Mage is there already." if teleport.square == game[SQUARE, teleport.unit] else None


@rule.carry_out(WasCast)
def the_caster_is_bound_for_its_square(game: Game, cast: WasCast) -> None:
    for teleport in units.orders_for(game, cast.mage, Teleport):
        game[BOUND_FOR, cast.mage] = teleport.square


@rule.during(casting.SPELLCASTING, after=[casting.spells_are_cast])
def teleports_land_together(game: Game) -> None:
    landings = tuple((mage, square) for mage, square in game.items(BOUND_FOR) if square)
    game.clear(BOUND_FOR)
    moving.enter(game, landings)
