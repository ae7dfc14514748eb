"""Chips, and changing them for dollars."""

import re
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Action, Game, Malformed, Notation, Player, Rule, View
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.procedure.money import dollars, grant, spendable

CENTS = 100  # in a dollar
ROUND_SUMS = (10, 50, 100, 200, 500, 1000, 2000, 5000)  # of dollars, offered in forms


class ChipSums(Notation[int]):
    """Typed as $27.50, and kept in cents."""

    pattern = r"\$?\d[\d,]{0,14}(?:\.\d{1,6})?"

    def read(self, view: View, text: str) -> int:
        if re.fullmatch(self.pattern, text) and (cents := Decimal(re.sub(r"[$,]", "", text)) * CENTS) == int(cents):
            return int(cents)
        raise Malformed(f'"{text[:40]}" is not a sum of chips. Write one like $200 or $27.50.')

    def spell(self, value: int) -> str:
        return worth(value)


def worth(cents: int) -> str:
    whole, rest = divmod(cents, CENTS)
    return f"{dollars(whole)}.{rest:02}" if rest else dollars(whole)


Chips = Annotated[int, Meta(ge=0), ChipSums()]

rule = Rule("nomopoly/chips", "Chips", needs=[money.rule])
WELCOME_CHIPS = rule.setting("welcome_chips", Chips, 2000 * CENTS)
CHIPS = rule.attribute("chips", of=Player, holds=Chips, default=0, seen_by=EVERYONE)
PROMOTIONAL = rule.attribute("promotional_chips", of=Player, holds=Chips, default=0, seen_by=EVERYONE)


@rule.action("buy {amount} [in] chips", text="{actor} buys {amount} in chips.", seen_by=EVERYONE)
class BuyChips(money.Purchase):
    """Turn dollars into casino chips."""

    amount: money.Amount

    def listed_price(self, game: View) -> int:
        return self.amount


@rule.action("cash {amount} [in] chips", text="{actor} cashes {amount} in chips.", seen_by=EVERYONE)
class CashChips(Action):
    """Turn casino chips into dollars."""

    amount: money.Amount


def in_hand(game: View, player: Player) -> int:
    return game[CHIPS, player] + game[PROMOTIONAL, player]


def unless_enough(game: View, player: Player, cents: int) -> str | None:
    have = in_hand(game, player)
    return f"That takes {worth(cents)} in chips, and you have {worth(have)}." if cents > have else None


def put_up(game: Game, player: Player, cents: int) -> int:
    """Take chips from a player, and say how many of them were promotional."""
    promotional = min(cents, game[PROMOTIONAL, player])
    game[PROMOTIONAL, player] -= promotional
    game[CHIPS, player] -= cents - promotional
    return promotional


@rule.on_enact
def a_welcome_for_those_present(game: Game) -> None:
    for player in game.players:
        game[PROMOTIONAL, player] = game[WELCOME_CHIPS]


@rule.bar(BuyChips)
def only_with_money(game: View, player: Player) -> str | None:
    return None if spendable(game, player) > 0 else "You have no money for chips."


@rule.options(BuyChips, "amount")
def round_sums(game: View, player: Player) -> tuple[int, ...]:
    return ROUND_SUMS


@rule.carry_out(BuyChips)
def dollars_become_chips(game: Game, purchase: BuyChips) -> None:
    money.charge(game, purchase)
    game[CHIPS, purchase.actor] += purchase.amount * CENTS


@rule.bar(CashChips)
def only_with_chips_to_cash(game: View, player: Player) -> str | None:
    return None if game[CHIPS, player] >= CENTS else "You have no chips that can be cashed."


@rule.options(CashChips, "amount")
def all_or_a_round_sum(game: View, player: Player) -> tuple[int, ...]:
    return (max(game[CHIPS, player] // CENTS, 1), *ROUND_SUMS)


@rule.refuse(CashChips)
def promotional_chips_stay_in_the_casino(game: View, cashing: CashChips) -> str | None:
    most = game[CHIPS, cashing.actor] // CENTS
    return f"You may cash at most {dollars(most)}." if cashing.amount > most else None


@rule.carry_out(CashChips)
def chips_become_dollars(game: Game, cashing: CashChips) -> None:
    game[CHIPS, cashing.actor] -= cashing.amount * CENTS
    grant(game, cashing.actor, cashing.amount)
