"""The Power of the Pedals is Torque. It sets the Wheel rolling through one whole revolution, which takes a day,
starting that turn. After each turn's fighting, that turn's share of the eight rim territories rolls over the
ground, in order, and every Gnome on them dies. They keep their holders.

A Wheel at rest harms nobody, and nor do the spokes. The Wheel rolls on whoever comes to hold the Pedals, and
a new Torque begins a whole revolution from where it stands."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land.board import GNOMES, Territory
from lawspeaker.games.unicycle.rules.powers import powers
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("unicycle/torque", "Torque", needs=[powers.rule])

RIMS = tuple(f"rim-{number}" for number in range(1, 9))  # in the order in which they meet the ground
POSITION = rule.variable("wheel_position", holds=Annotated[int, Meta(ge=0, le=7)], default=0, seen_by=EVERYONE)
STEPS_LEFT = rule.variable("steps_left", holds=Annotated[int, Meta(ge=0, le=8)], default=0, seen_by=EVERYONE)
# Each rim that met the ground last turn, with the Gnomes that died there.
ROLLED = rule.variable("_rolled", holds=tuple[tuple[Territory, int], ...], default=(), seen_by=EVERYONE)


@rule.action("torque")
class Torque(Order):
    """Set the Wheel rolling for a day. Gnomes on the rim die as they meet the ground."""


@rule.event("{party} uses Torque, and the Wheel begins a revolution.", seen_by=EVERYONE)
class Pedalled(Event):
    party: Player


@rule.event("{rim} rolls over the ground. Gnomes crushed: {gnomes}.", seen_by=EVERYONE)
class Crushed(Event):
    rim: Territory
    gnomes: int


def coming_down(game: View, steps: int) -> list[Territory]:
    """The rims that meet the ground in one turn, if the Wheel has so many steps left."""
    this_turn = min(steps, len(RIMS) // game[powers.TURNS_PER_DAY])
    return [RIMS[(game[POSITION] + step) % len(RIMS)] for step in range(this_turn)]


@rule.bar(Torque)
def it_is_the_power_of_the_pedals(game: View, party: Player) -> str | None:
    return powers.unless_usable(game, party, "pedals")


@rule.refuse(Torque)
def once_is_enough(game: View, order: Torque) -> str | None:
    return powers.unless_once(game, order)


@rule.during(turns.ROTATING)
def a_revolution_begins(game: Game) -> None:
    if party := powers.use(game, "pedals", Torque):
        game[STEPS_LEFT] = len(RIMS)
        game.happen(Pedalled(party))


@rule.during(turns.ROTATING)
def the_wheel_rolls(game: Game) -> None:
    game[ROLLED] = ()
    for rim in coming_down(game, game[STEPS_LEFT]):
        game[POSITION] = (game[POSITION] + 1) % len(RIMS)
        game[STEPS_LEFT] -= 1
        game.happen(Crushed(rim, game[GNOMES, rim]))


@rule.carry_out(Crushed)
def its_gnomes_die(game: Game, crushed: Crushed) -> None:
    game[GNOMES, crushed.rim] = 0
    game[ROLLED] += ((crushed.rim, crushed.gnomes),)
