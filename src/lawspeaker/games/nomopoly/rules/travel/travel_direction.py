"""A step from the last square to the first heads up, and one from the first to the last heads down. After any jump, or
any other step that is not to a bordering square, a player's direction of travel is drawn at random."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.neighbours import OFFSETS
from lawspeaker.games.nomopoly.rules.travel import direction

rule = Rule("nomopoly/travel-direction", "Always a direction", needs=[direction.rule])


@rule.after(direction.Disoriented)
def a_direction_is_found(game: Game, lost: direction.Disoriented) -> None:
    track = boards.track_of(game, lost.square)
    step = (lost.origin, lost.square) if lost.by_a_step else None
    if step == (track[-1], track[0]):
        game[direction.DIRECTION, lost.player] = "up"
    elif step == (track[0], track[-1]):
        game[direction.DIRECTION, lost.player] = "down"
    else:
        game[direction.DIRECTION, lost.player] = game.pick(tuple(OFFSETS))
