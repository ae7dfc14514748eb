"""The kinds of number that this game's rules use, with how each is typed and shown."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from msgspec import Meta

from lawspeaker.engine import Game, View, counted
from lawspeaker.engine.notation import Whole

T = TypeVar("T")


class TurnCounts(Whole):
    def write(self, view: View, value: int) -> str:
        return str(value)

    def spell(self, value: int) -> str:
        return counted(value, "turn")


Turns = Annotated[int, Meta(ge=0, le=1_000), TurnCounts()]
Die = Annotated[int, Meta(ge=0, le=1_000)]  # a number of faces; 0 never rolls
Distance = Annotated[int, Meta(ge=0, le=30)]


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
