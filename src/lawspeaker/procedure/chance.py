"""Ways of leaving something to the dice, for any game."""

from collections.abc import Iterable
from typing import TypeVar

from lawspeaker.engine import Game

T = TypeVar("T")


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
