"""Destroying a number leaves a hole in both boards, and nothing is renumbered. Whatever was built, grown, painted or
dropped there goes with it. Players on it go to the Null Space unhurt, and creatures are displaced to its successor.
Creating a number fills the lowest hole or, if there is none, adds the next number. New squares are bare."""

from collections.abc import Sequence
from itertools import count

from lawspeaker.engine import EVERYONE, Attribute, Event, Game, Rule, Sender, View
from lawspeaker.engine.invariants import invariant
from lawspeaker.games.nomopoly.rules.board import boards, null_space
from lawspeaker.games.nomopoly.rules.board.boards import NUMBERS, SQUARE, SQUARES, Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.procedure.changes import Change

rule = Rule("nomopoly/square-changes", "Destroying and creating squares", needs=[null_space.rule, creatures.rule])
RUINS = rule.variable("_ruins", holds=tuple[int, ...], default=(), seen_by=EVERYONE)  # destroyed, but not for good

HIGHEST_NUMBER = 999


@rule.event("Number {number} is destroyed by {cause}.", seen_by=EVERYONE)
class Destroyed(Event):
    number: int
    cause: str
    for_good: bool = False  # whether no rule may restore it


@rule.event("Number {number} is added by {cause}.", seen_by=EVERYONE)
class Created(Event):
    number: int
    cause: str
    restored: bool = False  # whether it is the one that was destroyed


@rule.event(seen_by=EVERYONE)
class Swept(Event):
    """A square is gone, and its pieces have left. Next, every attribute of the square is cleared."""

    square: Square


@rule.action("remove number {number}", sender=Sender.EITHER)
class RemoveNumber(Change):
    """Destroy a number on both boards."""

    number: int


@rule.action("add a number", sender=Sender.EITHER)
class AddNumber(Change):
    """Create the lowest number that is missing."""


@rule.query
def protection(game: View, number: int) -> str | None:
    """Why a number cannot be destroyed."""
    if number not in game[NUMBERS]:
        return f"There is no number {number}."
    return "The last number cannot be destroyed." if len(game[NUMBERS]) == 1 else None


def destructible(game: View) -> list[int]:
    return [number for number in game[NUMBERS] if not protection(game, number)]


def create(game: Game, cause: str) -> int | None:
    number = next(number for number in count(1) if number not in game[NUMBERS])
    return number if number <= HIGHEST_NUMBER and game.happen(Created(number, cause)) else None


def sweep(game: Game, squares: Sequence[Square]) -> None:
    """Clear squares that no longer exist, whichever rule keeps something about them."""
    of_squares = [kept for kept in game.law.stored.values() if isinstance(kept, Attribute) and kept.keys is SQUARES]
    for square in squares:
        for player in game.where(SQUARE, square):
            null_space.banish(game, player)
        for creature in creatures.on(game, square):
            game.happen(creatures.Displaced(creature, square, destroyed=True))
        game.happen(Swept(square))
        for attribute in of_squares:
            game[attribute, square] = attribute.default


@rule.carry_out(Destroyed)
def it_leaves_a_hole(game: Game, destroyed: Destroyed) -> None:
    game[NUMBERS] = tuple(number for number in game[NUMBERS] if number != destroyed.number)
    game[RUINS] += () if destroyed.for_good else (destroyed.number,)
    sweep(game, boards.squares_numbered(game, destroyed.number))


@rule.carry_out(Created)
def it_takes_its_place(game: Game, created: Created) -> None:
    game[NUMBERS] = tuple(sorted({*game[NUMBERS], created.number}))
    game[RUINS] = tuple(number for number in game[RUINS] if number != created.number)


@rule.refuse(RemoveNumber)
def only_what_can_be_destroyed(game: View, remove: RemoveNumber) -> str | None:
    return protection(game, remove.number)


@rule.carry_out(RemoveNumber)
def destroyed_by_decree(game: Game, remove: RemoveNumber) -> None:
    game.happen(Destroyed(remove.number, "a change of the rules"))


@rule.carry_out(AddNumber)
def created_by_decree(game: Game, add: AddNumber) -> None:
    create(game, "a change of the rules")


@invariant(rule)
def nothing_is_on_a_square_that_is_gone(game: View) -> bool:
    placed = (*game.items(SQUARE), *game.items(creatures.POSITION))
    return all(boards.exists(game, square) for _, square in placed)
