"""Each player has {choosing_hours} to choose a pet: an Aardvark, a Fox, a Goose, a Mosquito, a Nematode, a Tiger, a
Unicorn or a Zebra. One who does not gets a pet rock, which stays with them for good and does nothing.

An animal starts on a random square. Every {wander_hours} hours it moves forward by the step that its owner has set,
from 1 to 6. If its square is destroyed it is lost, and its owner chooses again."""

from typing import Annotated, Literal

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, square_changes
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.games.nomopoly.rules.creatures.creatures import KEEPER, SPECIES, Creature
from lawspeaker.games.nomopoly.rules.travel import movement

rule = Rule("nomopoly/pets", "Pets", needs=[movement.rule, square_changes.rule])
CHOOSING_HOURS = rule.hours("choosing_hours", 120)
ANIMAL = rule.add(creatures.SPECIES_KINDS, creatures.Species("pet", "pet"))

Animal = Literal["Aardvark", "Fox", "Goose", "Mosquito", "Nematode", "Tiger", "Unicorn", "Zebra"]
Pace = Annotated[int, Meta(ge=1, le=6)]
PET = rule.attribute("pet", of=Player, holds=Literal[Animal, "rock"] | None, seen_by=EVERYONE)
PET_STEP = rule.attribute("pet_step", of=Player, holds=Pace, default=1, seen_by=EVERYONE)


@rule.action(
    "adopt {animal}", "adopt a {animal}", "adopt an {animal}", text="{actor} adopts a pet {animal}.", seen_by=EVERYONE
)
class Adopt(Action):
    """Choose your pet."""

    animal: Animal


@rule.action("lead [my] pet {step}", text="{actor}'s pet will move {step} at a time.", seen_by=EVERYONE)
class Lead(Action):
    """Set how far your pet moves each time."""

    step: Pace


@rule.event("{player} gets a pet rock.", seen_by=EVERYONE, awaited="{player} gets a pet rock")
class GetsARock(calendar.Expiry):
    player: Player


@rule.event(seen_by=EVERYONE)
class Wanders(creatures.Turn):
    species = ANIMAL
    every = calendar.regularly(rule, "wander_hours", 72)


@rule.event("{pet} is lost with its square.", seen_by=EVERYONE)
class Lost(Event):
    pet: Creature


@rule.equip
def the_choice_is_open(game: Game, player: Player) -> None:
    game[PET, player] = None
    game.schedule(GetsARock(player), hours=game[CHOOSING_HOURS])


@rule.bar(Adopt)
def one_pet_each(game: View, player: Player) -> str | None:
    return f"You have a pet {game[PET, player]}." if game[PET, player] else None


@rule.carry_out(Adopt)
def it_is_let_loose(game: Game, adopt: Adopt) -> None:
    game[PET, adopt.actor] = adopt.animal
    game.cancel(GetsARock(adopt.actor))
    calendar.again(game, Wanders(creatures.spawn(game, ANIMAL, boards.random_square(game), adopt.actor)))


@rule.carry_out(GetsARock)
def a_rock_is_for_ever(game: Game, gets: GetsARock) -> None:
    game[PET, gets.player] = game[PET, gets.player] or "rock"


@rule.bar(Lead)
def only_an_animal_moves(game: View, player: Player) -> str | None:
    return "You have no animal." if game[PET, player] in (None, "rock") else None


@rule.options(Lead, "step")
def one_to_six(game: View, player: Player) -> range:
    return range(1, 7)


@rule.carry_out(Lead)
def the_step_stands(game: Game, lead: Lead) -> None:
    game[PET_STEP, lead.actor] = lead.step


@rule.carry_out(Wanders)
def it_wanders_on(game: Game, wanders: Wanders) -> None:
    creatures.walk(game, wanders.creature, game[PET_STEP, game[KEEPER, wanders.creature] or ""])
    calendar.again(game, wanders)


@rule.replace(creatures.Displaced)
def it_goes_with_its_square(game: Game, displaced: creatures.Displaced) -> Event | None:
    return Lost(displaced.creature) if displaced.destroyed and game[SPECIES, displaced.creature] == ANIMAL else None


@rule.carry_out(Lost)
def its_owner_chooses_again(game: Game, lost: Lost) -> None:
    owner = game[KEEPER, lost.pet]
    creatures.remove(game, lost.pet)
    if owner:
        the_choice_is_open(game, owner)


@rule.adjust(creatures.creature_name)
def it_is_called_what_it_is(game: View, name: str, creature: Creature) -> str:
    owner = game[KEEPER, creature]
    return f"{name} {game[PET, owner]}" if owner and game[SPECIES, creature] == ANIMAL else name


@rule.adjust(core.owed)
def a_pet_is_to_be_chosen(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return (*owed, "Adopt a pet") if game.is_scheduled(GetsARock(player)) else owed
