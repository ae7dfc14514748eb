"""Each player has a public score in points, which starts at 0 and may go below it."""

from lawspeaker.engine import EVERYONE, Player, Rule

rule = Rule("procedure/points", "Points")
POINTS = rule.attribute("points", of=Player, holds=int, default=0, seen_by=EVERYONE)
