"""An item is a possession that is not a unit. A player may have any number, and everyone can see them. Using an
item spends it, unless its own rule says otherwise. An upgrade may be attached to a unit or a castle, and an item
is lost with whatever bears it. Items are made, used and attached before the turn's moves. An item that a building
makes goes to its owner's oldest unit there or, with none, to their stock."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, Event, Game, Kind, Player, Rule, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import Unit
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castle_defence, castles
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/items", "Items")


class ItemKind(Kind):
    symbol: str
    usable: bool = False
    spent_by_use: bool = True
    upgrade: bool = False


KINDS = rule.kinds("kind of item", ItemKind)
KindOfItem = Annotated[str, KINDS]

ITEMS = rule.pieces("item", seen_by=EVERYONE)
Item = Annotated[int, ITEMS]
SORT = rule.attribute("sort", of=Item, holds=KindOfItem, seen_by=EVERYONE)
# An item is in one place: a player's stock, on a unit, on a player's castle, or where another rule puts it.
STOCK_OF = rule.attribute("stock_of", of=Item, holds=Player | None, seen_by=EVERYONE)
BEARER = rule.attribute("bearer", of=Item, holds=Unit | None, seen_by=EVERYONE)
CASTLE_OF = rule.attribute("castle_of", of=Item, holds=Player | None, seen_by=EVERYONE)
ATTACHED = rule.attribute("attached", of=Item, holds=bool, default=False, seen_by=EVERYONE)

USING = rule.step("using items", within=turns.PREPARATION, after=[castle_defence.repairs_are_made])


class ItemOrder(Order):
    item: Item


@rule.action("use item {item}")
class Use(ItemOrder):
    """Use one of your items."""


@rule.action("attach {item} [to {unit}]")
class Attach(ItemOrder):
    """Attach an upgrade to one of your units or, if none is named, to your castle."""

    unit: Unit | None = None


@rule.event("{player} uses {item}.", seen_by=EVERYONE)
class Used(Event):
    player: Player
    item: Item
    kind: KindOfItem


@rule.event("{player} attaches {item} to {bearer}.", seen_by=EVERYONE)
class Attached(Event):
    player: Player
    item: Item
    unit: Unit | None
    bearer: str


@rule.event("{player} makes {count} x {kind} at {square}.", seen_by=EVERYONE)
class Produced(Event):
    """A building makes items."""

    player: Player
    kind: KindOfItem
    count: int
    square: Square


def holder(game: View, item: Item) -> Player | None:
    bearer = game[BEARER, item]
    return game[units.OWNER, bearer] if bearer else game[STOCK_OF, item] or game[CASTLE_OF, item]


def borne_by(game: View, unit: Unit) -> list[Item]:
    return game.where(BEARER, unit)


def make(game: Game, kind: KindOfItem, *, stock_of: Player | None = None, bearer: Unit | None = None) -> Item:
    item = game.create(ITEMS)
    game[SORT, item], game[STOCK_OF, item], game[BEARER, item] = kind, stock_of, bearer
    return item


@rule.names(ITEMS)
def by_kind_and_number(game: View, item: Item) -> str:
    return f"{KINDS.label(game, game[SORT, item])} {item}"


@rule.options(ItemOrder, "item")
def own_items(game: View, player: Player) -> list[Item]:
    return [item for item in game.all(ITEMS) if holder(game, item) == player]


@rule.options(Attach, "unit")
def own_units(game: View, player: Player, item: Item) -> list[Unit]:
    return units.owned_by(game, player)


@rule.refuse(ItemOrder)
def only_its_holder_handles_an_item(game: View, order: ItemOrder) -> str | None:
    if holder(game, order.item) != order.actor:
        return "That item is not yours."
    orders = [other for other in sealed_orders.given_by(game, order.actor, ItemOrder) if other.item == order.item]
    return "That item is given two orders." if len(orders) > 1 else None


@rule.refuse(Use)
def some_items_have_no_use(game: View, use: Use) -> str | None:
    return None if game[KINDS][game[SORT, use.item]].usable else "That item has no use."


@rule.refuse(Attach)
def an_upgrade_goes_on_what_is_yours(game: View, attach: Attach) -> str | None:
    if not game[KINDS][game[SORT, attach.item]].upgrade:
        return "Only an upgrade can be attached."
    if game[ATTACHED, attach.item]:
        return "That upgrade is attached already."
    if game[BEARER, attach.item] not in (None, attach.unit):
        return "An upgrade that a unit carries can be attached only to that unit."
    if attach.unit is None:
        return None if game[castles.CASTLE, attach.actor] else "You have no castle."
    return None if game[units.OWNER, attach.unit] == attach.actor else "That unit is not yours."


@rule.during(USING)
def items_are_used_and_attached(game: Game) -> None:
    for order in sorted(sealed_orders.given(game, ItemOrder), key=lambda order: order.item):
        if game.objection(order):
            continue
        if isinstance(order, Attach):
            bearer = units.UNITS.label(game, order.unit) if order.unit else "their castle"
            game.happen(Attached(order.actor, order.item, order.unit, bearer))
        elif isinstance(order, Use):
            game.happen(Used(order.actor, order.item, game[SORT, order.item]))


@rule.carry_out(Attached)
def it_stays_on_for_good(game: Game, attached: Attached) -> None:
    game[STOCK_OF, attached.item], game[BEARER, attached.item] = None, attached.unit
    game[CASTLE_OF, attached.item] = None if attached.unit else attached.player
    game[ATTACHED, attached.item] = True


@rule.carry_out(Produced)
def a_product_goes_to_its_maker(game: Game, made: Produced) -> None:
    bearer = next((unit for unit in units.at(game, made.square) if game[units.OWNER, unit] == made.player), None)
    for _ in range(made.count):
        make(game, made.kind, stock_of=None if bearer else made.player, bearer=bearer)


@rule.carry_out(Used)
def using_spends_it(game: Game, used: Used) -> None:
    if game[KINDS][used.kind].spent_by_use:
        game.destroy(ITEMS, used.item)


@rule.after(core.Left)
def a_stock_goes_with_its_player(game: Game, left: core.Left) -> None:
    for item in game.where(STOCK_OF, left.player):
        game.destroy(ITEMS, item)


@rule.whenever(units.UNITS, castles.CASTLE, SORT)
def items_go_with_their_bearer_or_their_kind(game: Game) -> None:
    for item in game.all(ITEMS):
        bearer, lord = game[BEARER, item], game[CASTLE_OF, item]
        borne_by_nothing = (bearer and not game.exists(units.UNITS, bearer)) or (
            lord and not game[castles.CASTLE, lord]
        )
        if borne_by_nothing or game[SORT, item] not in game[KINDS]:
            game.destroy(ITEMS, item)


@invariant(rule)
def no_item_is_in_two_places(game: View) -> bool:
    placed = [item for item, _ in (*game.items(STOCK_OF), *game.items(BEARER), *game.items(CASTLE_OF))]
    return len(placed) == len(set(placed))


@invariant(rule)
def no_item_is_kept_by_a_player_who_has_left(game: View) -> bool:
    return all(player in game.players for place in (STOCK_OF, CASTLE_OF) for _, player in game.items(place))
