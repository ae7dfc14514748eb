"""Each player has money, which starts at nothing, and is paid {stipend} as each of their turns starts. A player with
less than nothing is bankrupt, which has no effect. No player may give an order that they cannot pay for."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.risk.rules.figures import Balance, Dollars, dollars
from lawspeaker.games.risk.rules.government import elimination, turns

rule = Rule("risk/money", "Money", needs=[turns.rule])
STIPEND = rule.setting("stipend", Dollars, 200)
MONEY = rule.attribute("money", of=Player, holds=Balance, default=0, seen_by=EVERYONE)


@rule.event("{player} is paid a stipend of {amount}.", seen_by=EVERYONE)
class StipendPaid(Event):
    player: Player
    amount: Dollars


@rule.query
def bankrupt(game: View, player: Player) -> bool:
    return game[MONEY, player] < 0


def unless_affordable(game: View, player: Player, cost: int) -> str | None:
    if cost and cost > game[MONEY, player]:
        return f"That costs {dollars(cost)}, and you have {dollars(game[MONEY, player])}."
    return None


def pay(game: Game, player: Player, cost: int) -> None:
    game[MONEY, player] -= cost


@rule.during(turns.INCOME)
def the_stipend_is_paid(game: Game) -> None:
    if game[STIPEND]:
        game.happen(StipendPaid(turns.player(game), game[STIPEND]))


@rule.carry_out(StipendPaid)
def it_is_banked(game: Game, paid: StipendPaid) -> None:
    game[MONEY, paid.player] += paid.amount


@rule.after(elimination.Eliminated)
def the_money_of_the_fallen_vanishes(game: Game, eliminated: elimination.Eliminated) -> None:
    game[MONEY, eliminated.player] = 0
