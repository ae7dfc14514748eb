"""The Null Space is on neither board. It has no number, neighbour or sibling, it cannot be destroyed, and chance never
picks it. Nobody duels or jumps there, or casts any spell but Return. A turn there is spent being put back on the
square that the player left or, if that is out of play, on the first square of A. That is no landing."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import NULL, SQUARE, Square
from lawspeaker.games.nomopoly.rules.travel import movement

rule = Rule("nomopoly/null-space", "The Null Space", needs=[boards.rule, movement.rule])
LEFT_FROM = rule.attribute("_left_from", of=Player, holds=Square, default=NULL, seen_by=EVERYONE)


@rule.event("{player} is sent to the Null Space.", seen_by=EVERYONE)
class Banished(Event):
    player: Player
    origin: Square


@rule.event("{player} returns from the Null Space to {square}.", seen_by=EVERYONE)
class Returned(Event):
    player: Player
    square: Square


def holds(game: View, player: Player) -> bool:
    return game[SQUARE, player] == NULL


def unless_on_a_board(game: View, player: Player) -> str | None:
    return "That cannot be done from the Null Space." if holds(game, player) else None


def banish(game: Game, player: Player) -> None:
    if not holds(game, player):
        game.happen(Banished(player, game[SQUARE, player]))


def bring_back(game: Game, player: Player) -> None:
    square = game[LEFT_FROM, player]
    game.happen(Returned(player, square if boards.is_in_play(game, square) else boards.first(game, "a")))


@rule.carry_out(Banished)
def they_leave_the_board(game: Game, banished: Banished) -> None:
    game[LEFT_FROM, banished.player] = banished.origin
    movement.place(game, banished.player, NULL)


@rule.carry_out(Returned)
def they_are_put_back(game: Game, returned: Returned) -> None:
    game[LEFT_FROM, returned.player] = NULL
    movement.place(game, returned.player, returned.square)
