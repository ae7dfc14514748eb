"""A Catapult costs {catapult_cost_gold} gold, has Movement {catapult_movement} and is no fighter. Instead of
moving, it may bombard a square up to {range} steps away. Before anyone moves, each unit there takes a hit on a roll
of {to_hit} or more."""

from lawspeaker.engine import Game, Rule, View
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board
from lawspeaker.procedure import sealed_orders

rule = Rule("catapult", "Catapults", needs=[combat.rule])
CATAPULT = rule.add(units.KINDS, units.UnitKind("catapult", "Catapult", "C", movement=1, combat=None, cost={"gold": 2}))
RANGE = rule.parameter("range", 3)
TO_HIT = rule.parameter("to_hit", 5)


@rule.action("bombard {square} with {unit}")
class Bombard(units.Task):
    """Have a Catapult throw rocks at a square."""

    square: board.Square


@rule.refuse(Bombard)
def a_catapult_within_range(game: View, order: Bombard) -> str | None:
    if game[units.KIND, order.unit] != CATAPULT:
        return "Only a Catapult can bombard."
    too_far = board.grid(game).distance(game[units.SQUARE, order.unit], order.square) > game[RANGE]
    return "That is out of range." if too_far else None


@rule.during(turns.PREPARATION)
def the_rocks_fly(game: Game) -> None:
    for order in sealed_orders.given(game, Bombard):
        for unit in units.at(game, order.square) if units.obeys(game, order) else ():
            if game.roll() >= game[TO_HIT]:
                game.happen(combat.Hit(unit))
