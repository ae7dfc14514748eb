"""How Mages cast spells, and what a spell adds to its target."""

from collections.abc import Sequence

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.armies.units import OWNER, SQUARE, Unit, moving
from lawspeaker.games.castle.rules.economy import items, resources
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castle_defence
from lawspeaker.games.castle.rules.magic.wizardry import mana, research
from lawspeaker.games.castle.rules.magic.wizardry.research import SPELLS, KindOfSpell
from lawspeaker.procedure import sealed_orders

rule = Rule("castle/wizardry/casting", "Casting spells")

ENCHANTMENTS = rule.attribute("_enchantments", of=Unit, holds=tuple[KindOfSpell, ...], default=(), seen_by=EVERYONE)

SPELLCASTING = rule.step("spells", within=turns.PREPARATION, after=[research.STUDY, items.USING])


class Casting(units.UnitOrder):
    """An order that has a Mage cast a spell. A spell that needs more than a target has an order of its own."""

    def spell_cast(self) -> KindOfSpell:
        raise NotImplementedError


@rule.action("cast {spell} with {unit} [on {target}]", "cast {spell} on {target} with {unit}")
class Cast(Casting):
    """Have a Mage cast a spell, on itself unless you name another of your units in its square."""

    spell: KindOfSpell
    target: Unit | None = None

    def spell_cast(self) -> KindOfSpell:
        return self.spell


@rule.event("{mage} casts {spell}.", seen_by=EVERYONE)
class WasCast(Event):
    player: Player
    mage: Unit
    spell: KindOfSpell


@rule.event("{mage} casts {spell} on {target}.", seen_by=EVERYONE)
class Enchanted(WasCast):
    target: Unit


def added(game: View, spells: Sequence[KindOfSpell], to: str) -> int:
    return sum(game[SPELLS][spell].adds.get(to, 0) for spell in spells if spell in game[SPELLS]) if spells else 0


@rule.options(Casting, "unit")
def mages(game: View, player: Player) -> list[Unit]:
    return [unit for unit in units.owned_by(game, player) if mana.is_mage(game, unit)]


@rule.options(Cast, "spell")
def known_spells(game: View, player: Player, unit: Unit) -> list[KindOfSpell]:
    return research.known(game, player)


@rule.options(Cast, "target")
def friends_in_its_square(game: View, player: Player, unit: Unit, spell: KindOfSpell) -> list[Unit]:
    return [other for other in units.at(game, game[SQUARE, unit]) if game[OWNER, other] == player]


@rule.refuse(Casting)
def a_mage_casts_one_known_spell(game: View, order: Casting) -> str | None:
    if not mana.is_mage(game, order.unit):
        return "Only a Mage can cast spells."
    if order.spell_cast() not in research.known(game, order.actor):
        return f"You have not researched {SPELLS.label(game, order.spell_cast())}."
    return "A Mage casts only one spell a turn." if len(units.orders_for(game, order.unit, Casting)) > 1 else None


@rule.refuse(Cast)
def a_target_is_a_fit_friend_in_its_square(game: View, cast: Cast) -> str | None:
    spell, target = game[SPELLS][cast.spell], cast.target or cast.unit
    if spell.target is None:
        return None if target == cast.unit else f"{spell.name} takes no target."
    if target not in friends_in_its_square(game, cast.actor, cast.unit, cast.spell):
        return "The target must be one of your units in the Mage's square."
    fits = {"unit": True, "fighter": units.is_fighter(game, target), "Mage": mana.is_mage(game, target)}
    return None if fits[spell.target] else f"{spell.name} can be cast only on a {spell.target}."


@rule.during(SPELLCASTING)
def spells_are_cast(game: Game) -> None:
    allowed = [order for order in sealed_orders.given(game, Casting) if not game.objection(order)]
    for order in sorted(allowed, key=lambda order: order.unit):
        spell = game[SPELLS][order.spell_cast()]
        if not resources.buy(game, order.actor, f"to cast {spell.name}", spell.cost):
            continue
        if isinstance(order, Cast) and spell.target:
            game.happen(Enchanted(order.actor, order.unit, spell.id, order.target or order.unit))
        else:
            game.happen(WasCast(order.actor, order.unit, spell.id))


@rule.carry_out(WasCast)
def a_spell_may_make_gold(game: Game, cast: WasCast) -> None:
    resources.earn(game, cast.player, added(game, [cast.spell], "gold"), "gold", "a spell")


@rule.carry_out(Enchanted)
def it_lies_on_its_target(game: Game, enchanted: Enchanted) -> None:
    game[ENCHANTMENTS, enchanted.target] += (enchanted.spell,)


@rule.adjust(combat.strength)
def spells_add_to_combat(game: View, strength: int, unit: Unit, against: str) -> int:
    spells = game[ENCHANTMENTS, unit]
    if not spells:
        return strength
    siege = added(game, spells, "siege") if against == castle_defence.A_CASTLE else 0
    return strength + added(game, spells, "combat") + siege


@rule.adjust(moving.movement)
def spells_add_to_movement(game: View, movement: int, unit: Unit) -> int:
    return movement + added(game, game[ENCHANTMENTS, unit], "movement")


@rule.adjust(moving.reach)
def a_path_may_count_on_a_spell(game: View, reach: int, unit: Unit) -> int:
    owner = game[OWNER, unit]
    for cast in sealed_orders.given_by(game, owner, Cast) if owner else ():
        if (cast.target or cast.unit) == unit:
            reach += added(game, [cast.spell], "movement")
    return reach


@rule.during(turns.TURN_END)
def effects_end_with_the_turn(game: Game) -> None:
    game.clear(ENCHANTMENTS)
