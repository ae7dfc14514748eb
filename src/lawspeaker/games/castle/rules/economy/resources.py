"""Gold and food are resources, and everyone can see how much each player has. A player starts with
{starting_gold} gold and {starting_food} food. Stocks are whole numbers that never go below zero. There is
no cap and no upkeep, and players cannot give resources away."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from lawspeaker.engine import EVERYONE, Attribute, Count, Event, Game, Kind, Malformed, Notation, Player, Rule, View
from lawspeaker.engine.notation import unquoted
from lawspeaker.engine.values import listed

rule = Rule("castle/resources", "Resources")
STARTING_GOLD = rule.parameter("starting_gold", 2)
STARTING_FOOD = rule.parameter("starting_food", 2)

GOLD = rule.attribute("gold", of=Player, holds=Count, default=0, seen_by=EVERYONE)
FOOD = rule.attribute("food", of=Player, holds=Count, default=0, seen_by=EVERYONE)


class Resource(Kind):
    stock: Attribute[Player, int]


RESOURCES = rule.kinds("resource", Resource)
rule.add(RESOURCES, Resource("gold", "gold", GOLD))
rule.add(RESOURCES, Resource("food", "food", FOOD))

Cost = Mapping[str, int]


class Amounts(Notation[tuple[tuple[str, int], ...]]):
    """Amounts of resources, typed as "2 gold and 1 food" or "nothing". Equal amounts read as equal values."""

    def read(self, view: View, text: str) -> tuple[tuple[str, int], ...]:
        words, amounts = unquoted(text).lower(), Counter[str]()
        for part in [] if words == "nothing" else re.split(r",? and |, ?", words):
            found = re.fullmatch(r"(\d{1,9}) ?(\D.*)", part)
            if not found:
                raise Malformed(f'"{part[:40]}" is not an amount. Write "2 gold", "2 gold and 1 food" or "nothing".')
            amounts[RESOURCES.read(view, found[2])] += int(found[1])
        return tuple(sorted((+amounts).items()))

    def spell(self, value: tuple[tuple[str, int], ...]) -> str:
        return listed(f"{amount} {resource}" for resource, amount in value) or "nothing"


Goods = Annotated[tuple[tuple[str, int], ...], Amounts()]


@rule.event("{player} gets {amount} {resource} from {source}.", seen_by=EVERYONE)
class Earned(Event):
    player: Player
    amount: int
    resource: str
    source: str


@rule.event("{player} does not get {purchase}: {reason}.", seen_by=EVERYONE)
class Skipped(Event):
    """A purchase that could not be made when its moment came. It costs nothing."""

    player: Player
    purchase: str
    reason: str


@rule.equip
def starting_stock(game: Game, player: Player) -> None:
    game[GOLD, player] = game[STARTING_GOLD]
    game[FOOD, player] = game[STARTING_FOOD]


def stock(game: View, player: Player, resource: str) -> int:
    return game[game[RESOURCES][resource].stock, player]


def add(game: Game, player: Player, resource: str, amount: int) -> None:
    game[game[RESOURCES][resource].stock, player] += amount


def earn(game: Game, player: Player, amount: int, resource: str, source: str) -> None:
    if amount:
        game.happen(Earned(player, amount, resource, source))


def can_afford(game: View, player: Player, cost: Cost) -> bool:
    known = game[RESOURCES]
    return all(name in known and game[known[name].stock, player] >= amount for name, amount in cost.items())


def buy(game: Game, player: Player, purchase: str, cost: Cost, hindrance: str | None = None) -> bool:
    """Pay for a purchase or, if something hinders it or it is too dear, say why it is skipped."""
    reason = hindrance or (None if can_afford(game, player, cost) else f"it costs {priced(cost)}")
    if reason:
        game.happen(Skipped(player, purchase, reason))
        return False
    for resource, amount in cost.items():
        add(game, player, resource, -amount)
    return True


def highest_bidder(bids: Mapping[Player, int]) -> Player | None:
    """Nobody, if the highest bid is tied."""
    highest = [player for player in bids if bids[player] == max(bids.values())]
    return highest[0] if len(highest) == 1 else None


def priced(cost: Cost) -> str:
    return ", ".join(f"{amount} {resource}" for resource, amount in cost.items() if amount) or "nothing"


@rule.carry_out(Earned)
def add_it_to_the_stock(game: Game, earned: Earned) -> None:
    add(game, earned.player, earned.resource, earned.amount)
