"""A timebomb lies on a random square, and goes off after {least_hours} to {most_hours} hours. Its timer is known to
whoever has held it, or been on or adjacent to its square, since it last went off. {reset_hours} after a blast it
reappears on a random square, with a new timer. If its square is destroyed it moves to a random adjacent one.

A player may pick it up or put it down, which sets it off {handling_risk}% of the time, or throw it to an adjacent
square, where it goes off {throwing_risk}% of the time. Carrying it risks {step_risk}% for each step, {jolt_risk}% for a
Plane Shift, a Planar Shove or a trip to the Null Space, and {trapdoor_risk}% for a trapdoor. It then goes off where the
holder arrives, before they land. On the Null Space it cannot be put down, and hurts only its holder.

Move Timebomb costs {move_timebomb_cost} ME, and moves it to an adjacent square, even out of someone's hands. Shift
Timebomb costs {shift_timebomb_cost} ME, and moves it to its sibling, unless it is held.

A blast gives each item, dollar and Monopoly dollar of a player's a chance of being lost, and then wounds them. Only the
worst of these applies:
- Holding it: {holding_items}% of items, {holding_money}% of dollars, {holding_monopoly_money}% of Monopoly Money;
  wounds, {holding_wounds}.
- On its square: {sharing_items}%, {sharing_money}% and {sharing_monopoly_money}%; wounds, {sharing_wounds}.
- Adjacent: {adjacent_items}%, {adjacent_money}% and {adjacent_monopoly_money}%; wounds, {adjacent_wounds}."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.creatures.timebomb import blast, handling

rule = Rule("nomopoly/timebomb", "The timebomb", includes=[handling.rule, blast.rule])
