"""An item that a building makes appears loose in its square. A unit that is killed, or vanishes, drops what it
carries, though upgrades attached to it are lost. Loose items are nobody's, everyone can see them, and razing spares
them.

A unit that is ordered to pick up takes every loose item wherever it stands or passes, from the time that the turn's
items are made. It takes nothing while a hostile unit is there, so after a fight the survivors pick up. Of several
such units, the oldest takes all."""

from collections import Counter

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.armies.units import Unit, moving
from lawspeaker.games.castle.rules.economy import items
from lawspeaker.games.castle.rules.economy.items import Item
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board
from lawspeaker.games.castle.rules.land.board import Mark, Square
from lawspeaker.games.castle.rules.wilds import princesses

rule = Rule("castle/itemization", "Loose items", needs=[items.rule, units.rule])

LIES_AT = rule.attribute("lies_at", of=Item, holds=Square | None, seen_by=EVERYONE)

SPOILS = rule.step("spoils", within=turns.RESOLUTION, after=[turns.FIGHTS, princesses.CAPTURES], before=[turns.SIEGES])


@rule.action("pick up with {unit}", "pick up items with {unit}", "pickup {unit}")
class PickUp(units.UnitOrder):
    """Have a unit take every loose item that it stands on or passes this turn. It may move as well."""


@rule.event("{unit} picks up {what} at {square}.", seen_by=EVERYONE)
class PickedUp(Event):
    unit: Unit
    what: str
    square: Square


@rule.event("Left lying at {square}: {what}.", seen_by=EVERYONE)
class Dropped(Event):
    what: str
    square: Square


def loose_at(game: View, square: Square) -> list[Item]:
    return game.where(LIES_AT, square)


def _described(game: View, pile: list[Item]) -> str:
    counts = Counter(items.KINDS.label(game, game[items.SORT, item]) for item in pile)
    return ", ".join(f"{count} x {name}" for name, count in sorted(counts.items()))


@rule.options(PickUp, "unit")
def own_units(game: View, player: Player) -> list[Unit]:
    return units.owned_by(game, player)


@rule.carry_out(items.Produced, overrides=[items.a_product_goes_to_its_maker])
def a_product_appears_in_its_square(game: Game, made: items.Produced) -> None:
    for _ in range(made.count):
        game[LIES_AT, items.make(game, made.kind)] = made.square
    _pick_up(game, made.square)


@rule.after(units.Gone)
def a_fallen_unit_drops_its_load(game: Game, gone: units.Gone) -> None:
    load = [item for item in items.borne_by(game, gone.unit) if not game[items.ATTACHED, item]]
    for item in load:
        game[items.BEARER, item], game[LIES_AT, item] = None, gone.square
    if load:
        game.happen(Dropped(_described(game, load), gone.square))
        _pick_up(game, gone.square)


@rule.during(items.USING)
@rule.during(SPOILS)
def units_pick_up_where_they_stand(game: Game) -> None:
    for square in _piles(game):
        _pick_up(game, square)


@rule.after(moving.Entered)
def and_where_they_pass(game: Game, entered: moving.Entered) -> None:
    _pick_up(game, entered.square)


@rule.after(combat.Ends)
def and_where_they_win(game: Game, ends: combat.Ends) -> None:
    _pick_up(game, ends.square)


def _pick_up(game: Game, square: Square) -> None:
    if pile := loose_at(game, square):
        for unit in units.at(game, square):
            if units.is_ordered(game, unit, PickUp) and not units.has_hostile(game, unit, square):
                game.happen(PickedUp(unit, _described(game, pile), square))
                return


def _piles(game: View) -> list[Square]:
    return sorted({square for _, square in game.items(LIES_AT) if square})


@rule.carry_out(PickedUp)
def it_carries_them(game: Game, picked: PickedUp) -> None:
    for item in loose_at(game, picked.square):
        game[items.BEARER, item], game[LIES_AT, item] = picked.unit, None


@rule.adjust(board.marks)
def loose_items_are_marked(game: View, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    kinds = game[items.KINDS]
    piles = Counter((square, game[items.SORT, item]) for item, square in game.items(LIES_AT) if square)
    return marks + tuple(
        Mark(square, kinds[kind].symbol, f"Lying loose: {count} x {kinds[kind].name}")
        for (square, kind), count in sorted(piles.items())
    )


@rule.on_repeal
def loose_items_vanish(game: Game) -> None:
    for item, _ in game.items(LIES_AT):
        game.destroy(items.ITEMS, item)
