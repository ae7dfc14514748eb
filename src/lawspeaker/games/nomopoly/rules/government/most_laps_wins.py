"""As this rule comes into force, the player with the most laps wins. A tie goes to whoever is on the highest number,
with the Null Space as 0, and those who still tie all win."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, number_of
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.games.nomopoly.rules.travel import laps

rule = Rule("nomopoly/most-laps-wins", "The most laps win", needs=[game_end.rule, laps.rule])


@rule.on_enact
def the_race_stops_here(game: Game) -> None:
    numbers = {player: number_of(game[SQUARE, player]) for player in game_end.leaders(game)}
    game_end.win(game, [player for player in numbers if numbers[player] == max(numbers.values())], "being ahead")
