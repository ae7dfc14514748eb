"""Rules get their numbers and ages from counts. A secret one must leave no gap there for others to see."""

from collections.abc import Iterator
from contextlib import contextmanager

from lawspeaker.engine import Game, adopting, core
from lawspeaker.engine.compiling import compile_law

YOUNGEST = 10**9  # the edition of every rule outside Alpha


@contextmanager
def ageless(game: Game) -> Iterator[None]:
    """For any change to secret rules."""
    last = game[core.LAST_ID, "edition"]
    yield
    game[core.LAST_ID, "edition"] = last
    for standing in game.rules:
        if standing.members is not None:
            game[core.EDITION, standing.rule.id] = YOUNGEST
    compile_law(game)


@contextmanager
def apart(game: Game, number: int) -> Iterator[None]:
    """For the enactment of one secret rule, which is then cited as S and this number."""
    in_force, last, free = game.law.rules, game[core.LAST_ID, "rule"], game[core.NEXT_NUMBER]
    game[core.LAST_ID, "rule"], game[core.NEXT_NUMBER] = number - 1, None
    yield
    game[core.LAST_ID, "rule"], game[core.NEXT_NUMBER] = last, free
    for id in game.law.rules.keys() - in_force.keys():
        game[core.NUMBER, id] = -number
        adopting.restate(game, id, number=f"S{number}")
