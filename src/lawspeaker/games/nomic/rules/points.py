"""Each player has a public score in points, which starts at 0 and may go below it."""

from lawspeaker.engine import Rule
from lawspeaker.procedure import points

rule = Rule("nomic/points", "Points", includes=[points.rule])
POINTS = points.POINTS
