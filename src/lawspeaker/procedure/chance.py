"""Ways of leaving something to the dice, for any game."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from lawspeaker.engine import Game

T = TypeVar("T")


def comes_up(game: Game, percent: int) -> bool:
    """Roll a d100 against a chance. Low rolls succeed."""
    return game.roll(100) <= percent


def successes(game: Game, tries: int, percent: int) -> int:
    """How many of so many tries come up, from one draw however many they are."""
    luck, chance, count = Random(game.roll(10**15)), percent / 100, 0
    # Think of the tries as random fractions. The middle one has a beta distribution, and settles half of them.
    while tries > 0 and 0 < chance < 1:
        half = (tries + 1) // 2
        middle = luck.betavariate(half, tries + 1 - half)
        if middle < chance:
            count, tries, chance = count + half, tries - half, (chance - middle) / (1 - middle)
        else:
            tries, chance = half - 1, chance / middle
    return count + tries if chance >= 1 else count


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
