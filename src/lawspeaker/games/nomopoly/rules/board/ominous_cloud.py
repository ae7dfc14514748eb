"""The ominous cloud starts over A20. Every {drift_hours} hours it moves forward by one die, and changes boards when it
wraps. It rains on the square where it stops, which ceases to be Dirty and becomes Slippery."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import siblings, square_conditions
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.games.nomopoly.rules.creatures.creatures import POSITION

rule = Rule("nomopoly/ominous-cloud", "The ominous cloud", needs=[square_conditions.rule, siblings.rule])
CLOUD = rule.add(creatures.SPECIES_KINDS, creatures.Species("cloud", "ominous cloud"))


@rule.event(seen_by=EVERYONE)
class Drifts(creatures.Turn):
    species = CLOUD
    every = calendar.regularly(rule, "drift_hours", 24)


@rule.event("The ominous cloud rains on {square}.", seen_by=EVERYONE)
class Rained(Event):
    square: Square


def is_over(game: View, square: Square) -> bool:
    return bool(creatures.on(game, square, CLOUD))


@rule.on_enact
def it_gathers(game: Game) -> None:
    calendar.again(game, Drifts(creatures.spawn(game, CLOUD, "a20")))


@rule.carry_out(Drifts)
def it_drifts_on(game: Game, drifts: Drifts) -> None:
    cloud = drifts.creature
    if path := creatures.ahead(game, cloud, game.roll()):
        changes_boards = creatures.wraps(game[POSITION, cloud], path)
        creatures.put(game, cloud, siblings.sibling(game, path[-1]) if changes_boards else path[-1])
        game.happen(Rained(game[POSITION, cloud]))
    calendar.again(game, drifts)


@rule.carry_out(Rained)
def rain_washes_and_wets(game: Game, rained: Rained) -> None:
    game[square_conditions.DIRTY, rained.square] = False
    game.happen(square_conditions.TurnsSlippery(rained.square))
