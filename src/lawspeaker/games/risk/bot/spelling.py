"""Turning a rack into Soldiers."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from lawspeaker.games.risk.bot.position import Position
from lawspeaker.games.risk.rules.letters import letters
from lawspeaker.procedure import bots

SHORTEST = 3  # word that it looks for
FULL_RACK = 9  # with fewer letters it waits for a word that earns a Soldier a letter
MOST_LETTERS = 14  # that it looks at together, as each one doubles the search


def words(position: Position) -> Iterator[letters.Spell]:
    """Its words, the richest first."""
    view, rack = position.view, position.view[letters.RACK, position.me]
    if len(rack) < SHORTEST or not bots.may(view, letters.Spell):
        return
    held = "".join(filter(str.isalpha, rack))
    digit = max(filter(str.isdigit, rack), default="")
    rewards = {word + end: letters.reward(view, word + end) for word in spellable(held) for end in {"", digit}}
    for word in sorted(rewards, key=lambda word: (-rewards[word], len(word), word)):
        if rewards[word] >= len(letters.parts(word)[0]) or len(held) >= FULL_RACK:
            yield letters.Spell(position.me, word)


@lru_cache(maxsize=64)
def spellable(rack: str) -> tuple[str, ...]:
    """One word for each selection of these letters that makes any."""
    by_repeats = sorted((rack[:at].count(letter), letter) for at, letter in enumerate(rack))
    varied = sorted(letter for _, letter in by_repeats[:MOST_LETTERS])
    selections = {"".join(some) for size in range(SHORTEST, len(varied) + 1) for some in combinations(varied, size)}
    return tuple(sorted(_anagrams()[selection] for selection in selections if selection in _anagrams()))


@cache
def _anagrams() -> dict[str, str]:
    return {"".join(sorted(word)): word for word in sorted(letters.words(), reverse=True)}
