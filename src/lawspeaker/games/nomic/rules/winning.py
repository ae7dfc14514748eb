"""A player who reaches {winning_points} points wins. The win is recorded and play goes on. To win again,
they must first drop below that score."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule
from lawspeaker.games.nomic.rules import points

rule = Rule("nomic/winning", "Winning", needs=[points.rule])
WINNING_POINTS = rule.parameter("winning_points", 100, least=1)
WINS = rule.attribute("wins", of=Player, holds=Count, default=0, seen_by=EVERYONE)
AT_THE_TOP = rule.attribute("_at_the_top", of=Player, holds=bool, default=False, seen_by=EVERYONE)


@rule.event("{player} wins, and play goes on.", seen_by=EVERYONE)
class Won(Event):
    player: Player


@rule.whenever(points.POINTS)
def reaching_the_score_wins(game: Game) -> None:
    for player in game.players:
        was_there = game[AT_THE_TOP, player]
        game[AT_THE_TOP, player] = game[points.POINTS, player] >= game[WINNING_POINTS]
        if game[AT_THE_TOP, player] and not was_there:
            game.happen(Won(player))


@rule.carry_out(Won)
def record_the_win(game: Game, won: Won) -> None:
    game[WINS, won.player] += 1
