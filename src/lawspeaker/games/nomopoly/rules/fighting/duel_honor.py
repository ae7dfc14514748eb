"""In a duel between two players, the winner's point of Honor is taken from the loser, along with the Ax. It is taken
even from a loser who has no Ax, or no Honor."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.games.nomopoly.rules.fighting import ax_duels, honor
from lawspeaker.games.nomopoly.rules.fighting.honor import HONOR

rule = Rule("nomopoly/duel-honor", "Honor at stake", needs=[ax_duels.rule, honor.rule])


@rule.event("{winner} takes a point of Honor from {loser}.", seen_by=EVERYONE)
class HonorTaken(Event):
    winner: Player
    loser: Player


@rule.replace(ax_duels.Honoured)
def it_comes_from_the_loser(game: Game, honoured: ax_duels.Honoured) -> Event | None:
    if isinstance(honoured.winner, str) and isinstance(honoured.loser, str):
        return HonorTaken(honoured.winner, honoured.loser)
    return None


@rule.carry_out(HonorTaken)
def the_point_passes(game: Game, taken: HonorTaken) -> None:
    game[HONOR, taken.winner] += 1
    game[HONOR, taken.loser] -= 1
