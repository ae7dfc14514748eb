"""A move goes step by step through successors or predecessors. It passes each square and lands on the last, and a move
of nothing does nothing. A jump passes nothing, and lands. A jump to a square that is out of play comes down on its
successor. Being placed, or displaced, is neither a move nor a jump."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, Sender, View
from lawspeaker.games.nomopoly.rules.board import boards, neighbours
from lawspeaker.games.nomopoly.rules.board.boards import NULL, SQUARE, Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.procedure.changes import Change

rule = Rule("nomopoly/movement", "Movement", needs=[boards.rule, neighbours.rule], includes=[creatures.rule])

FORWARD, BACKWARD = "forward", "backward"
# The relocations that have fired since the player last set out, each as "trapdoor a13".
Chain = tuple[str, ...]


@rule.event(seen_by=EVERYONE)
class Move(Event):
    player: Player
    steps: int
    cause: str
    heading: str = FORWARD
    chain: Chain = ()


@rule.event(seen_by=EVERYONE)
class Jump(Event):
    player: Player
    square: Square
    cause: str
    chain: Chain = ()


@rule.event("{player} moves {heading} from {origin} to {square}.", seen_by=EVERYONE)
class Moved(Event):
    """They are on the last square of the path, and have yet to land."""

    player: Player
    origin: Square
    square: Square
    path: tuple[Square, ...]
    heading: str
    cause: str
    steps: int  # fewer than the path has squares, if any were skipped


@rule.event("{player} jumps from {origin} to {square} ({cause}).", seen_by=EVERYONE)
class Jumped(Event):
    player: Player
    origin: Square
    square: Square
    cause: str


@rule.event(seen_by=EVERYONE)
class Placed(Event):
    player: Player
    origin: Square
    square: Square


@rule.event(seen_by=EVERYONE)
class Lands(Event):
    player: Player
    square: Square
    cause: str
    chain: Chain


@rule.action("send {player} to {square}", sender=Sender.EITHER)
class Send(Change):
    """Make a player jump to a square, with all that landing there sets off."""

    player: Player
    square: Square


@rule.query
def path(game: View, origin: Square, steps: int, heading: str) -> tuple[Square, ...]:
    """The squares that so many steps come to, in turn."""
    return neighbours.onward(game, origin, -steps if heading == BACKWARD else steps)


@rule.query
def route(game: View, player: Player, steps: int, heading: str, cause: str) -> tuple[Square, ...]:
    """The path of one player's move."""
    return path(game, game[SQUARE, player], steps, heading)


def place(game: Game, player: Player, square: Square) -> None:
    game.happen(Placed(player, game[SQUARE, player], square))


@rule.carry_out(Move)
def step_by_step(game: Game, move: Move) -> None:
    player = move.player
    if move.steps > 0 and (squares := route(game, player, move.steps, move.heading, move.cause)):
        game.happen(Moved(player, game[SQUARE, player], squares[-1], squares, move.heading, move.cause, move.steps))
        _land(game, player, squares[-1], move.cause, move.chain)


@rule.carry_out(Jump)
def passing_nothing(game: Game, jump: Jump) -> None:
    origin, square = game[SQUARE, jump.player], neighbours.or_successor(game, jump.square)
    if NULL not in (origin, square):
        game.happen(Jumped(jump.player, origin, square, jump.cause))
        _land(game, jump.player, square, jump.cause, jump.chain)


def _land(game: Game, player: Player, square: Square, cause: str, chain: Chain) -> None:
    if game[SQUARE, player] == square:  # they may have died on the way
        game.happen(Lands(player, square, cause, chain))


@rule.carry_out(Moved)
@rule.carry_out(Jumped)
@rule.carry_out(Placed)
def the_piece_is_there(game: Game, event: Moved | Jumped | Placed) -> None:
    game[SQUARE, event.player] = event.square


@rule.carry_out(Send)
def by_decree(game: Game, send: Send) -> None:
    game.happen(Jump(send.player, send.square, "a change of the rules"))
