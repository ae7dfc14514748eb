"""Muggings, in which a gang's leader rolls one more die."""

from lawspeaker.engine import Rule, View
from lawspeaker.games.nomopoly.rules.creatures import gangs
from lawspeaker.games.nomopoly.rules.creatures.creatures import Creature
from lawspeaker.games.nomopoly.rules.fighting import muggings, street_fights

rule = Rule(
    "nomopoly/muggings-leader-die",
    "Muggings, with a leader's die",
    text=street_fights.LAW % "adds one more die if it leads its gang, and adds any bonus for graffiti",
    conflicts=[muggings.rule],
    includes=[street_fights.rule],
)


@rule.adjust(street_fights.extra_dice)
def a_leader_rolls_one_more(game: View, dice: int, member: Creature) -> int:
    gang = game[gangs.GANG, member]
    return dice + (gang is not None and member in gangs.leaders(game, gang))
