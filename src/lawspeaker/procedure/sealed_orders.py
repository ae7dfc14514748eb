"""Each player sends one sealed sheet of orders, and may replace it until the sheets are opened."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Annotated, TypeVar

from lawspeaker.engine import EVERYONE, OWNER, Action, Event, Game, Illegal, Packed, Player, Rule, View
from lawspeaker.engine.commands import Parts
from lawspeaker.engine.law import Law
from lawspeaker.engine.remembering import remembered

rule = Rule("procedure/sealed-orders", "Sealed orders")
LONGEST_SHEET = 500  # orders

SHEET = rule.attribute("orders", of=Player, holds=tuple[Packed, ...], default=(), seen_by=OWNER)
HAS_SENT = rule.attribute("has_sent", of=Player, holds=bool, default=False, seen_by=EVERYONE)


class Order(Action):
    """An action that goes on a sheet. Rules refuse it when it is sent, and read it when the sheets open."""


O = TypeVar("O", bound=Order)  # noqa: E741
Orders = Annotated[tuple[Order, ...], Parts(Order, when_empty="hold")]


@rule.action("hold", text="Your sealed orders: {orders}.", seen_by=OWNER, gathers=Order)
class Send(Action):
    """Send a sheet with no orders on it."""

    orders: Orders = ()


@rule.event("{player} has sent orders.", seen_by=EVERYONE)
class Sent(Event):
    player: Player


@rule.event("{player} ordered: {orders}.", seen_by=EVERYONE)
class Opened(Event):
    player: Player
    orders: Orders


@rule.event("These orders of {player} have become illegal, and are void: {orders}.", seen_by=EVERYONE)
class Voided(Event):
    player: Player
    orders: Orders


@remembered
@rule.query
def closed(game: View, player: Player) -> str | None:
    """Why this player may send no orders just now."""
    return None


@lru_cache(maxsize=1)
def as_stored(law: Law, orders: tuple[Action, ...]) -> tuple[Packed, ...]:
    """The latest is kept, as a sheet is drafted and then sent."""
    return law.packed(orders)


def given_by(game: View, player: Player, kind: type[O]) -> list[O]:
    """One player's orders of a kind. While a sheet is being checked, it is the new sheet."""
    return game.unpack(game[SHEET, player], kind)


def given(game: View, kind: type[O]) -> list[O]:
    """Everyone's orders of a kind, in seat order."""
    return [order for sheet in game.each(SHEET, game.players) for order in game.unpack(sheet, kind)]


def open_sheets(game: Game) -> None:
    for player in game.players:
        if game[HAS_SENT, player]:
            game.happen(Opened(player, tuple(given_by(game, player, Order))))


def void_the_illegal(game: Game) -> None:
    """Strike from each sheet the orders that could no longer be sent, and then any that leant on those."""
    for player in game.players:
        orders = given_by(game, player, Order)
        while refused := [refusal.action for refusal in _refusals(game.view(player), player, orders)]:
            void = tuple(order for order in orders if order in refused)
            orders = [order for order in orders if order not in refused]
            game[SHEET, player] = as_stored(game.law, tuple(orders))
            game.happen(Voided(player, void))


def _refusals(view: View, player: Player, orders: Sequence[Order]) -> Iterator[Illegal]:
    """Orders may lean on each other, so this is asked with the whole sheet in place."""
    open_kinds = set()  # a bar holds for a whole kind of order, so it is asked once
    for order, _ in groupby(orders):
        if type(order) not in open_kinds and (bar := view.bar(type(order), player)):
            yield Illegal(bar.reason, bar.rule, order)
            continue
        open_kinds.add(type(order))
        if objection := view.objection(order):
            yield objection


def discard_sheets(game: Game) -> None:
    game.clear(SHEET)
    game.clear(HAS_SENT)


@rule.bar(Send)
@rule.bar(Order)
def orders_are_sent_in_their_time(game: View, player: Player) -> str | None:
    return closed(game, player)


@rule.carry_out(Send)
def seal_the_sheet(game: Game, send: Send) -> None:
    if len(send.orders) > LONGEST_SHEET:
        raise Illegal(f"A sheet may hold at most {LONGEST_SHEET} orders.")
    game[SHEET, send.actor] = as_stored(game.law, send.orders)
    for refusal in _refusals(game.view(send.actor), send.actor, send.orders):
        raise refusal
    if not game[HAS_SENT, send.actor]:
        game[HAS_SENT, send.actor] = True
        game.happen(Sent(send.actor))
