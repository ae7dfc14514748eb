"""Creatures are the pieces that are not players. One that a player keeps goes when that player does."""

from typing import Annotated, ClassVar

from lawspeaker.engine import EVERYONE, Event, Game, Kind, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, neighbours
from lawspeaker.games.nomopoly.rules.board.boards import NULL, Square

rule = Rule("nomopoly/creatures", "Creatures", needs=[boards.rule, neighbours.rule])


class Species(Kind):
    pass


SPECIES_KINDS = rule.kinds("species", Species)
CREATURES = rule.pieces("creature", seen_by=EVERYONE)
Creature = Annotated[int, CREATURES]
SPECIES = rule.attribute("species", of=Creature, holds=Annotated[str, SPECIES_KINDS], seen_by=EVERYONE)
POSITION = rule.attribute("position", of=Creature, holds=Square, default=NULL, seen_by=EVERYONE)
KEEPER = rule.attribute("keeper", of=Creature, holds=Player | None, seen_by=EVERYONE)


class Turn(calendar.CreatureTurn):
    """One creature's timer, which goes when the creature does."""

    species: ClassVar[str]

    creature: Creature

    @classmethod
    def running(cls, game: View) -> list["Turn"]:
        return [cls(creature) for creature in of_species(game, cls.species)]


@rule.event(seen_by=EVERYONE)
class Appeared(Event):
    creature: Creature
    species: str


@rule.event(seen_by=EVERYONE)
class Walked(Event):
    """It is on the last square of the path, and has yet to land."""

    creature: Creature
    origin: Square
    path: tuple[Square, ...]
    heading: str


@rule.event(seen_by=EVERYONE)
class Alighted(Event):
    """A creature's landing."""

    creature: Creature
    square: Square


@rule.event(seen_by=EVERYONE)
class Displaced(Event):
    """Its square has gone out of play, or has been destroyed."""

    creature: Creature
    square: Square
    destroyed: bool


@rule.event(seen_by=EVERYONE)
class Removed(Event):
    creature: Creature
    species: str
    keeper: Player | None


@rule.query
def creature_name(game: View, creature: Creature) -> str:
    species, keeper = SPECIES_KINDS.label(game, game[SPECIES, creature]), game[KEEPER, creature]
    return f"{keeper}'s {species}" if keeper else f"the {species}"


@rule.names(CREATURES)
def by_keeper_and_species(game: View, creature: Creature) -> str:
    return creature_name(game, creature)


def of_species(game: View, species: str) -> list[Creature]:
    return game.where(SPECIES, species)


def on(game: View, square: Square, species: str | None = None) -> list[Creature]:
    """Oldest first."""
    return [creature for creature in game.where(POSITION, square) if species in (None, game[SPECIES, creature])]


def spawn(game: Game, species: str, square: Square, keeper: Player | None = None) -> Creature:
    creature = game.create(CREATURES)
    game[SPECIES, creature], game[KEEPER, creature] = species, keeper
    put(game, creature, square)
    game.happen(Appeared(creature, species))
    return creature


def put(game: Game, creature: Creature, square: Square) -> None:
    """With no landing."""
    game[POSITION, creature] = neighbours.or_successor(game, square)


def ahead(game: View, creature: Creature, steps: int) -> tuple[Square, ...]:
    return neighbours.onward(game, game[POSITION, creature], steps)


def wraps(origin: Square, path: tuple[Square, ...]) -> bool:
    """Whether a forward path goes past the last square."""
    return bool(path) and min(map(boards.number_of, path)) <= boards.number_of(origin)


def walk(game: Game, creature: Creature, steps: int) -> None:
    """A move, backward if negative, and its landing."""
    follow(game, creature, ahead(game, creature, steps), "forward" if steps > 0 else "backward")


def follow(game: Game, creature: Creature, path: tuple[Square, ...], heading: str = "forward") -> None:
    if path:
        game.happen(Walked(creature, game[POSITION, creature], path, heading))
        if game[POSITION, creature] == path[-1]:
            game.happen(Alighted(creature, path[-1]))


def remove(game: Game, creature: Creature) -> None:
    if game.exists(CREATURES, creature):
        game.happen(Removed(creature, game[SPECIES, creature], game[KEEPER, creature]))


@rule.carry_out(Walked)
def it_is_there(game: Game, walked: Walked) -> None:
    game[POSITION, walked.creature] = walked.path[-1]


@rule.carry_out(Displaced)
def it_moves_up_one(game: Game, displaced: Displaced) -> None:
    game[POSITION, displaced.creature] = neighbours.successor(game, displaced.square)


@rule.carry_out(Removed)
def it_is_gone(game: Game, removed: Removed) -> None:
    game.destroy(CREATURES, removed.creature)


@rule.whenever(CREATURES)
def its_turns_go_with_it(game: Game) -> None:
    gone = {creature for creature in game.changed(CREATURES) if not game.exists(CREATURES, creature)}
    for turn, _ in game.timers(Turn) if gone else ():
        if turn.creature in gone:
            game.cancel(turn)


@rule.whenever(core.NUMBER)
def a_repealed_species_dies_out(game: Game) -> None:
    for creature, species in game.items(SPECIES):
        if species not in game[SPECIES_KINDS]:
            remove(game, creature)


@rule.after(core.Left)
def they_go_with_their_keeper(game: Game, left: core.Left) -> None:
    for creature in game.where(KEEPER, left.player):
        remove(game, creature)


@rule.adjust(boards.notes)
def creatures_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    return (*notes, *(creature_name(game, creature) for creature in on(game, square)))
