"""With a Warp Bubble a player jumps to any square of the board that they are on."""

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, null_space
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, Square
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.travel import movement

rule = Rule("nomopoly/warp-bubbles", "Warp Bubbles", needs=[items.rule, movement.rule])
WARP_BUBBLE = rule.add(items.KINDS, items.ItemKind("warp-bubble", "Warp Bubble"))


@rule.action("warp [to] {square}", "use [a] warp bubble [to] {square}", seen_by=EVERYONE)
class Warp(items.Using):
    """Use a Warp Bubble."""

    square: Square


@rule.bar(Warp)
def a_bubble_and_a_board(game: View, player: Player) -> str | None:
    return items.unless_carrying(game, player, WARP_BUBBLE) or null_space.unless_on_a_board(game, player)


@rule.options(Warp, "square")
def on_this_board(game: View, player: Player) -> tuple[Square, ...]:
    return boards.track_of(game, game[SQUARE, player])


@rule.refuse(Warp)
def it_stays_on_the_board(game: View, warp: Warp) -> str | None:
    if warp.square in on_this_board(game, warp.actor):
        return None
    return "A Warp Bubble reaches only squares in play on your own board and level."


@rule.carry_out(Warp)
def they_warp(game: Game, warp: Warp) -> None:
    items.use_up(game, warp.actor, WARP_BUBBLE)
    game.happen(movement.Jump(warp.actor, warp.square, "a Warp Bubble"))
