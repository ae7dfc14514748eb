"""The exact chances of one round of dice."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb, prod


@lru_cache(maxsize=4096)
def pairs_won(attack: tuple[int, ...], defence: tuple[int, ...], most_pairs: int) -> tuple[Fraction, ...]:
    """The chance that the attacker wins 0, 1, 2... of the pairs, given the faces of each side's dice.

    Faces are dealt out from the highest down. The dice that could still show a face are all alike by then,
    so only their number matters.
    """
    pairs = min(len(attack), len(defence), most_pairs)
    ways = Counter({(0, 0, 0): 1})  # by attacking dice dealt, defending dice dealt, and pairs won
    for face in range(max((*attack, *defence), default=0), 0, -1):
        attacking, defending = (sum(faces >= face for faces in side) for side in (attack, defence))
        ways, before = Counter(), ways
        for (sent, held, won), count in before.items():
            for more_held in range(defending - held + 1):
                for more_sent in range(attacking - sent + 1):
                    # An attacking die wins if the defending die of its rank shows neither this face nor a higher one.
                    wins = len(range(max(sent, held + more_held), min(sent + more_sent, pairs)))
                    choices = comb(attacking - sent, more_sent) * comb(defending - held, more_held)
                    ways[sent + more_sent, held + more_held, won + wins] += count * choices
    total = prod(attack) * prod(defence)
    return tuple(Fraction(ways[len(attack), len(defence), won], total) for won in range(pairs + 1))
