"""A player may make more proposals, all within the time limit of their turn and none of them compulsory. The number
now allowed in a turn is {proposals_per_turn}."""

from lawspeaker.engine import Rule
from lawspeaker.games.risk.rules.government import proposals

rule = Rule("risk/two-proposals-weekly", "Two proposals a week", needs=[proposals.rule], fills="more proposals")
rule.sets(proposals.PER_TURN, 2)
