"""Enforces the rule in words "Top hats", whose proposal declared the number `hats`."""

from lawspeaker.house import top_hats

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomic.rules.points import POINTS

rule = Rule("top-hats", "Top hats")


@rule.whenever(POINTS)
def a_hat_for_each_ten_points(game: Game) -> None:
    for player in game.players:
        game[top_hats.HATS, player] = max(game[POINTS, player] // 10, 0)
