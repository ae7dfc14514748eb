"""The Robot starts on the Null Space, and acts every {least_hours} to {most_hours} hours. From the Null Space it enters
the first square of A. Otherwise it carries out its next instruction or, with none, moves forward by one die. When it
reboots it goes to the Null Space and forgets its instructions."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import NULL, Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.games.nomopoly.rules.creatures.creatures import POSITION, Creature

rule = Rule("nomopoly/robot", "The Robot", needs=[creatures.rule])
ROBOT = rule.add(creatures.SPECIES_KINDS, creatures.Species("robot", "Robot"))


@rule.event()
class NextAct(creatures.Turn):
    species = ROBOT
    every = calendar.at_random(rule, 24, 72)


@rule.event(seen_by=EVERYONE)
class Idles(Event):
    """What it does with no instruction."""

    robot: Creature


@rule.event("The Robot rolls onto {square}.", seen_by=EVERYONE)
class Trundled(Event):
    square: Square


@rule.event("The Robot reboots.", seen_by=EVERYONE)
class Rebooted(Event):
    robot: Creature


def square_of(game: View) -> Square:
    return next((game[POSITION, robot] for robot in creatures.of_species(game, ROBOT)), NULL)


@rule.on_enact
def it_is_switched_on(game: Game) -> None:
    calendar.again(game, NextAct(creatures.spawn(game, ROBOT, NULL)))


@rule.carry_out(NextAct)
def it_acts(game: Game, act: NextAct) -> None:
    if game[POSITION, act.creature] == NULL:
        creatures.put(game, act.creature, boards.first(game, "a"))
        game.happen(Trundled(game[POSITION, act.creature]))
    else:
        game.happen(Idles(act.creature))
    calendar.again(game, act)


@rule.carry_out(Idles)
def it_wanders(game: Game, idles: Idles) -> None:
    creatures.walk(game, idles.robot, game.roll())


@rule.after(creatures.Walked)
def its_move_is_told(game: Game, walked: creatures.Walked) -> None:
    if game[creatures.SPECIES, walked.creature] == ROBOT:
        game.happen(Trundled(walked.path[-1]))


@rule.carry_out(Rebooted)
def it_leaves_the_board(game: Game, rebooted: Rebooted) -> None:
    creatures.put(game, rebooted.robot, NULL)
