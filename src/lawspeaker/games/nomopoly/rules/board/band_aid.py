"""The Industrial Strength Band-Aid is a Rare item, which sticks down the square that its user is on. That number cannot
be destroyed until the square comes unstuck, by becoming Slippery or Dirty. It will not stick to one that is either."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, square_changes, square_conditions
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.board.square_conditions import DIRTY, SLIPPERY
from lawspeaker.games.nomopoly.rules.things import items, rare_items

rule = Rule("nomopoly/band-aid", "The Band-Aid", needs=[rare_items.rule, square_changes.rule, square_conditions.rule])
BAND_AID = rule.add(items.KINDS, items.ItemKind("band-aid", "Industrial Strength Band-Aid", rare=True))
STUCK = rule.attribute("stuck", of=Square, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("use [a] band-aid [on {square}]", seen_by=EVERYONE)
class Stick(items.Using):
    """Stick your square down, so that its number cannot be destroyed."""

    square: Square | None = None


@rule.event("{player} sticks {square} down with a Band-Aid.", seen_by=EVERYONE)
class StuckDown(Event):
    player: Player
    square: Square


@rule.event("{square} comes unstuck.", seen_by=EVERYONE)
class Unstuck(Event):
    square: Square


def _surface(game: View, player: Player, named: Square | None) -> Square | None:
    return boards.spot(game, player, named, lambda at: not any(game[state, at] for state in (SLIPPERY, DIRTY, STUCK)))


@rule.bar(Stick)
def only_with_a_band_aid(game: View, player: Player) -> str | None:
    return items.unless_carrying(game, player, BAND_AID)


rule.options(Stick, "square")(boards.choice_of_spots)


@rule.refuse(Stick)
def only_a_clean_dry_square(game: View, stick: Stick) -> str | None:
    if _surface(game, stick.actor, stick.square):
        return None
    return "It sticks only to a square of yours that is not Slippery, Dirty or stuck already."


@rule.carry_out(Stick)
def it_is_used_up(game: Game, stick: Stick) -> None:
    if square := _surface(game, stick.actor, stick.square):
        items.use_up(game, stick.actor, BAND_AID)
        game.happen(StuckDown(stick.actor, square))


@rule.carry_out(StuckDown)
@rule.carry_out(Unstuck)
def it_holds_or_lets_go(game: Game, event: StuckDown | Unstuck) -> None:
    game[STUCK, event.square] = isinstance(event, StuckDown)


@rule.after(square_conditions.TurnsSlippery)
@rule.after(square_conditions.Dirtied)
def wet_or_dirt_loosens_it(game: Game, event: square_conditions.TurnsSlippery | square_conditions.Dirtied) -> None:
    if game[STUCK, event.square]:
        game.happen(Unstuck(event.square))


@rule.adjust(square_changes.protection)
def the_whole_number_is_safe(game: View, reason: str | None, number: int) -> str | None:
    is_stuck = any(boards.number_of(square) == number for square in game.where(STUCK, True))
    return reason or (f"Number {number} is stuck down." if is_stuck else None)


@rule.adjust(boards.notes)
def band_aids_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    return (*notes, "stuck down") if game[STUCK, square] else notes
