"""What a player can count on spending this turn."""

from collections import defaultdict
from collections.abc import Mapping

from lawspeaker.engine import Action, Player, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.castle.bot.position import works
from lawspeaker.games.castle.rules.economy import buildings, food_income, resources
from lawspeaker.games.castle.rules.economy.resources import Cost
from lawspeaker.games.castle.rules.land import castle_income, castles
from lawspeaker.games.castle.rules.land.board import Square


@remembered
def _income(view: View, me: Player) -> tuple[Mapping[Square, int], Mapping[Square, int], int]:
    """The crop of each square, the crops that could be sold as cotton, and the castle's gold."""
    land = castles.territory(view, me) if works(view, food_income.rule) else ()
    crops = {square: food_income.crop(view, square) for square in land}
    cotton = {square: crops[square] for square in buildings.built_by(view, me, buildings.PLANTATION) if square in crops}
    return crops, cotton, view[castle_income.GOLD_PER_CASTLE] if works(view, castle_income.rule) else 0


class Purse:
    """The stocks, and the income that is sure to come before any spending. Cotton turns to gold as it is needed."""

    def __init__(self, view: View, me: Player) -> None:
        self._me = me
        self.crops, self._cotton, self.rent = _income(view, me)
        self.left = defaultdict(int, {name: view[r.stock, me] for name, r in view[resources.RESOURCES].items()})
        self.left["gold"] += self.rent
        self.left["food"] += sum(self.crops.values())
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
