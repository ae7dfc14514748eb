"""A player who would land on a square jumps instead to the one with its digits reversed, and lands there. Numbers are
first padded with zeros to the length of the highest. If that square is missing or out of play, they jump to the sibling
instead. A number that reads the same both ways is landed on as usual."""

from lawspeaker.engine import Event, Game, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, neighbours, siblings
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.travel import landing, movement

rule = Rule("nomopoly/reversed-digits", "Reversed digits", needs=[landing.rule, siblings.rule])


@rule.query
def destination(game: View, square: Square) -> Square:
    """Where a player who would land on a square ends up."""
    board, number, level = boards.parts(square)
    digits = str(number).zfill(len(str(game[boards.NUMBERS][-1])))
    mirrored = boards.square_at(board, int(digits[::-1]), level)
    if boards.is_in_play(game, mirrored):
        return mirrored
    return neighbours.or_successor(game, siblings.sibling(game, square))


@rule.replace(movement.Lands)
def the_landing_is_redirected(game: Game, lands: movement.Lands) -> Event | None:
    square = destination(game, lands.square)
    if square == lands.square:
        return None
    game.happen(movement.Jumped(lands.player, lands.square, square, "reversed digits"))
    return lands.but(square=square)
