"""A castle pays its owner {gold_per_castle} gold a turn."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.castle.rules.economy import resources
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castles

rule = Rule("castle/castle-income", "Gold from castles", needs=[castles.rule, resources.rule, turns.rule])
GOLD_PER_CASTLE = rule.parameter("gold_per_castle", 1)


@rule.during(turns.INCOME)
def each_castle_pays(game: Game) -> None:
    for lord in castles.lords(game):
        resources.earn(game, lord, game[GOLD_PER_CASTLE], "gold", "their castle")
