"""The kinds of number that this game's rules use, with how each is typed and shown."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, TypeVar

from msgspec import Meta

from lawspeaker.engine import Game, Malformed, Notation, View, counted
from lawspeaker.engine.notation import Whole

T = TypeVar("T")

MILLION = 1_000_000


class Sums(Notation[int]):
    """Whole dollars, typed as 1500000, $1,500,000 or 1.5M."""

    pattern = r"-?\$?\d[\d,]{0,19}(?:\.\d{1,6})?[mMkK]?"

    def read(self, view: View, text: str) -> int:
        if re.fullmatch(self.pattern, text):
            scale = {"m": MILLION, "k": 1_000}.get(text[-1].lower(), 1)
            amount = Decimal(re.sub(r"[^-\d.]", "", text)) * scale
            if amount == int(amount) and abs(amount) < 10**15:
                return int(amount)
        raise Malformed(f'"{text[:40]}" is not a sum in whole dollars of at most 15 digits. Write one like 1.5M.')

    def spell(self, value: int) -> str:
        return dollars(value)


class TurnCounts(Whole):
    def write(self, view: View, value: int) -> str:
        return str(value)

    def spell(self, value: int) -> str:
        return counted(value, "turn")


Balance = Annotated[int, Sums()]
Dollars = Annotated[int, Meta(ge=0), Sums()]
Turns = Annotated[int, Meta(ge=0, le=1_000), TurnCounts()]
Die = Annotated[int, Meta(ge=0, le=1_000)]  # a number of faces; 0 never rolls
Distance = Annotated[int, Meta(ge=0, le=30)]


def dollars(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,}"


def clamped(percent: int) -> int:
    return min(max(percent, 0), 100)


def comes_up(game: Game, percent: int) -> bool:
    """Roll a d100 against a chance. Low rolls succeed."""
    return game.roll(100) <= percent


def shuffled(game: Game, things: Iterable[T]) -> list[T]:
    left = list(things)
    return [left.pop(game.roll(len(left)) - 1) for _ in range(len(left))]


def weighted(game: Game, weights: list[int]) -> int:
    """A place in a list of weights, each as likely as its share of their sum."""
    rolled = game.roll(max(sum(weights), 1))
    for place, weight in enumerate(weights):
        rolled -= weight
        if rolled <= 0:
            return place
    return 0
