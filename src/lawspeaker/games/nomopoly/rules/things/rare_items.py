"""Rare items are never sold for money. One is the Jetpack, with which a player may jump to an adjacent square. It is
not used up, but a player may fly only once in {refuel_hours}."""

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import neighbours, null_space
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, Square
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.travel import movement

rule = Rule("nomopoly/rare-items", "Rare items", needs=[items.rule, movement.rule])
REFUEL_HOURS = rule.hours("refuel_hours", 168)
JETPACK = rule.add(items.KINDS, items.ItemKind("jetpack", "Jetpack", rare=True))


@rule.action("fly [to] {square}", "use [a] [the] jetpack [to] {square}", seen_by=EVERYONE)
class Fly(items.Using):
    """Jump to an adjacent square with a Jetpack."""

    square: Square


@rule.event(seen_by=EVERYONE, awaited="{player} may fly again")
class Refuelled(calendar.Expiry):
    player: Player


def carries_one(game: View, player: Player) -> bool:
    return any(items.kind_of(game, item).rare for item in items.held(game, player))


@rule.bar(Fly)
def a_jetpack_with_fuel(game: View, player: Player) -> str | None:
    empty = "Your Jetpack is refuelling." if game.is_scheduled(Refuelled(player)) else None
    return items.unless_carrying(game, player, JETPACK) or null_space.unless_on_a_board(game, player) or empty


@rule.options(Fly, "square")
def within_range(game: View, player: Player) -> tuple[Square, ...]:
    return neighbours.adjacent(game, game[SQUARE, player])


@rule.refuse(Fly)
def only_next_door(game: View, fly: Fly) -> str | None:
    return None if fly.square in within_range(game, fly.actor) else "That is not an adjacent square in play."


@rule.carry_out(Fly)
def they_fly(game: Game, fly: Fly) -> None:
    game.schedule(Refuelled(fly.actor), hours=game[REFUEL_HOURS])
    game.happen(movement.Jump(fly.actor, fly.square, "a Jetpack"))
