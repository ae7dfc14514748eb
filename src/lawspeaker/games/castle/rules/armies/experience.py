"""Each fighter of the winning side that is still in the square gains {xp_per_victory} XP after a fight with units or a
duel. Sieges earn none, and nor do units that belong to no player.

XP buys promotions, before the turn's moves, in alphabetical order for each unit. They work at once, and a unit may
have several of a kind. Each costs its price below, and {surcharge} more for every promotion that the unit has.

- Castle Defense, {castle_defense_cost} XP: +{castle_defense_adds_combat_on_castle} Combat on its owner's castle.
- Defense, {defense_cost} XP: +{defense_adds_combat_at_rest} Combat against units, in a turn when it is not ordered off
  its square.
- Heroic, {heroic_cost} XP: +{heroic_adds_hit_points} hit point and +{heroic_adds_combat} Combat.
- Maneuver, {maneuver_cost} XP: on a fatal hit it rolls a die of {escape_die_sides} sides for each Maneuver that it has.
  On any {escape_roll} or more it retreats, alive, to a random neighbouring square with no hostile unit or enemy castle.
  It sets off nothing there, and moves no more that turn. With nowhere to go, it dies.
- Mobility, {mobility_cost} XP: +{mobility_adds_movement} Movement. A path may count on Mobility that is ordered on the
  same sheet, and is cut short if the promotion fails.
- Toughened, {toughened_cost} XP: +{toughened_adds_hit_points} hit point.

A unit starts with {starting_hit_points} hit point. A hit takes one, and kills only when it takes the last. Wounds never
heal."""

from collections.abc import Sequence
from typing import Annotated

from lawspeaker.engine import EVERYONE, Count, Event, Game, Kind, Player, Rule, View, counted
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.armies.units import OWNER, SQUARE, Unit, moving
from lawspeaker.games.castle.rules.economy import items
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board, castle_defence, castles
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.procedure import sealed_orders

rule = Rule("castle/experience", "Experience", needs=[combat.rule, castles.rule])
XP_PER_VICTORY = rule.parameter("xp_per_victory", 1)
SURCHARGE = rule.parameter("surcharge", 1)
STARTING_HIT_POINTS = rule.parameter("starting_hit_points", 1, least=1, most=100)
ESCAPE_DIE_SIDES = rule.parameter("escape_die_sides", 6, least=1)
ESCAPE_ROLL = rule.parameter("escape_roll", 5, least=1)


class Promotion(Kind):
    cost: int
    adds: dict[str, int]  # to movement, hit_points, combat, combat_at_rest or combat_on_castle


KINDS = rule.kinds("promotion", Promotion)
KindOfPromotion = Annotated[str, KINDS]
CASTLE_DEFENSE = rule.add(KINDS, Promotion("castle-defense", "Castle Defense", cost=2, adds={"combat_on_castle": 1}))
DEFENSE = rule.add(KINDS, Promotion("defense", "Defense", cost=2, adds={"combat_at_rest": 1}))
HEROIC = rule.add(KINDS, Promotion("heroic", "Heroic", cost=10, adds={"hit_points": 1, "combat": 1}))
MANEUVER = rule.add(KINDS, Promotion("maneuver", "Maneuver", cost=2, adds={}))
MOBILITY = rule.add(KINDS, Promotion("mobility", "Mobility", cost=3, adds={"movement": 1}))
TOUGHENED = rule.add(KINDS, Promotion("toughened", "Toughened", cost=4, adds={"hit_points": 1}))

XP = rule.attribute("xp", of=Unit, holds=Count, default=0, seen_by=EVERYONE)
PROMOTIONS = rule.attribute("promotions", of=Unit, holds=tuple[KindOfPromotion, ...], default=(), seen_by=EVERYONE)
WOUNDS = rule.attribute("wounds", of=Unit, holds=Count, default=0, seen_by=EVERYONE)

PROMOTING = rule.step(
    "promotions", within=turns.PREPARATION, after=[castle_defence.repairs_are_made], before=[items.USING]
)


@rule.action("promote {unit} with {promotion}", "promote {unit} to {promotion}", "promote {unit}: {promotion}")
class Promote(units.UnitOrder):
    """Spend a unit's XP on a promotion, before this turn's moves."""

    promotion: KindOfPromotion


@rule.event("{unit} gains {xp} XP.", seen_by=EVERYONE)
class Learned(Event):
    unit: Unit
    xp: int


@rule.event("{unit} takes the promotion {promotion} for {xp} XP.", seen_by=EVERYONE)
class Promoted(Event):
    unit: Unit
    promotion: KindOfPromotion
    xp: int


@rule.event("{unit} does not get {promotion}: it costs {xp} XP.", seen_by=EVERYONE)
class PassedOver(Event):
    unit: Unit
    promotion: KindOfPromotion
    xp: int


@rule.event("{unit} is wounded, and has {left} left.", seen_by=EVERYONE)
class Wounded(Event):
    unit: Unit
    left: str


@rule.event("{unit} tries to slip away, and rolls {dice}.", seen_by=EVERYONE)
class Dodged(Event):
    unit: Unit
    dice: tuple[int, ...]


@rule.event("{unit} retreats to {square}.", seen_by=EVERYONE)
class Retreated(Event):
    unit: Unit
    square: Square


@rule.query
def price(game: View, unit: Unit, promotion: KindOfPromotion) -> int:
    return game[KINDS][promotion].cost + game[SURCHARGE] * len(game[PROMOTIONS, unit])


@rule.query
def hit_points(game: View, unit: Unit) -> int:
    return game[STARTING_HIT_POINTS] + _added(game, game[PROMOTIONS, unit], "hit_points") - game[WOUNDS, unit]


def _added(game: View, promotions: Sequence[KindOfPromotion], to: str) -> int:
    if not promotions:
        return 0
    kinds = game[KINDS]
    return sum([kinds[promotion].adds.get(to, 0) for promotion in promotions if promotion in kinds])


# Earning and spending


@rule.after(combat.Ends)
def victors_gain_experience(game: Game, ends: combat.Ends) -> None:
    for unit in ends.victors:
        if game[OWNER, unit] and game[XP_PER_VICTORY]:
            game.happen(Learned(unit, game[XP_PER_VICTORY]))


@rule.carry_out(Learned)
def experience_grows(game: Game, learned: Learned) -> None:
    game[XP, learned.unit] += learned.xp


@rule.options(Promote, "unit")
def units_with_xp_to_spend(game: View, player: Player) -> list[Unit]:
    return [unit for unit in units.owned_by(game, player) if affordable(game, player, unit)]


@rule.options(Promote, "promotion")
def affordable(game: View, player: Player, unit: Unit) -> list[KindOfPromotion]:
    xp = game[XP, unit]
    return [promotion for promotion in game[KINDS] if price(game, unit, promotion) <= xp]


@rule.refuse(Promote)
def only_fighters_are_promoted(game: View, promote: Promote) -> str | None:
    return None if units.is_fighter(game, promote.unit) else "Only a fighter can be promoted."


@rule.during(PROMOTING)
def promotions_are_bought(game: Game) -> None:
    kinds = game[KINDS]
    orders = [order for order in sealed_orders.given(game, Promote) if units.obeys(game, order)]
    for unit, _, promotion in sorted(
        (o.unit, kinds[o.promotion].name, o.promotion) for o in orders if o.promotion in kinds
    ):
        xp = price(game, unit, promotion)
        game.happen(Promoted(unit, promotion, xp) if xp <= game[XP, unit] else PassedOver(unit, promotion, xp))


@rule.carry_out(Promoted)
def it_holds_the_promotion(game: Game, promoted: Promoted) -> None:
    game[XP, promoted.unit] -= promoted.xp
    game[PROMOTIONS, promoted.unit] += (promoted.promotion,)


# What promotions do


@rule.adjust(moving.movement)
def promotions_add_to_movement(game: View, movement: int, unit: Unit) -> int:
    return movement + _added(game, game[PROMOTIONS, unit], "movement")


@rule.adjust(moving.reach)
def a_path_may_count_on_a_promotion(game: View, reach: int, unit: Unit) -> int:
    for order in units.orders_for(game, unit, Promote):
        reach += _added(game, [order.promotion], "movement")
    return reach


@rule.adjust(combat.strength)
def promotions_add_to_combat(game: View, strength: int, unit: Unit, against: str) -> int:
    held = game[PROMOTIONS, unit]
    if not held:
        return strength
    owner = game[OWNER, unit]
    if against == combat.OTHER_UNITS and not units.is_ordered(game, unit, moving.Journey):
        strength += _added(game, held, "combat_at_rest")
    if owner and game[SQUARE, unit] == game[castles.CASTLE, owner]:
        strength += _added(game, held, "combat_on_castle")
    return strength + _added(game, held, "combat")


@rule.replace(combat.Hit)
def a_hit_need_not_kill(game: Game, hit: combat.Hit) -> Event | None:
    left = hit_points(game, hit.unit) - 1
    return Wounded(hit.unit, counted(left, "hit point")) if left > 0 else _escape(game, hit.unit)


def _escape(game: Game, unit: Unit) -> Retreated | None:
    tries = game[PROMOTIONS, unit].count(MANEUVER)
    if not tries:
        return None
    dice = game.dice(tries, game[ESCAPE_DIE_SIDES])
    game.happen(Dodged(unit, dice))
    refuges = [
        square
        for square in board.grid(game).neighbours(game[SQUARE, unit])
        if castles.lord_of(game, square) in (None, game[OWNER, unit]) and not units.has_hostile(game, unit, square)
    ]
    return Retreated(unit, game.pick(refuges)) if refuges and max(dice) >= game[ESCAPE_ROLL] else None


@rule.carry_out(Wounded)
def the_wound_never_heals(game: Game, wounded: Wounded) -> None:
    game[WOUNDS, wounded.unit] += 1


@rule.carry_out(Retreated)
def it_slips_away(game: Game, retreated: Retreated) -> None:
    moving.shift(game, retreated.unit, retreated.square)
