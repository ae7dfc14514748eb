"""A player may make more proposals, from the very turn whose start enacts this. The number now allowed in a turn is
{proposals_per_turn}."""

from lawspeaker.engine import Rule
from lawspeaker.games.risk.rules.government import proposals

rule = Rule("risk/two-proposals", "Two proposals a turn", needs=[proposals.rule], fills="more proposals")
rule.sets(proposals.PER_TURN, 2)
