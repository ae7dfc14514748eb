"""Each player has money, in whole dollars, and starts with {starting_money}. A player with less than nothing is
bankrupt. Nobody may choose to pay more than they can spend, but a forced payment may bankrupt them."""

import re
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Event, Game, Malformed, Notation, Player, Rule, View

MILLION = 1_000_000


class Sums(Notation[int]):
    """Whole dollars, typed as 1500000, $1,500,000 or 1.5M."""

    pattern = r"-?\$?\d[\d,]{0,19}(?:\.\d{1,6})?[mMkK]?"

    def read(self, view: View, text: str) -> int:
        if re.fullmatch(Sums.pattern, text) and not re.search(r",(?!\d{3}(?!\d)|$)", text):  # 1,5M is not 15M
            scale = {"m": MILLION, "k": 1_000}.get(text[-1].lower(), 1)
            amount = Decimal(re.sub(r"[^-\d.]", "", text)) * scale
            if amount == int(amount) and abs(amount) < 10**15:
                return int(amount)
        raise Malformed(f'"{text[:40]}" is not a sum in whole dollars of at most 15 digits. Write $200 or 1.5M.')

    def spell(self, value: int) -> str:
        return dollars(value)


def dollars(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,}"


Balance = Annotated[int, Sums()]
Dollars = Annotated[int, Meta(ge=0), Sums()]

rule = Rule("procedure/money", "Money", fills="money")
STARTING_MONEY = rule.setting("starting_money", Dollars, 0)
MONEY = rule.attribute("money", of=Player, holds=Balance, default=0, seen_by=EVERYONE)


@rule.event(seen_by=EVERYONE)
class Spent(Event):
    """A payment that the player chose to make."""

    player: Player
    amount: Dollars


@rule.query
def bankrupt(game: View, player: Player) -> bool:
    return game[MONEY, player] < 0


@rule.query
def spendable(game: View, player: Player) -> Balance:
    """The most that the player may choose to pay."""
    return game[MONEY, player]


def unless_affordable(game: View, player: Player, cost: int) -> str | None:
    if cost > 0 and cost > spendable(game, player):
        return f"That costs {dollars(cost)}, and you have {dollars(spendable(game, player))}."
    return None


def pay(game: Game, player: Player, cost: int, to: Player | None = None) -> None:
    """A payment by choice, once `unless_affordable` has allowed it."""
    if cost:
        game.happen(Spent(player, cost))
        grant(game, to, cost)


def fine(game: Game, player: Player, amount: int, to: Player | None = None) -> None:
    """A forced payment."""
    game[MONEY, player] -= amount
    grant(game, to, amount)


def grant(game: Game, player: Player | None, amount: int) -> None:
    if player is not None:
        game[MONEY, player] += amount


@rule.equip
def a_starting_balance(game: Game, player: Player) -> None:
    game[MONEY, player] = game[STARTING_MONEY]


@rule.carry_out(Spent)
def it_leaves_the_balance(game: Game, spent: Spent) -> None:
    game[MONEY, spent.player] -= spent.amount
