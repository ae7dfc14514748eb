"""After the moves, fighters of different sides in one square fight. In each round every one of them rolls a die
of {die_sides} sides and adds its Combat, and the lowest total takes a hit, which kills. If different sides share
the lowest total, all roll again; within one side, the newest unit is hit. Rounds go on until only one side's
fighters are left. A castle gives no bonus to those in it.

After {most_ties} ties in a row, every further tie in that fight is settled by lot among the lowest."""

from collections.abc import Sequence
from typing import Annotated

from lawspeaker.engine import EVERYONE, Event, Game, Notation, Rule, View
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import OWNER, Unit
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land.board import Square

rule = Rule("castle/combat", "Combat", needs=[units.rule, turns.rule])
DIE_SIDES = rule.parameter("die_sides", 6, least=1)
MOST_TIES = rule.parameter("most_ties", 5, most=100)

OTHER_UNITS = "units"

Roll = tuple[int, int, int]  # a unit, its die and its Combat


class RollsShown(Notation[tuple[Roll, ...]]):
    label_is_fixed = False

    def label(self, view: View, value: tuple[Roll, ...]) -> str:
        return ", ".join([f"{units.UNITS.label(view, unit)} rolls {die}{bonus:+}" for unit, die, bonus in value])


Rolls = Annotated[tuple[Roll, ...], RollsShown()]


@rule.event(seen_by=EVERYONE)
class Begins(Event):
    """A combat begins: a fight among units, or whatever else a rule has them roll against."""

    square: Square
    fighters: tuple[Unit, ...]
    against: str


@rule.event("At {square}, {rolls}.", seen_by=EVERYONE)
class Round(Event):
    square: Square
    rolls: Rolls
    drawing_lots: bool = False


@rule.event(seen_by=EVERYONE)
class Hit(Event):
    unit: Unit


@rule.event(seen_by=EVERYONE)
class Ends(Event):
    square: Square
    victors: tuple[Unit, ...]
    against: str


@rule.query
def strength(game: View, unit: Unit, against: str) -> int:
    """A fighter's Combat."""
    return units.kind_of(game, unit).combat or 0


def roll(game: Game, fighters: Sequence[Unit], against: str) -> Rolls:
    dice = game.dice(len(fighters), game[DIE_SIDES])
    return tuple(zip(fighters, dice, [strength(game, unit, against) for unit in fighters], strict=True))


def _are_opposed(game: View, fighters: Sequence[Unit]) -> bool:
    return len(fighters) > 1 and len(set(game.each(OWNER, fighters))) > 1


@rule.during(turns.FIGHTS)
def sides_that_share_a_square_fight(game: Game) -> None:
    for square in units.shared_squares(game):
        fight(game, square)


def fight(game: Game, square: Square) -> None:
    fighters = units.fighters(game, square)
    if not _are_opposed(game, fighters):
        return
    game.happen(Begins(square, tuple(fighters), OTHER_UNITS))
    ties = 0
    while _are_opposed(game, fighters):
        rolls = roll(game, fighters, OTHER_UNITS)
        # Two crowds tie in nearly every round, and would never finish.
        drawing_lots = ties >= game[MOST_TIES]
        ties = ties + 1 if drawing_lots or _are_opposed(game, _lowest(rolls)) else 0
        game.happen(Round(square, rolls, drawing_lots))
        fighters = units.fighters(game, square)
    game.happen(Ends(square, tuple(fighters), OTHER_UNITS))


@rule.carry_out(Round)
def the_lowest_is_hit(game: Game, fought: Round) -> None:
    lowest = _lowest(fought.rolls)
    if not _are_opposed(game, lowest):
        game.happen(Hit(max(lowest)))
    elif fought.drawing_lots:
        game.happen(Hit(game.pick(lowest)))


def _lowest(rolls: Rolls) -> list[Unit]:
    lowest = min([die + bonus for _, die, bonus in rolls])
    return [unit for unit, die, bonus in rolls if die + bonus == lowest]


@rule.carry_out(Hit)
def a_hit_kills(game: Game, hit: Hit) -> None:
    game.happen(units.Died(hit.unit, game[units.SQUARE, hit.unit]))
