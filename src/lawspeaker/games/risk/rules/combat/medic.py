"""A Soldier at a Hospital can become a Medic, for {medic_cost} in {medic_turns}: Attack {medic_attack}, Defence
{medic_defence}, Harvest {medic_harvest}. It has {healing_points} healing points. Each restores one hit point to a unit
of its own domain within {healing_range} steps by air, itself included. A busy Medic heals nobody.

A Medic starts in automatic mode. It then heals its owner's units after every order, round of dice and step, on
anyone's turn, those with the fewest hit points first. In manual mode it heals only when ordered to, and any player's
unit. With no points left, it may buy as many again at a Hospital for {restock_cost}.

If hit points are not in force, they are enacted with this rule."""

from typing import Any, Literal

from lawspeaker.engine import EVERYONE, OWNER, Attribute, Count, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import unit_training, units
from lawspeaker.games.risk.rules.armies.units import Unit, UnitKind
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.combat import attack, hit_points
from lawspeaker.games.risk.rules.combat.hit_points import HIT_POINTS
from lawspeaker.games.risk.rules.figures import Distance
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.procedure.money import MILLION, Dollars, pay, unless_affordable

rule = Rule("risk/medic", "Medics", needs=[unit_training.rule], brings=[hit_points.rule])
FULL_KIT = rule.parameter("healing_points", 5, most=1_000)
HEALING_RANGE = rule.setting("healing_range", Distance, 1)
RESTOCK_COST = rule.setting("restock_cost", Dollars, 2 * MILLION)
MEDIC = rule.add(
    units.KINDS,
    UnitKind(
        "medic", "Medic", "M", attack=3, defence=3, harvest=0,
        cost=3 * MILLION, turns=1, upgrades_from=units.SOLDIER, made_at=hit_points.PURPOSE,
    ),
)  # fmt: skip

Mode = Literal["automatic", "manual"]
POINTS = rule.attribute("healing_points_left", of=Unit, holds=Count, default=0, seen_by=EVERYONE)
MODE = rule.attribute("mode", of=Unit, holds=Mode, default="automatic", seen_by=OWNER)


class MedicOrder(turns.Order):
    medic: Unit


@rule.action("switch {medic} to {mode}", text="{medic} is in {mode} mode.", seen_by=OWNER)
class Switch(MedicOrder):
    """Say whether a Medic heals by itself."""

    mode: Mode


@rule.action("heal {patient} with {medic}", seen_by=OWNER)
class Heal(MedicOrder, turns.BoardOrder):
    """Have a Medic in manual mode restore one hit point."""

    patient: Unit


@rule.action("restock {medic}", text="{medic} is restocked.", seen_by=EVERYONE)
class Restock(MedicOrder, turns.BoardOrder):
    """Buy new healing points for a Medic at a Hospital that has none left."""


def is_medic(game: View, unit: Unit) -> bool:
    return units.is_a(game, game[units.KIND, unit], MEDIC)


def patients(game: View, medic: Unit) -> list[Unit]:
    """The hurt units in its reach, whoever owns them."""
    domain, near = (
        units.kind_of(game, medic).domain,
        hex_map.within(game, game[units.LOCATION, medic], game[HEALING_RANGE]),
    )
    hurt = (unit for territory in near for unit in units.at(game, territory) if hit_points.is_hurt(game, unit))
    return sorted(unit for unit in hurt if units.kind_of(game, unit).domain == domain)


def _treat(game: Game, medic: Unit, patient: Unit) -> None:
    game[POINTS, medic] -= 1
    hit_points.heal(game, patient, 1)


@rule.after(unit_training.Trained)
def a_new_medic_has_a_full_kit(game: Game, trained: unit_training.Trained) -> None:
    game[POINTS, trained.unit] = game[FULL_KIT] if is_medic(game, trained.unit) else 0


@rule.whenever(HIT_POINTS, hit_points.LEVEL, POINTS, MODE, *units.DISPOSITIONS, turns.ON_TURN)
@rule.during(turns.RECOVERY, before=[hit_points.hospitals_heal])
def automatic_medics_heal_their_own(game: Game) -> None:
    for medic, _ in game.items(POINTS):
        owner = game[units.OWNER, medic]
        if game[MODE, medic] == "automatic" and not units.busy(game, medic):
            while game[POINTS, medic] and (own := [u for u in patients(game, medic) if game[units.OWNER, u] == owner]):
                _treat(game, medic, min(own, key=lambda unit: game[HIT_POINTS, unit]))


@rule.after(attack.Battle)
def also_between_rounds(game: Game, battle: attack.Battle) -> None:
    automatic_medics_heal_their_own(game)


@rule.options(MedicOrder, "medic")
def own_medics(game: View, player: Player) -> list[Unit]:
    kinds = [kind for kind in game[units.KINDS] if units.is_a(game, kind, MEDIC)]
    return [unit for kind in kinds for unit in game.where(units.KIND, kind) if game[units.OWNER, unit] == player]


@rule.bar(MedicOrder)
def it_takes_a_medic(game: View, player: Player) -> str | None:
    return None if own_medics(game, player) else "You have no Medic."


@rule.refuse(MedicOrder)
def only_ones_own_medic_is_ordered(game: View, order: MedicOrder) -> str | None:
    if order.medic not in own_medics(game, order.actor):
        return f"{units.UNITS.label(game, order.medic)} is no Medic of yours."
    if isinstance(order, Switch):
        return f"It is in {order.mode} mode already." if game[MODE, order.medic] == order.mode else None
    return units.unless_ready(game, order.actor, [order.medic], None)


@rule.carry_out(Switch)
def switch_it(game: Game, order: Switch) -> None:
    game[MODE, order.medic] = order.mode


@rule.options(Heal, "patient")
def the_hurt_in_reach(game: View, player: Player, medic: Unit) -> list[Unit]:
    return patients(game, medic)


@rule.refuse(Heal)
def a_manual_medic_heals_the_hurt_in_reach(game: View, order: Heal) -> str | None:
    if game[MODE, order.medic] != "manual":
        return "Switch that Medic to manual first."
    if not game[POINTS, order.medic]:
        return "That Medic has no healing points left."
    return None if order.patient in patients(game, order.medic) else "That is no hurt unit within the Medic's reach."


@rule.carry_out(Heal)
def heal_it(game: Game, order: Heal) -> None:
    _treat(game, order.medic, order.patient)


@rule.refuse(Restock)
def an_empty_kit_is_filled_at_a_hospital(game: View, order: Restock) -> str | None:
    if game[POINTS, order.medic]:
        return "A Medic restocks only when it has no healing points left."
    if not buildings.working(game, order.actor, game[units.LOCATION, order.medic], hit_points.PURPOSE):
        return "A Medic restocks only at a finished Hospital."
    return unless_affordable(game, order.actor, game[RESTOCK_COST])


@rule.carry_out(Restock)
def fill_it(game: Game, order: Restock) -> None:
    pay(game, order.actor, game[RESTOCK_COST])
    game[POINTS, order.medic] = game[FULL_KIT]


@rule.adjust(units.lasting)
def its_kit_lasts(game: View, lasting: tuple[Attribute[int, Any], ...]) -> tuple[Attribute[int, Any], ...]:
    return (*lasting, POINTS)


@rule.adjust(units.notes)
def its_kit_is_shown(game: View, notes: tuple[str, ...], unit: Unit) -> tuple[str, ...]:
    if not is_medic(game, unit):
        return notes
    return (*notes, f"{game[POINTS, unit]} healing points", *([game[MODE, unit]] if game.sees(MODE, unit) else []))
