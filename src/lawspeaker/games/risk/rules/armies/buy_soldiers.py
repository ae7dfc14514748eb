"""On their turn, a player may buy Soldiers at {soldier_price} each. They join the reserve as the player's next turn
starts."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Count, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.economy import money
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.procedure.money import MILLION, MONEY, Dollars, pay, unless_affordable

rule = Rule("risk/buy-soldiers", "Soldiers for sale", needs=[units.rule, money.rule])
PRICE = rule.setting("soldier_price", Dollars, MILLION)
ON_ORDER = rule.attribute("soldiers_on_order", of=Player, holds=Count, default=0, seen_by=EVERYONE)


@rule.action("buy {count} [soldiers]", "buy {count} soldier", text="{actor} buys Soldiers: {count}.", seen_by=EVERYONE)
class Buy(turns.Order):
    """Pay now for Soldiers who arrive next turn."""

    count: Annotated[int, Meta(ge=1, le=MILLION)]


@rule.options(Buy, "count")
def a_few_or_all_that_one_can_afford(game: View, player: Player) -> list[int]:
    most = min(game[MONEY, player] // max(game[PRICE], 1), units.MOST_AT_ONCE)
    return [count for count in (1, 2, 3, most) if 0 < count <= most]


@rule.refuse(Buy)
def they_are_paid_for_at_once(game: View, order: Buy) -> str | None:
    return unless_affordable(game, order.actor, order.count * game[PRICE])


@rule.carry_out(Buy)
def order_them(game: Game, order: Buy) -> None:
    pay(game, order.actor, order.count * game[PRICE])
    game[ON_ORDER, order.actor] += order.count


@rule.during(turns.COMPLETIONS)
def they_arrive_next_turn(game: Game) -> None:
    player = turns.player(game)
    units.receive(game, player, game[ON_ORDER, player], "their purchase")
    game[ON_ORDER, player] = 0
