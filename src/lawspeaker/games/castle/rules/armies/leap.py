"""A fighter on its owner's castle may leap onto any of the eight squares around it, as its whole move. All leaps
land at once, before any other move, and leapers who would pass each other meet as in any swap.

The fights that leaps start are fought at once, and in that fight alone a leaper has +{leap_bonus} Combat. Defenders
who survive then carry out their own orders. With no hostile fighter there, a leap is a plain step."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.armies.units import Unit, moving
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board, castles
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.procedure import sealed_orders

rule = Rule("castle/leap", "Leap", needs=[castles.rule, combat.rule])
LEAP_BONUS = rule.parameter("leap_bonus", 1)

LEAPING = rule.attribute("_leaping", of=Unit, holds=bool, default=False, seen_by=EVERYONE)

LEAPS = rule.step("leaps", within=turns.RESOLUTION, after=[turns.PREPARATION], before=[turns.SETTING_OUT])


@rule.action("leap {unit} to {square}", "leap with {unit} to {square}", "leap {unit} onto {square}")
class Leap(moving.Journey):
    """Have a fighter leap from your castle onto a square next to it, and fight there before anyone moves."""

    square: Square


@rule.event("{unit} leaps from the castle towards {square}.", seen_by=EVERYONE)
class Leapt(Event):
    unit: Unit
    square: Square


@rule.options(Leap, "unit")
def garrison(game: View, player: Player) -> list[Unit]:
    castle = game[castles.CASTLE, player]
    return [unit for unit in units.fighters(game, castle) if game[units.OWNER, unit] == player] if castle else []


@rule.options(Leap, "square")
def squares_around(game: View, player: Player, unit: Unit) -> tuple[Square, ...]:
    return board.grid(game).neighbours(game[units.SQUARE, unit])


@rule.refuse(Leap)
def a_fighter_leaps_from_its_castle_to_a_neighbour(game: View, leap: Leap) -> str | None:
    if leap.unit not in garrison(game, leap.actor):
        return "Only a fighter on your own castle can leap."
    if leap.square not in squares_around(game, leap.actor, leap.unit):
        return "A leap lands on one of the eight squares around the castle."
    return None


@rule.during(LEAPS)
def leaps_land_and_are_fought_first(game: Game) -> None:
    steps = sorted([(leap.unit, leap.square) for leap in sealed_orders.given(game, Leap) if not game.objection(leap)])
    if not steps:
        return
    for unit, square in steps:
        game[LEAPING, unit] = True
        game.happen(Leapt(unit, square))
    game.happen(moving.Tick(tuple(steps)))
    for square in sorted({game[units.SQUARE, unit] for unit, _ in steps}):
        combat.fight(game, square)
    game.clear(LEAPING)


@rule.adjust(combat.strength)
def a_leaper_strikes_harder(game: View, strength: int, unit: Unit, against: str) -> int:
    return strength + game[LEAP_BONUS] if game[LEAPING, unit] else strength
