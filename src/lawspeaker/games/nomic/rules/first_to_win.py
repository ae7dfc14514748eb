"""The first player to have {winning_points} points wins, and the game ends. Among people the result is provisional
until all of them accept it or {accept_hours} pass."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomic.rules import points, winning
from lawspeaker.procedure import ending

rule = Rule(
    "nomic/first-to-win", "The first to win", needs=[points.rule], includes=[ending.rule], conflicts=[winning.rule]
)
WINNING_POINTS = rule.parameter("winning_points", 200, least=1)


@rule.whenever(points.POINTS)
def reaching_the_score_ends_the_game(game: Game) -> None:
    if winners := [player for player in game.players if game[points.POINTS, player] >= game[WINNING_POINTS]]:
        ending.declare(game, "won", winners)
