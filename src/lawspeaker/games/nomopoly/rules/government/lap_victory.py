"""A player with {laps_to_win} or more laps wins."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.games.nomopoly.rules.travel import laps
from lawspeaker.games.nomopoly.rules.travel.laps import LAPS

rule = Rule("nomopoly/lap-victory", "Victory by laps", needs=[game_end.rule, laps.rule])
LAPS_TO_WIN = rule.parameter("laps_to_win", 25, least=1)


@rule.whenever(LAPS)
def enough_laps_win(game: Game) -> None:
    game_end.win(game, [player for player in game.players if game[LAPS, player] >= game[LAPS_TO_WIN]], "laps")
