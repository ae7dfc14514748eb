"""Mercenary Soldiers hide on empty land, now and as the map grows. Taken in random order, each territory has one with a
chance of {mercenary_percent}%, plus {percent_per_mercenary}% for each that hides next to it, less {percent_per_unit}%
for each player's unit next to it. A survey shows them.

A surface unit that enters one's territory stops, and its player must hire it or fight it before any other order. A
fight goes on, with up to the usual number of the player's units there, until one side is dead. One that is still open
at the end of the turn is fought.

A hired mercenary is a unit like any other, with Mercenary in its title. Its wage starts at {starting_wage}, and falls
due as each of its owner's turns starts. One whose wage is withheld, or cannot be paid, fights the player's other units
in its territory or, with none there, hides again just as it is. Off the surface it vanishes.

Once the units for a round of dice are chosen, either side may take one of the other's chosen mercenaries by paying
{bribe_factor} times its wage, which is its wage from then on. The attacker decides first, and the defender by a
standing offer. The mercenary crosses over, and that round is not rolled."""

from lawspeaker.engine import Rule
from lawspeaker.games.risk.rules.armies.mercenaries import bribes, hiding, wages
from lawspeaker.games.risk.rules.armies.mercenaries.hiding import LURKING, SIGHTING, WAGE, Fight, Hire, encounter

__all__ = ["LURKING", "SIGHTING", "WAGE", "Fight", "Hire", "encounter", "rule"]

rule = Rule("risk/mercenaries", "Mercenaries", includes=[hiding.rule, wages.rule, bribes.rule])
