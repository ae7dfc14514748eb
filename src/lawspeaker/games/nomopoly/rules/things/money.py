"""Each player starts with {starting_money}. Sums are whole dollars, rounded to the nearest, with halves away from zero.
A player with less than nothing is bankrupt. No payment by choice may leave the payer with less than nothing, but a
forced one may."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import Action, Game, Player, Rule, View
from lawspeaker.procedure import money
from lawspeaker.procedure.money import Dollars, Sums

rule = Rule("nomopoly/money", "Money", includes=[money.rule])
rule.sets(money.STARTING_MONEY, 10_000)


Amount = Annotated[int, Meta(ge=1), Sums()]  # that a command names


class Purchase(Action):
    """An action with a price. It is refused unless the actor can pay, and its clause calls `charge`."""

    def listed_price(self, game: View) -> int:
        raise NotImplementedError


@rule.query
def price(game: View, action: Action) -> Dollars:
    """What any action costs its actor."""
    return action.listed_price(game) if isinstance(action, Purchase) else 0


def charge(game: Game, purchase: Purchase, to: Player | None = None) -> None:
    money.pay(game, purchase.actor, price(game, purchase), to)


@rule.refuse(Purchase)
def nobody_buys_on_credit(game: View, purchase: Purchase) -> str | None:
    return money.unless_affordable(game, purchase.actor, price(game, purchase))
