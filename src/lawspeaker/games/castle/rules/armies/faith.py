"""A Church costs {church_cost_gold} gold. A Knight that ends a turn at a working Church of its owner gains
{faith_per_turn} Faith, even if the Church was built that turn.

A Knight that is ordered to use Faith spends one point as each of its combats begins, for +{faith_bonus} Combat in
every round of that combat. A fight with units, a duel and a siege roll are separate combats."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Rule, View
from lawspeaker.games.castle.rules.armies import combat, knights, units
from lawspeaker.games.castle.rules.armies.units import Unit
from lawspeaker.games.castle.rules.economy import buildings
from lawspeaker.games.castle.rules.economy.buildings import BuildingKind
from lawspeaker.games.castle.rules.government import turns

rule = Rule("castle/faith", "Faith", needs=[buildings.rule, knights.rule])
CHURCH = rule.add(buildings.KINDS, BuildingKind("church", "Church", "⛪", cost={"gold": 2}))
FAITH_PER_TURN = rule.parameter("faith_per_turn", 1)
FAITH_BONUS = rule.parameter("faith_bonus", 2)

FAITH = rule.attribute("faith", of=Unit, holds=Count, default=0, seen_by=EVERYONE)
INSPIRED = rule.attribute("_inspired", of=Unit, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("use faith with {unit}", "use faith {unit}", "faith {unit}")
class UseFaith(units.UnitOrder):
    """Have a Knight spend a point of Faith on each combat that it meets this turn."""


@rule.event("{unit} prays, and has {faith} Faith.", seen_by=EVERYONE)
class Prayed(Event):
    unit: Unit
    faith: int


@rule.event("{unit} spends a point of Faith.", seen_by=EVERYONE)
class Inspired(Event):
    unit: Unit


@rule.during(turns.TURN_END)
def knights_at_church_gain_faith(game: Game) -> None:
    for player in game.players:
        for square in buildings.working(game, player, CHURCH):
            for unit in units.at(game, square):
                if knights.is_knight(game, unit) and game[units.OWNER, unit] == player:
                    game.happen(Prayed(unit, game[FAITH, unit] + game[FAITH_PER_TURN]))


@rule.carry_out(Prayed)
def faith_grows(game: Game, prayed: Prayed) -> None:
    game[FAITH, prayed.unit] = prayed.faith


@rule.refuse(UseFaith)
def only_a_knight_with_faith_uses_it(game: View, order: UseFaith) -> str | None:
    return None if game[FAITH, order.unit] else f"{units.UNITS.label(game, order.unit)} has no Faith to use."


@rule.after(combat.Begins)
def faith_is_spent_as_a_combat_begins(game: Game, begins: combat.Begins) -> None:
    for unit in begins.fighters:
        if game[FAITH, unit] and units.is_ordered(game, unit, UseFaith):
            game.happen(Inspired(unit))


@rule.carry_out(Inspired)
def spend_the_point(game: Game, inspired: Inspired) -> None:
    game[FAITH, inspired.unit] -= 1
    game[INSPIRED, inspired.unit] = True


@rule.adjust(combat.strength)
def faith_adds_to_combat(game: View, strength: int, unit: Unit, against: str) -> int:
    return strength + game[FAITH_BONUS] if game[INSPIRED, unit] else strength


@rule.after(combat.Ends)
def the_bonus_lasts_one_combat(game: Game, ends: combat.Ends) -> None:
    game.clear(INSPIRED)
