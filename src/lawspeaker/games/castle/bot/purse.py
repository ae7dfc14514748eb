"""What a player can count on spending this turn."""

from collections import defaultdict

from lawspeaker.engine import Action
from lawspeaker.games.castle.bot.position import Position, works
from lawspeaker.games.castle.rules.economy import buildings, food_income, resources
from lawspeaker.games.castle.rules.economy.resources import Cost
from lawspeaker.games.castle.rules.land import castle_income


class Purse:
    """The stocks, and the income that is sure to come before any spending. Cotton turns to gold as it is needed."""

    def __init__(self, position: Position) -> None:
        view, self._me = position.view, position.me
        self.crops = {s: food_income.crop(view, s) for s in position.land} if works(view, food_income.rule) else {}
        self.rent = view[castle_income.GOLD_PER_CASTLE] if position.home and works(view, castle_income.rule) else 0
        self.left = defaultdict(int, {name: view[r.stock, self._me] for name, r in view[resources.RESOURCES].items()})
        self.left["gold"] += self.rent
        self.left["food"] += sum(self.crops.values())
        plantations = buildings.built_by(view, self._me, buildings.PLANTATION)
        self._cotton = {square: self.crops[square] for square in plantations if square in self.crops}
        self._unsold = sum(self._cotton.values())

    def covers(self, cost: Cost) -> bool:
        for name, amount in cost.items():
            if name != "gold" and self.left[name] < amount:
                return False
        short = cost.get("gold", 0) - self.left["gold"]
        return short <= self._unsold and short <= self.left["food"] - cost.get("food", 0)

    def spend(self, cost: Cost) -> bool:
        if not self.covers(cost):
            return False
        for name, amount in cost.items():
            self.left[name] -= amount
        if self.left["gold"] < 0:
            self._sell(-self.left["gold"])
        return True

    def conversions(self) -> list[Action]:
        """The orders that bring in the gold that was spent, and even out what is left."""
        self._sell(min(self._unsold, max(self.left["food"] - self.left["gold"], 0) // 2))
        orders: list[Action] = []
        to_sell = sum(self._cotton.values()) - self._unsold
        for square, crop in self._cotton.items():
            if food := min(crop, to_sell):
                orders.append(buildings.Convert(self._me, square, food))
                to_sell -= food
        return orders

    def _sell(self, food: int) -> None:
        self._unsold -= food
        self.left["food"] -= food
        self.left["gold"] += food
