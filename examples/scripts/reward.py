"""The author of a proposal gains {reward} points when it is accepted."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomic.rules import points
from lawspeaker.procedure import proposals

rule = Rule("reward", "Reward", needs=[points.rule])
REWARD = rule.parameter("reward", 10)


@rule.after(proposals.Accepted)
def the_author_is_paid(game: Game, accepted: proposals.Accepted) -> None:
    if accepted.author in game.players:  # they may have resigned since
        game[points.POINTS, accepted.author] += game[REWARD]
