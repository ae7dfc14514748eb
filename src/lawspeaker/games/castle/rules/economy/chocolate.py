"""A Chocolate Shop costs {chocolate_shop_cost_gold} gold. Before the turn's moves, a working Shop with no enemy
fighter in its square may make any number of Chocolate Blocks, at {block_cost_food} food each. A Block is an item. Any
unit can carry any number of them, and they do nothing at all."""

from collections import Counter
from typing import Annotated

from msgspec import Meta

from lawspeaker.boards.grid import name_of
from lawspeaker.engine import Game, Player, Rule, View, counted, listed
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.economy import buildings, items, resources
from lawspeaker.games.castle.rules.economy.buildings import BuildingKind
from lawspeaker.games.castle.rules.economy.items import ItemKind
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/chocolate", "Chocolate", needs=[buildings.rule, items.rule])
SHOP = rule.add(buildings.KINDS, BuildingKind("chocolate-shop", "Chocolate Shop", "🏪", cost={"gold": 2}))
BLOCK = rule.add(items.KINDS, ItemKind("chocolate-block", "Chocolate Block", "🍫"))
BLOCK_COST_FOOD = rule.parameter("block_cost_food", 1)


@rule.action(
    "make [{blocks}] chocolate [at {square}]",
    "make [{blocks}] chocolate block [at {square}]",
    "make [{blocks}] chocolate blocks [at {square}]",
)
class Make(Order):
    """Have a Chocolate Shop make up to 100 Blocks: the one named, or else the first that can."""

    square: Square | None = None
    blocks: Annotated[int, Meta(ge=1, le=100)] = 1


@rule.bar(Make)
def chocolate_needs_a_shop(game: View, player: Player) -> str | None:
    return None if shops(game, player) else "You have no Chocolate Shop."


@rule.options(Make, "square")
def shops(game: View, player: Player) -> tuple[Square, ...]:
    return buildings.built_by(game, player, SHOP)


@rule.options(Make, "blocks")
def a_batch(game: View, player: Player, square: Square | None) -> range:
    return range(1, 11)


@rule.refuse(Make)
def it_is_made_in_a_shop(game: View, make: Make) -> str | None:
    places = shops(game, make.actor)
    if make.square and make.square not in places:
        return f"You can make chocolate only at {listed(map(name_of, places), 'or')}."
    return None


@rule.during(items.USING)
def shops_make_blocks(game: Game) -> None:
    for player in game.players:
        wanted = Counter[Square]()
        for make in sealed_orders.given_by(game, player, Make):
            wanted[make.square or _first_shop(game, player)] += make.blocks
        for square, blocks in sorted(wanted.items()):
            _make(game, player, square, blocks)


def _make(game: Game, player: Player, square: Square, blocks: int) -> None:
    price, hindrance = game[BLOCK_COST_FOOD], _hindrance(game, player, square)
    affordable = min(blocks, game[resources.FOOD, player] // price) if price else blocks
    # The Blocks beyond the player's means are a batch of their own, which is skipped.
    for batch in filter(None, (affordable, blocks - affordable)):
        if resources.buy(game, player, counted(batch, "Chocolate Block"), {"food": batch * price}, hindrance):
            game.happen(items.Produced(player, BLOCK, batch, square))


def _hindrance(game: View, player: Player, square: Square) -> str | None:
    if square not in buildings.working(game, player, SHOP):
        return "they have no working Shop there"
    return "an enemy is there" if units.enemy_fighters(game, player, square) else None


def _first_shop(game: View, player: Player) -> Square:
    """With no Shop left, any square will do: the purchase is hindered there."""
    return min(shops(game, player), key=lambda square: bool(_hindrance(game, player, square)), default=(1, 1))
