"""Each player has money, which starts at {starting_money}, and is paid {stipend} as each of their turns starts. A
player with less than nothing is bankrupt, which has no effect. No player may give an order that they cannot pay for."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.games.risk.rules.government import elimination, turns
from lawspeaker.procedure import money
from lawspeaker.procedure.money import MONEY, Dollars

rule = Rule("risk/money", "Money", needs=[turns.rule], includes=[money.rule])
STIPEND = rule.setting("stipend", Dollars, 200)


@rule.event("{player} is paid a stipend of {amount}.", seen_by=EVERYONE)
class StipendPaid(Event):
    player: Player
    amount: Dollars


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
