"""No player may choose to do anything that would leave them with less than no Monopoly Money, or that would deepen such
a debt. So the Bank gives no overdraft. A mere risk of loss is allowed, and debts that exist stand."""

from lawspeaker.engine import Player, Rule, View
from lawspeaker.games.nomopoly.rules.things import bank, monopoly_money
from lawspeaker.games.nomopoly.rules.things.monopoly_money import MONOPOLY_MONEY, monopoly_dollars

rule = Rule("nomopoly/monopoly-money-floor", "No Monopoly Money on credit", needs=[monopoly_money.rule])


@rule.bar(bank.SellMonopolyMoney)
def only_with_some_to_sell(game: View, player: Player) -> str | None:
    return None if game[MONOPOLY_MONEY, player] > 0 else "You have no Monopoly Money to sell."


@rule.refuse(bank.SellMonopolyMoney, overrides=[bank.no_further_than_the_overdraft])
def no_more_than_one_has(game: View, sale: bank.SellMonopolyMoney) -> str | None:
    most = game[MONOPOLY_MONEY, sale.actor]
    return f"You may sell at most {monopoly_dollars(max(most, 0))}." if sale.amount > most else None
