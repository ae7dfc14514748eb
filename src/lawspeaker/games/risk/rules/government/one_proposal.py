"""The limit on proposals goes back down, and those that are open stay open. The number now allowed in a turn is
{proposals_per_turn}."""

from lawspeaker.engine import Rule
from lawspeaker.games.risk.rules.government import proposals

rule = Rule("risk/one-proposal", "One proposal a turn", needs=[proposals.rule, "more proposals"])
rule.sets(proposals.PER_TURN, 1)
