"""How units are bought."""

from lawspeaker.boards.grid import name_of
from lawspeaker.engine import Game, Player, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.castle.rules.armies.units.roster import (
    KINDS,
    KindOfUnit,
    enemy_fighters,
    folded,
    make,
    name_clash,
)
from lawspeaker.games.castle.rules.economy import resources
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/units/recruiting", "Buying units")


@rule.action("buy {kind} [at {square}] [named {name}]", "recruit {kind} [at {square}] [named {name}]")
class Buy(Order):
    """Buy a unit. It appears after this turn's moves, on the square named or else the first that can make it."""

    kind: KindOfUnit
    square: Square | None = None
    name: str | None = None


@remembered
@rule.query
def sites(game: View, player: Player, kind: KindOfUnit) -> tuple[Square, ...]:
    """Where a player may order a kind of unit."""
    castle = game[castles.CASTLE, player]
    return (castle,) if castle and game[KINDS][kind].made_at is None else ()


@rule.query
def hindrance(game: View, player: Player, kind: KindOfUnit, square: Square) -> str | None:
    """Why a unit cannot be made, at the moment of its purchase."""
    if square not in sites(game, player, kind):
        return "the place to make it is gone"
    return "an enemy is there" if enemy_fighters(game, player, square) else None


@rule.options(Buy, "kind")
def kinds_for_sale(game: View, player: Player) -> list[KindOfUnit]:
    return [kind.id for kind in game[KINDS].values() if kind.cost is not None and sites(game, player, kind.id)]


@rule.options(Buy, "square")
def where_it_is_made(game: View, player: Player, kind: KindOfUnit) -> tuple[Square, ...]:
    return sites(game, player, kind)


@rule.refuse(Buy)
def a_unit_is_bought_where_it_is_made(game: View, buy: Buy) -> str | None:
    kind, places = game[KINDS][buy.kind], sites(game, buy.actor, buy.kind)
    if kind.cost is None:
        return f"No {kind.name} can be bought."
    if not places:
        return f"You have no {(kind.made_at or 'castle').replace('-', ' ')} in which to make that."
    if buy.square and buy.square not in places:
        return f"You can make that only at {' or '.join(map(name_of, places))}."
    return None


@rule.refuse(Buy)
def a_new_name_is_unique(game: View, buy: Buy) -> str | None:
    if buy.name is None:
        return None
    if folded(other.name for other in sealed_orders.given_by(game, buy.actor, Buy)).count(buy.name.casefold()) > 1:
        return f"Two new units cannot both be called {buy.name}."
    return name_clash(game, buy.actor, buy.name)


@rule.during(turns.RECRUITING)
def units_are_bought(game: Game) -> None:
    kinds = game[KINDS]
    for player in game.players:
        orders = [buy for buy in sealed_orders.given_by(game, player, Buy) if buy.kind in kinds]
        for square, title, name, kind in sorted(
            (_square_of(game, buy), kinds[buy.kind].name, buy.name or "", buy.kind) for buy in orders
        ):
            cost = kinds[kind].cost or {}
            if resources.buy(game, player, f"their {title}", cost, hindrance(game, player, kind, square)):
                make(game, kind, player, square, name if name and not name_clash(game, player, name) else None)


def _square_of(game: View, buy: Buy) -> Square:
    """With no site left, any square will do: the purchase is hindered there."""
    if buy.square:
        return buy.square
    places = sites(game, buy.actor, buy.kind)
    return min(places, key=lambda square: bool(hindrance(game, buy.actor, buy.kind, square)), default=(1, 1))
