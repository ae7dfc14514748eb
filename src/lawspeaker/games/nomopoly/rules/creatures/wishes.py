"""A rule may have someone wish a player a nice day. What players write to each other is no such wish."""

from lawspeaker.engine import EVERYONE, Event, Player, Rule

rule = Rule("nomopoly/wishes", "Wishes")


@rule.event("{wisher} wishes {player} a nice day.", seen_by=EVERYONE)
class Wished(Event):
    wisher: str  # a name, since a creature may be gone by then
    player: Player
