"""The facts that the plans for one turn share, read once from the player's view."""

from random import Random

from lawspeaker.engine import Rule, View
from lawspeaker.games.castle.rules.armies import faith, knights, units
from lawspeaker.games.castle.rules.armies.units import Unit, UnitKind
from lawspeaker.games.castle.rules.economy import mines_and_dwarves
from lawspeaker.games.castle.rules.land import board, castles
from lawspeaker.games.castle.rules.land.board import Square

MINING_RANGE = 4  # steps from home


class Position:
    def __init__(self, view: View, chance: Random) -> None:
        self.view = view
        self.chance = chance
        self.me = me = view.viewer or ""
        self.grid = board.grid(view)
        self.home = view[castles.CASTLE, me]
        self.land = castles.territory(view, me)
        self.rivals = {castle: lord for lord, castle in view.items(castles.CASTLE) if castle and lord != me}
        self.own: dict[Unit, UnitKind] = {}
        self.squares: dict[Unit, Square] = {}
        self.enemies: dict[Square, list[Unit]] = {}  # fighters only
        kinds = view[units.KINDS]
        squares = dict(view.items(units.SQUARE))
        facts = zip(squares.items(), view.each(units.KIND, squares), view.each(units.OWNER, squares), strict=True)
        for (unit, square), kind_id, owner in facts:
            kind = kinds[kind_id]
            if owner == me:
                self.own[unit], self.squares[unit] = kind, square
            elif kind.combat is not None:
                self.enemies.setdefault(square, []).append(unit)
        self._threats: dict[tuple[Square, int], int] = {}
        self.besieged = self.home in self.enemies
        found = (mine for mine, _ in view.items(mines_and_dwarves.MINE))
        self.mines = [mine for mine in found if self.home and self.grid.distance(self.home, mine) <= MINING_RANGE]

    def garrison(self) -> list[Unit]:
        return [unit for unit, kind in self.own.items() if self.squares[unit] == self.home and kind.combat is not None]

    def works(self, rule: Rule) -> bool:
        """A repealed rule's figures read as their defaults, so ask before counting on one."""
        return rule.id in self.view.law.parts

    def faith_bonus(self, kind: UnitKind) -> int:
        """What Faith would add to a unit of this kind, if it can get any."""
        devout = kind.id == knights.KNIGHT and self.works(faith.rule) and self.view[faith.FAITH_PER_TURN]
        return self.view[faith.FAITH_BONUS] if devout else 0

    def enemies_within(self, square: Square, steps: int) -> int:
        if (square, steps) not in self._threats:
            near = [force for there, force in self.enemies.items() if self.grid.distance(square, there) <= steps]
            self._threats[square, steps] = sum(map(len, near))
        return self._threats[square, steps]
