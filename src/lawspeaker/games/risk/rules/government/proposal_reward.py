"""The author of an accepted proposal receives Soldiers: {soldiers_per_proposal} for each. They are earned under the
rules as they stand just before it takes effect."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.government import players
from lawspeaker.procedure import proposals

rule = Rule("risk/proposal-reward", "A Soldier for a proposal", needs=[units.rule])
REWARD = rule.parameter("soldiers_per_proposal", 1, most=units.MOST_AT_ONCE)


@rule.after(proposals.Accepted)
def its_author_is_rewarded(game: Game, accepted: proposals.Accepted) -> None:
    if accepted.author in players.remaining(game) and not game[proposals.URGENT, accepted.proposal]:
        units.receive(game, accepted.author, game[REWARD], "an accepted proposal")
