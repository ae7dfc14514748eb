"""The board as one player sees it. Most calls need little of it, so each part is worked out when first asked for."""

from collections import deque
from functools import cached_property

from lawspeaker.engine import Rule, View
from lawspeaker.games.risk.rules.armies import scuba_units, units
from lawspeaker.games.risk.rules.armies.units import Unit
from lawspeaker.games.risk.rules.buildings import buildings, port
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory


class Position:
    def __init__(self, view: View) -> None:
        self.view = view
        self.me = view.viewer or ""
        self._neighbours: dict[Territory, tuple[Territory, ...]] = {}
        self._steps: dict[Territory, list[Territory]] = {}
        self._terrain: dict[Territory, str] = {}

    def has(self, rule: Rule) -> bool:
        return rule.id in self.view.law.parts

    @cached_property
    def _groups(self) -> tuple[dict[Territory, list[Unit]], dict[Territory, list[Unit]]]:
        view, own, enemy = self.view, dict[Territory, list[Unit]](), dict[Territory, list[Unit]]()
        surface = {kind.id for kind in view[units.KINDS].values() if kind.layer == units.SURFACE}
        for player in view.players:
            groups = own if player == self.me else enemy
            army = units.owned_by(view, player)
            kinds, places = view.each(units.KIND, army), view.each(units.LOCATION, army)
            for unit, kind, place in zip(army, kinds, places, strict=True):
                if kind in surface:
                    groups.setdefault(place, []).append(unit)
        return own, enemy

    @property
    def own(self) -> dict[Territory, list[Unit]]:
        return self._groups[0]

    @property
    def enemy(self) -> dict[Territory, list[Unit]]:
        return self._groups[1]

    def ready(self, territory: Territory) -> list[Unit]:
        return [unit for unit in self.own[territory] if not units.busy(self.view, unit)]

    def terrain(self, territory: Territory) -> str:
        if territory not in self._terrain:
            self._terrain[territory] = hex_map.terrain(self.view, territory)
        return self._terrain[territory]

    def neighbours(self, territory: Territory) -> tuple[Territory, ...]:
        if territory not in self._neighbours:
            self._neighbours[territory] = hex_map.adjacent(self.view, self.me, territory)
        return self._neighbours[territory]

    def steps(self, territory: Territory) -> list[Territory]:
        """Where units that stand here could move or attack."""
        if territory not in self._steps:
            terrain = self.terrain(territory)
            self._steps[territory] = [other for other in self.neighbours(territory) if self.terrain(other) == terrain]
        return self._steps[territory]

    def foes(self, territory: Territory) -> list[Territory]:
        enemy = self.enemy
        facing = [other for other in self.neighbours(territory) if other in enemy]
        return [other for other in facing if self.terrain(other) == self.terrain(territory)]

    @cached_property
    def distances(self) -> dict[Territory, int]:
        """The moves from each territory to the nearest enemy, where there is a way."""
        return self._spread(dict.fromkeys(self.enemy, 0), changing_terrain=False)

    @cached_property
    def crossings(self) -> dict[Territory, int]:
        """The same for a chain of new Soldiers, which can cross water and land on the far shore."""
        posts = {post: 1 for post, distance in self.distances.items() if distance == 1}
        return self._spread(posts, changing_terrain=True)

    def _spread(self, found: dict[Territory, int], changing_terrain: bool) -> dict[Territory, int]:
        waiting = deque(found)
        while waiting:
            territory = waiting.popleft()
            for step in self.neighbours(territory) if changing_terrain else self.steps(territory):
                if step not in found and step not in self.enemy:
                    found[step] = found[territory] + 1
                    waiting.append(step)
        return found

    @cached_property
    def is_cut_off(self) -> bool:
        """Whether water lies between it and every enemy."""
        own = [territory for territory in self.own if hex_map.counts(self.view, territory)]
        return not any(map(self.foes, own)) and not any(territory in self.distances for territory in own)

    @property
    def can_dive(self) -> bool:
        return self.has(scuba_units.rule) and bool(buildings.all_working(self.view, self.me, port.PURPOSE))
