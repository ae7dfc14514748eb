"""Before a twin moves on its turn, there is a {clone_chance}% chance that it leaves a clone behind, unless its player
has {clone_limit} already. A clone has the Mojo and the gang of its maker, an empty purse, and turns of its own. It is
that player's twin for every rule, but it is lost if its square is destroyed."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, View
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins
from lawspeaker.games.nomopoly.rules.creatures.creatures import KEEPER, POSITION, Creature
from lawspeaker.games.nomopoly.rules.creatures.evil_twins import MOJO
from lawspeaker.games.nomopoly.rules.creatures.gangs import GANG
from lawspeaker.procedure.chance import comes_up

rule = Rule("nomopoly/twin-clones", "Clones of twins", needs=[evil_twins.rule])
CLONE_CHANCE = rule.parameter("clone_chance", 10, most=100)
CLONE_LIMIT = rule.parameter("clone_limit", 2, most=10)
IS_CLONE = rule.attribute("is_clone", of=Creature, holds=bool, default=False, seen_by=EVERYONE)


@rule.event("{twin} leaves a clone of itself on {square}.", seen_by=EVERYONE)
class Cloned(Event):
    twin: Creature
    square: Square


@rule.event("{clone} is lost with its square.", seen_by=EVERYONE)
class Lost(Event):
    clone: Creature


@rule.adjust(creatures.creature_name)
def a_clone_goes_by_its_number(game: View, name: str, creature: Creature) -> str:
    return f"{game[KEEPER, creature]}'s clone {creature}" if game[IS_CLONE, creature] else name


@rule.carry_out(evil_twins.TakesTurn, before=[evil_twins.it_moves])
def it_may_split_first(game: Game, turn: evil_twins.TakesTurn) -> None:
    twins = evil_twins.twins_of(game, evil_twins.player_of(game, turn.twin))
    if sum(game[IS_CLONE, twin] for twin in twins) < game[CLONE_LIMIT] and comes_up(game, game[CLONE_CHANCE]):
        game.happen(Cloned(turn.twin, game[POSITION, turn.twin]))


@rule.carry_out(Cloned)
def it_takes_after_its_maker(game: Game, cloned: Cloned) -> None:
    clone = creatures.spawn(game, evil_twins.TWIN, cloned.square, game[KEEPER, cloned.twin])
    game[IS_CLONE, clone], game[MOJO, clone] = True, game[MOJO, cloned.twin]
    if gang := game[GANG, cloned.twin]:
        game[GANG, clone] = gang


@rule.replace(creatures.Displaced)
def a_clone_goes_with_its_square(game: Game, displaced: creatures.Displaced) -> Event | None:
    return Lost(displaced.creature) if displaced.destroyed and game[IS_CLONE, displaced.creature] else None


@rule.carry_out(Lost)
def it_is_removed(game: Game, lost: Lost) -> None:
    creatures.remove(game, lost.clone)


@rule.on_repeal
def the_clones_vanish(game: Game) -> None:
    for clone in game.where(IS_CLONE, True):
        creatures.remove(game, clone)
