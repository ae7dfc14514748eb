"""A square's sibling has the same number on the other board. Siblings are created and destroyed together."""

from lawspeaker.engine import Rule, View
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import NULL, Square

rule = Rule("nomopoly/siblings", "Siblings", needs=[boards.rule])


@rule.query
def sibling(game: View, square: Square) -> Square:
    board, number, level = boards.parts(square)
    return NULL if square == NULL else boards.square_at("m" if board == "a" else "a", number, level)
