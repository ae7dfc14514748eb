"""A Part may have a Power, for the Party that controls the Part as the turn opens. Each Power works once a day,
whoever holds it, and ordering it spends it even if it does nothing. A day is {turns_per_day} turns, counted
from the first, whatever the clock says."""

from typing import Literal

from lawspeaker.engine import EVERYONE, Count, Game, Player, Rule, View, core
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import board
from lawspeaker.games.unicycle.rules.land.board import Part
from lawspeaker.procedure.sealed_orders import Order, given, given_by

rule = Rule("unicycle/powers", "Powers", needs=[turns.rule])
TURNS_PER_DAY = rule.setting("turns_per_day", Literal[1, 2, 4, 8], 4)

CONTROLLER = rule.attribute("controller", of=Part, holds=Player | None, seen_by=EVERYONE)
LAST_USED = rule.attribute("power_last_used", of=Part, holds=Count, default=0, seen_by=EVERYONE)


def day_of(game: View, turn: int) -> int:
    return (turn - 1) // game[TURNS_PER_DAY] + 1


def ready_on(game: View, part: Part) -> int:
    """The first turn on which a Part's Power can be used again."""
    return day_of(game, game[LAST_USED, part]) * game[TURNS_PER_DAY] + 1


def unless_usable(game: View, party: Player, part: Part) -> str | None:
    name = board.GRAPH.regions[part].name
    if game[CONTROLLER, part] != party:
        return f"That Power is for whoever held all of the {name} as the turn opened."
    if game[turns.TURN] < ready_on(game, part):
        return f"The Power of the {name} has been used today. It is ready again on turn {ready_on(game, part)}."
    return None


def unless_once(game: View, order: Order) -> str | None:
    return "That order is on the sheet twice." if len(given_by(game, order.actor, type(order))) > 1 else None


def use(game: Game, part: Part, kind: type[Order]) -> Player | None:
    """Spend a Part's Power if it was ordered, and say who ordered it."""
    for order in given(game, kind):
        game[LAST_USED, part] = game[turns.TURN]
        return order.actor
    return None


@rule.on_enact
@rule.during(turns.OPENING)
def judge_who_controls_each_part(game: Game) -> None:
    for part in board.GRAPH.regions:
        game[CONTROLLER, part] = board.controller(game, part)


@rule.after(core.Left)
def a_leaver_controls_nothing(game: Game, left: core.Left) -> None:
    for part in game.where(CONTROLLER, left.player):
        game[CONTROLLER, part] = None
