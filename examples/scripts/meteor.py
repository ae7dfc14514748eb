"""At the end of each turn the astronomers mark a random square. After the next turn's moves, and before its
fights, a meteor strikes there and every unit on it takes a hit."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, View
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board
from lawspeaker.games.castle.rules.land.board import Mark, Square

rule = Rule("meteor", "Meteors", needs=[combat.rule])
TARGET = rule.variable("target", holds=Square | None, default=None, seen_by=EVERYONE)
IMPACT = rule.step("impact", within=turns.RESOLUTION, after=[turns.MOVES], before=[turns.FIGHTS])


@rule.event("A meteor strikes {square}.", seen_by=EVERYONE)
class Struck(Event):
    square: Square


@rule.during(turns.TURN_END)
def the_astronomers_see_it_coming(game: Game) -> None:
    game[TARGET] = game.pick(board.grid(game).squares)


@rule.during(IMPACT)
def it_strikes(game: Game) -> None:
    if target := game[TARGET]:
        game.happen(Struck(target))
        for unit in units.at(game, target):
            game.happen(combat.Hit(unit))


@rule.adjust(board.marks)
def the_target_is_on_the_map(game: View, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    target = game[TARGET]
    return (*marks, Mark(target, "☄", "A meteor will strike here")) if target else marks
