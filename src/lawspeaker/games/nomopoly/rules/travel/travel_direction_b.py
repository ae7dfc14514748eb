"""Wrapping forward round a board counts as travelling up, and wrapping backward as travelling down. A player who
arrives in any other way that has no clear direction is given one at random."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.travel import direction, travel_direction

rival = travel_direction.rule
rule = Rule("nomopoly/travel-direction-b", "Directions at the edges", needs=rival.needs, conflicts=[rival])
rule.after(direction.Disoriented)(travel_direction.a_direction_is_found)
