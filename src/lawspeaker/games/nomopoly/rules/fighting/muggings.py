"""Muggings, in which a gang's leader fights like any other member."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.fighting import street_fights

rule = Rule(
    "nomopoly/muggings",
    "Muggings",
    text=street_fights.LAW % "and adds any bonus for graffiti",
    includes=[street_fights.rule],
)
