"""Each player has a second balance, of Monopoly Money, which starts at nothing."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Player, Rule, View
from lawspeaker.procedure.money import Sums, dollars


class MonopolySums(Sums):
    """Typed as M$200, $200 or 200."""

    pattern = r"-?(?:m?\$)?\d[\d,]{0,19}"

    def read(self, view: View, text: str) -> int:
        return super().read(view, text.lower().replace("m$", "$"))

    def spell(self, value: int) -> str:
        return monopoly_dollars(value)


def monopoly_dollars(amount: int) -> str:
    return dollars(amount).replace("$", "M$")


MonopolyBalance = Annotated[int, MonopolySums()]
MonopolyDollars = Annotated[int, Meta(ge=0), MonopolySums()]

rule = Rule("nomopoly/monopoly-money", "Monopoly Money")
MONOPOLY_MONEY = rule.attribute("monopoly_money", of=Player, holds=MonopolyBalance, default=0, seen_by=EVERYONE)
