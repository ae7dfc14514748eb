"""Every {least_hours} to {most_hours} hours a ball of a random colour falls from space, and paints a random square."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, colors
from lawspeaker.games.nomopoly.rules.board.boards import Square

rule = Rule("nomopoly/paint-balls", "Paint balls", needs=[colors.rule])


@rule.event()
class NextBall(calendar.Recurring):
    every = calendar.at_random(rule, 24, 72)


@rule.event("A {colour} paint ball strikes {square}.", seen_by=EVERYONE)
class Struck(Event):
    colour: colors.Colour
    square: Square


@rule.on_enact
def the_first_is_on_its_way(game: Game) -> None:
    calendar.again(game, NextBall())


@rule.carry_out(NextBall)
def a_ball_falls(game: Game, ball: NextBall) -> None:
    game.happen(Struck(game.pick(list(game[colors.COLOURS])), boards.random_square(game)))
    calendar.again(game, ball)


@rule.carry_out(Struck)
def it_paints_the_square(game: Game, struck: Struck) -> None:
    game.happen(colors.Painted(struck.square, struck.colour))
