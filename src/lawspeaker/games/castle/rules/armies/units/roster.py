"""The units themselves: their kinds, owners and names, and their coming and going."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, TypeVar

from lawspeaker.engine import EVERYONE, Action, Event, Game, Kind, Player, Rule, Sender, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/units/roster", "Units")


class UnitKind(Kind):
    symbol: str
    movement: int
    combat: int | None  # None for a unit that is no fighter
    cost: dict[str, int] | None = None  # None for one that cannot be bought
    made_at: str | None = None  # a kind of building; None is the castle


KINDS = rule.kinds("kind of unit", UnitKind)
KindOfUnit = Annotated[str, KINDS]
UNITS = rule.pieces("unit", seen_by=EVERYONE)
Unit = Annotated[int, UNITS]
KIND = rule.attribute("kind", of=Unit, holds=KindOfUnit, seen_by=EVERYONE)
OWNER = rule.attribute("owner", of=Unit, holds=Player | None, seen_by=EVERYONE, is_owner=True)
SQUARE = rule.attribute("square", of=Unit, holds=Square, seen_by=EVERYONE)
NAME = rule.attribute("name", of=Unit, holds=str | None, seen_by=EVERYONE)


class UnitOrder(Order):
    unit: Unit


U = TypeVar("U", bound=UnitOrder)


class Task(UnitOrder):
    """An order that takes a unit's whole turn, so that it can have only one."""


@rule.action("name {unit} as {name}", text="{unit} is now called {name}.", seen_by=EVERYONE)
class Rename(Action):
    """Give one of your units a new name."""

    unit: Unit
    name: str


@rule.action("place {kind} [for {owner}] at {square} [named {name}]", sender=Sender.EITHER)
class Place(Change):
    """Put a new unit on the board."""

    kind: KindOfUnit
    square: Square
    owner: Player | None = None
    name: str | None = None


@rule.event("{unit} appears at {square}.", seen_by=EVERYONE)
class Appeared(Event):
    unit: Unit
    square: Square


class Gone(Event):
    """A unit leaves the board in play, in whatever way."""

    unit: Unit
    square: Square


@rule.event("{unit} dies at {square}.", seen_by=EVERYONE)
class Died(Gone):
    pass


@rule.query
def hostile(game: View, unit: Unit, other: Unit) -> bool:
    return game[OWNER, unit] != game[OWNER, other] and (is_fighter(game, unit) or is_fighter(game, other))


@remembered
def kind_of(game: View, unit: Unit) -> UnitKind:
    return game[KINDS][game[KIND, unit]]


def is_fighter(game: View, unit: Unit) -> bool:
    return kind_of(game, unit).combat is not None


def at(game: View, square: Square) -> list[Unit]:
    return game.where(SQUARE, square)


def owned_by(game: View, player: Player) -> list[Unit]:
    return game.where(OWNER, player)


def has_hostile(game: View, unit: Unit, square: Square) -> bool:
    """Whether a square holds any unit of another side that is hostile to this one."""
    return any(hostile(game, unit, other) for other in _strangers(game, game[OWNER, unit], square))


def occupied_squares(game: View) -> list[Square]:
    return sorted({square for _, square in game.items(SQUARE)})


def shared_squares(game: View) -> list[Square]:
    """The squares that hold units of more than one side."""
    everyone = game.all(UNITS)
    footholds = set(zip(game.each(SQUARE, everyone), game.each(OWNER, everyone), strict=True))
    sides = Counter([square for square, _ in footholds])
    return sorted([square for square in sides if sides[square] > 1])


def fighters(game: View, square: Square) -> list[Unit]:
    return [unit for unit in at(game, square) if is_fighter(game, unit)]


def enemy_fighters(game: View, player: Player | None, square: Square) -> list[Unit]:
    return [unit for unit in _strangers(game, player, square) if is_fighter(game, unit)]


def _strangers(game: View, side: Player | None, square: Square) -> list[Unit]:
    here = at(game, square)
    return [unit for unit, owner in zip(here, game.each(OWNER, here), strict=True) if owner != side]


def is_ordered(game: View, unit: Unit, kind: type[UnitOrder]) -> bool:
    """Whether its owner's sheet gives a unit an order of this kind."""
    return bool(orders_for(game, unit, kind))


def orders_for(game: View, unit: Unit, kind: type[U]) -> list[U]:
    owner = game[OWNER, unit]
    orders = sealed_orders.given_by(game, owner, kind) if owner else []
    return orders and [order for order in orders if order.unit == unit]


def obeys(game: View, order: UnitOrder) -> bool:
    """Whether the unit is still there, and still the sender's, when its order comes up."""
    return game[OWNER, order.unit] == order.actor


def make(game: Game, kind: KindOfUnit, owner: Player | None, square: Square, name: str | None = None) -> Unit:
    unit = game.create(UNITS)
    game[KIND, unit], game[OWNER, unit], game[SQUARE, unit] = kind, owner, square
    game[NAME, unit] = name or default_name(game, unit)
    game.happen(Appeared(unit, square))
    return unit


@rule.query
def default_name(game: View, unit: Unit) -> str | None:
    return None


@rule.names(UNITS)
@remembered
def by_owner_and_name(game: View, unit: Unit) -> str:
    owner, name = game[OWNER, unit], game[NAME, unit] or f"{KINDS.label(game, game[KIND, unit])} {unit}"
    return f"{owner}'s {name}" if owner else name


def unless_own(game: View, player: Player, unit: Unit) -> str | None:
    return None if game[OWNER, unit] == player else f"{UNITS.label(game, unit)} is not yours."


@rule.refuse(UnitOrder)
def only_its_owner_orders_a_unit(game: View, order: UnitOrder) -> str | None:
    return unless_own(game, order.actor, order.unit)


@rule.refuse(Task)
def one_task_for_each_unit(game: View, task: Task) -> str | None:
    tasks = orders_for(game, task.unit, Task)
    return f"{UNITS.label(game, task.unit)} is given two things to do." if len(tasks) > 1 else None


@rule.options(Rename, "unit")
def own_units(game: View, player: Player) -> list[Unit]:
    return owned_by(game, player)


@rule.refuse(Rename)
def only_its_owner_renames_a_unit(game: View, rename: Rename) -> str | None:
    return unless_own(game, rename.actor, rename.unit) or name_clash(game, rename.actor, rename.name, rename.unit)


def name_clash(game: View, player: Player, name: str, but_for: Unit | None = None) -> str | None:
    taken = name.casefold() in folded(game[NAME, unit] for unit in owned_by(game, player) if unit != but_for)
    return f"You have a unit called {name} already." if taken else None


def folded(names: Iterable[str | None]) -> list[str]:
    """Names as they are compared, with no regard to case."""
    return [name.casefold() for name in names if name]


@rule.carry_out(Rename)
def rename_it(game: Game, rename: Rename) -> None:
    game[NAME, rename.unit] = rename.name


@rule.carry_out(Place)
def place_it(game: Game, place: Place) -> None:
    if place.kind not in game[KINDS] or (place.owner and place.owner not in game.players):
        game.refuse("The kind of unit to place, or its owner, is no longer in the game.")
    make(game, place.kind, place.owner, place.square, place.name)


@rule.carry_out(Gone)
def it_leaves_the_board(game: Game, gone: Gone) -> None:
    game.destroy(UNITS, gone.unit)


@rule.after(core.Left)
def units_leave_with_their_owner(game: Game, left: core.Left) -> None:
    for unit in owned_by(game, left.player):
        game.destroy(UNITS, unit)


@rule.whenever(KIND)
def units_vanish_with_their_kind(game: Game) -> None:
    kinds = game[KINDS]
    for unit, kind in game.items(KIND):
        if kind not in kinds:
            game.destroy(UNITS, unit)


@rule.adjust(castles.occupied)
def a_unit_occupies_its_square(game: View, occupied: bool, square: Square) -> bool:
    return occupied or bool(at(game, square))


@invariant(rule)
def every_unit_has_a_kind_and_a_square(game: View) -> bool:
    return len(game.items(KIND)) == len(game.items(SQUARE)) == len(game.all(UNITS))


@invariant(rule)
def no_unit_serves_a_player_who_has_left(game: View) -> bool:
    return all(owner in game.players for _, owner in game.items(OWNER))
