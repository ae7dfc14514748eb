"""A spell works at any range, and needs its whole cost in hand. One with no valid target is refused, at no cost. A
continuous spell lasts until its caster ends it, it is dispelled or its upkeep goes unpaid, and a caster has at most one
of each.

- Return (general, {return_cost} ME): leave the Null Space as a turn would, without using one.
- Dispel (general, {dispel_cost} + X ME): end a continuous spell that cost at most X.
- Plane Shift (Travel, {plane_shift_cost} ME): jump to the sibling.
- Planar Shove (Travel, {planar_shove_cost} ME): another player jumps to their sibling.
- Haste (Travel, {haste_cost} ME, continuous at {haste_upkeep} an hour): roll one more die to move.
- Snowblast (Destruction, {snowblast_cost} ME): Snowblast any square but a first one.
- Disintegrate (Destruction, {disintegrate_cost} ME): destroy any number but the first, while there are more than
  {fewest_numbers}.
- Grow Tree (Creation, {grow_tree_cost} ME): a tree grows on a chosen square.
- Mend (Creation, {mend_cost} ME): heal one wound of any player.
- Create Square (Creation, {create_square_cost} ME): create a number, while there are fewer than {most_numbers}."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.magic.spells import creation, destruction, general, travel

rule = Rule("nomopoly/spells", "Spells", includes=[general.rule, travel.rule, destruction.rule, creation.rule])
