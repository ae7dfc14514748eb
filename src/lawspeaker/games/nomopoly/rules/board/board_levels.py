"""Each board has three levels with the same numbers, of which the two upper ones start bare. Moves, neighbours,
siblings and chosen jumps stay on a level, and laps count on all. Chance picks only squares of the lowest.

Every multiple of {stairs_every} has stairs. Once between turns, a player who lands there may pay {stairs_price} to jump
to that number on another level of the same board."""

from typing import Literal

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, neighbours, square_changes
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.games.nomopoly.rules.travel import landing, movement, turns
from lawspeaker.procedure.choices import Choice
from lawspeaker.procedure.money import Dollars, pay, unless_affordable

rule = Rule("nomopoly/board-levels", "Levels", needs=[landing.rule, money.rule, turns.rule, square_changes.rule])
STAIRS_EVERY = rule.parameter("stairs_every", 4, least=1)
STAIRS_PRICE = rule.setting("stairs_price", Dollars, 150)
HAS_CLIMBED = rule.attribute("_has_climbed", of=Player, holds=bool, default=False, seen_by=EVERYONE)

LEVELS = 3


@rule.event(seen_by=EVERYONE, awaited="{player} chooses a level to take the stairs to from {square}, or no")
class Stairs(Choice):
    square: Square
    level: Literal["no", "1", "2", "3"] = "no"


@rule.event("{player} pays {price} for the stairs.", seen_by=EVERYONE)
class Paid(Event):
    player: Player
    price: Dollars


@rule.event("{player} cannot take the stairs after all. {reason}", seen_by=EVERYONE)
class Barred(Event):
    player: Player
    reason: str


def has_stairs(game: View, square: Square) -> bool:
    return square != boards.NULL and boards.number_of(square) % game[STAIRS_EVERY] == 0


def _obstacle(game: View, player: Player, square: Square) -> str | None:
    if game[SQUARE, player] != square:
        return "They have left that square."
    if game[HAS_CLIMBED, player]:
        return "They have taken stairs since their last turn."
    return "They cannot pay." if unless_affordable(game, player, game[STAIRS_PRICE]) else None


def _on_level(square: Square, level: int) -> Square:
    return boards.square_at(boards.board_of(square), boards.number_of(square), level)


@rule.adjust(boards.levels)
def there_are_three(game: View, levels: int) -> int:
    return LEVELS


@rule.after(landing.Lingers)
def stairs_are_offered(game: Game, lingers: landing.Lingers) -> None:
    if has_stairs(game, lingers.square) and not _obstacle(game, lingers.player, lingers.square):
        calendar.ask(game, Stairs(lingers.player, lingers.square))


@rule.carry_out(Stairs)
def up_or_down_they_go(game: Game, stairs: Stairs) -> None:
    if stairs.level in ("no", str(boards.level_of(stairs.square))):
        return
    if reason := _obstacle(game, stairs.player, stairs.square):
        game.happen(Barred(stairs.player, reason))
        return
    game.happen(Paid(stairs.player, game[STAIRS_PRICE]))
    pay(game, stairs.player, game[STAIRS_PRICE])
    game[HAS_CLIMBED, stairs.player] = True
    game.happen(movement.Jump(stairs.player, _on_level(stairs.square, int(stairs.level)), "the stairs"))


@rule.after(turns.TurnBegan)
def a_turn_restores_the_legs(game: Game, began: turns.TurnBegan) -> None:
    game[HAS_CLIMBED, began.player] = False


@rule.on_repeal
def everyone_comes_down(game: Game) -> None:
    upper = [square for square in boards.every_square(game) if boards.level_of(square) > 1]
    for square in upper:
        for player in game.where(SQUARE, square):
            movement.place(game, player, neighbours.or_successor(game, _on_level(square, 1)))
        for creature in creatures.on(game, square):
            creatures.put(game, creature, _on_level(square, 1))
    square_changes.sweep(game, upper)
