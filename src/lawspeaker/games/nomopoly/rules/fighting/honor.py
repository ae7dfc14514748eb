"""Each player has Honor, a whole number that starts at 0 and may be negative."""

from lawspeaker.engine import EVERYONE, Player, Rule

rule = Rule("nomopoly/honor", "Honor")
HONOR = rule.attribute("honor", of=Player, holds=int, default=0, seen_by=EVERYONE)
