"""A marker is an item with a rank, which is public, and a suit, which only the player who holds it knows. At the end of
each turn a player or a twin gets one of a random suit. Its rank is the number of their square: as it is on A, negative
on M, and 0 on neither.

At any time a player may swap any set of their markers for a reward. It is the sum of their ranks, plus the best one of
these bonuses:

- Pair, two ranks that add up to 0: {pair_bonus}.
- Street, n consecutive ranks, at least two: n x n x n x {street_bonus}.
- Identical, n of one rank, at least two, in m suits: 2n to the power of m.
- Mix, all four suits: {mix_bonus}.
- Equilibrium, where the whole set is an odd number of markers, at least {fewest_in_equilibrium}, whose ranks add up to
  0: {equilibrium_bonus}.

The reward is multiplied by {two_suit_multiplier} if the set has at most two suits, and again by {one_suit_multiplier}
if it has one. A negative reward is a payment by choice.

Whoever holds {most_markers} markers gains no more in any way, and one that is forced on them is destroyed. A player
with more than that may use no other item. Markers can be traded, but not stored. Twins never use theirs."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.things.markers import swapping

rule = Rule("nomopoly/markers", "Markers", includes=[swapping.rule])
