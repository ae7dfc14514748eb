"""A player on the Null Space is subject to no ruleset."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.board import null_space
from lawspeaker.games.nomopoly.rules.government import rulesets

rule = Rule("outlaw", "Outlaws", needs=[rulesets.rule])


@rule.adjust(rulesets.subject_to)
def beyond_the_law(game, subject_to, player):
    return () if null_space.holds(game, player) else subject_to
