"""At the Bank a player may sell Monopoly Money at {exchange_rate} each, overdrawing by as much as {overdraft}; buy it
at the same rate; or donate {honor_price} for a point of Honor."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Action, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import features
from lawspeaker.games.nomopoly.rules.fighting import honor
from lawspeaker.games.nomopoly.rules.things import money, monopoly_money
from lawspeaker.games.nomopoly.rules.things.items import Quantity
from lawspeaker.games.nomopoly.rules.things.monopoly_money import (
    MONOPOLY_MONEY,
    MonopolyDollars,
    MonopolySums,
    monopoly_dollars,
)
from lawspeaker.procedure.money import Dollars, grant

rule = Rule("nomopoly/bank", "The Bank", needs=[features.rule, money.rule, monopoly_money.rule, honor.rule])
EXCHANGE_RATE = rule.setting("exchange_rate", Dollars, 2)
OVERDRAFT = rule.setting("overdraft", MonopolyDollars, 1000)
HONOR_PRICE = rule.setting("honor_price", Dollars, 1000)

Amount = Annotated[int, Meta(ge=1), MonopolySums()]


class Banking(Action):
    pass


@rule.action("sell {amount} to the bank", text="{actor} sells {amount} to the Bank.", seen_by=EVERYONE)
class SellMonopolyMoney(Banking):
    """Turn Monopoly Money into dollars."""

    amount: Amount


@rule.action("buy {amount} from the bank", text="{actor} buys {amount} from the Bank.", seen_by=EVERYONE)
class BuyMonopolyMoney(Banking, money.Purchase):
    """Turn dollars into Monopoly Money."""

    amount: Amount

    def listed_price(self, game: View) -> int:
        return self.amount * game[EXCHANGE_RATE]


@rule.action("donate [for {points} honor]", text="{actor} donates to the Bank for {points} Honor.", seen_by=EVERYONE)
class Donate(Banking, money.Purchase):
    """Buy Honor."""

    points: Quantity = 1

    def listed_price(self, game: View) -> int:
        return self.points * game[HONOR_PRICE]


@rule.bar(Banking)
def only_at_the_bank(game: View, player: Player) -> str | None:
    return features.unless_at(game, player, features.BANK)


@rule.refuse(SellMonopolyMoney)
def no_further_than_the_overdraft(game: View, sale: SellMonopolyMoney) -> str | None:
    most = game[MONOPOLY_MONEY, sale.actor] + game[OVERDRAFT]
    return f"You may sell at most {monopoly_dollars(max(most, 0))}." if sale.amount > most else None


@rule.carry_out(SellMonopolyMoney)
def the_bank_buys(game: Game, sale: SellMonopolyMoney) -> None:
    game[MONOPOLY_MONEY, sale.actor] -= sale.amount
    grant(game, sale.actor, sale.amount * game[EXCHANGE_RATE])


@rule.carry_out(BuyMonopolyMoney)
def the_bank_sells(game: Game, purchase: BuyMonopolyMoney) -> None:
    money.charge(game, purchase)
    game[MONOPOLY_MONEY, purchase.actor] += purchase.amount


@rule.carry_out(Donate)
def a_gift_is_honoured(game: Game, donate: Donate) -> None:
    money.charge(game, donate)
    game[honor.HONOR, donate.actor] += donate.points
