"""What a player can count on spending this turn."""

from lawspeaker.engine import Action
from lawspeaker.games.castle.bot.position import Position
from lawspeaker.games.castle.rules.economy import buildings, food_income, resources
from lawspeaker.games.castle.rules.economy.resources import Cost
from lawspeaker.games.castle.rules.land import castle_income


class Purse:
    """The stocks, and the income that is sure to come before any spending. Cotton turns to gold as it is needed."""

    def __init__(self, position: Position) -> None:
        view, self._me = position.view, position.me
        self.crops = {s: food_income.crop(view, s) for s in position.land if position.works(food_income.rule)}
        self.rent = view[castle_income.GOLD_PER_CASTLE] if position.home and position.works(castle_income.rule) else 0
        self._left = {name: resources.stock(view, self._me, name) for name in view[resources.RESOURCES]}
        self._left["gold"] = self.left("gold") + self.rent
        self._left["food"] = self.left("food") + sum(self.crops.values())
        plantations = buildings.built_by(view, self._me, buildings.PLANTATION)
        self._cotton = {square: self.crops[square] for square in plantations if square in self.crops}
        self._unsold = sum(self._cotton.values())

    def left(self, resource: str) -> int:
        return self._left.get(resource, 0)

    def covers(self, cost: Cost) -> bool:
        short = self._gold_short(cost)
        needs = {**cost, "gold": 0, "food": cost.get("food", 0) + short}
        return short <= self._unsold and all(self.left(name) >= amount for name, amount in needs.items())

    def spend(self, cost: Cost) -> bool:
        if not self.covers(cost):
            return False
        self._sell(self._gold_short(cost))
        for name, amount in cost.items():
            self._left[name] = self.left(name) - amount
        return True

    def conversions(self) -> list[Action]:
        """The orders that bring in the gold that was spent, and even out what is left."""
        self._sell(min(self._unsold, max(self.left("food") - self.left("gold"), 0) // 2))
        orders: list[Action] = []
        to_sell = sum(self._cotton.values()) - self._unsold
        for square, crop in self._cotton.items():
            if food := min(crop, to_sell):
                orders.append(buildings.Convert(self._me, square, food))
                to_sell -= food
        return orders

    def _gold_short(self, cost: Cost) -> int:
        return max(cost.get("gold", 0) - self.left("gold"), 0)

    def _sell(self, food: int) -> None:
        self._unsold -= food
        self._left["food"] -= food
        self._left["gold"] += food
