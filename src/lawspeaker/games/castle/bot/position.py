"""The facts that the plans for one turn share, read once from the player's view."""

from math import inf
from random import Random

from lawspeaker.engine import Rule, View
from lawspeaker.games.castle.rules.armies import faith, knights, units
from lawspeaker.games.castle.rules.armies.units import KindOfUnit, Unit, UnitKind
from lawspeaker.games.castle.rules.economy import mines_and_dwarves
from lawspeaker.games.castle.rules.land import board, castles
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.games.castle.rules.wilds import dragon

MINING_RANGE = 4  # steps from home


class Position:
    def __init__(self, view: View, chance: Random) -> None:
        self.view = view
        self.chance = chance
        self.me = me = view.viewer or ""
        self.grid = board.grid(view)
        self.home = home = view[castles.CASTLE, me]
        self.land = castles.territory(view, me)
        self.rivals = {castle: lord for lord, castle in view.items(castles.CASTLE) if castle and lord != me}
        self.lair = view[dragon.LAIR]
        found = view.where(mines_and_dwarves.FOUND, True)
        self.mines = [mine for mine in found if home and self.grid.distance(home, mine) <= MINING_RANGE]

        self.own: dict[Unit, UnitKind] = {}
        self.squares: dict[Unit, Square] = {}
        self.enemies: dict[Square, int] = {}  # how many fighters
        kinds, everyone = view[units.KINDS], view.all(units.UNITS)
        facts = [view.each(fact, everyone) for fact in (units.SQUARE, units.KIND, units.OWNER)]
        for unit, square, kind, owner in zip(everyone, *facts, strict=True):
            if owner == me:
                self.own[unit], self.squares[unit] = kinds[kind], square
            elif kinds[kind].combat is not None:
                self.enemies[square] = self.enemies.get(square, 0) + 1
        self.fighters = [unit for unit, kind in self.own.items() if kind.combat is not None]
        self.garrison = [unit for unit in self.fighters if self.squares[unit] == home]
        self.faith = dict(zip(self.own, view.each(faith.FAITH, self.own), strict=True))
        self.besieged = home in self.enemies
        self._nearest_enemy: dict[Square, float] = {}

    def has_enemy_within(self, square: Square, steps: int) -> bool:
        if square not in self._nearest_enemy:
            distances = [self.grid.distance(square, there) for there in self.enemies]
            self._nearest_enemy[square] = min(distances, default=inf)
        return self._nearest_enemy[square] <= steps


def works(view: View, rule: Rule) -> bool:
    """A repealed rule's figures read as their defaults, so ask before counting on one."""
    return rule.id in view.law.parts


def faith_bonus(view: View, kind: KindOfUnit) -> int:
    """What Faith would add to a unit of this kind, if it can get any."""
    devout = kind == knights.KNIGHT and works(view, faith.rule) and view[faith.FAITH_PER_TURN]
    return view[faith.FAITH_BONUS] if devout else 0
