"""The map as a bot sees it: who stands where, and the way to the nearest enemy."""

from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from lawspeaker.engine import Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.risk.rules.armies import scuba_units, units
from lawspeaker.games.risk.rules.armies.units import Squad, Unit
from lawspeaker.games.risk.rules.buildings import buildings, port
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory


class Position:
    def __init__(self, view: View) -> None:
        self.view = view
        self.me = view.viewer or ""

    def has(self, rule: Rule) -> bool:
        return rule.id in self.view.law.parts

    @cached_property
    def own(self) -> Mapping[Territory, Squad]:
        """Its territories, each with the units that hold it."""
        return {place: squad for place in self._stacks() if (squad := self.group(place))}

    def _stacks(self) -> Counter[Territory]:
        return Counter(self.view.each(units.LOCATION, units.owned_by(self.view, self.me)))

    def largest_first(self, more_than: int) -> list[Territory]:
        """The places where it has more units than this."""
        return [territory for territory, size in self._stacks().most_common() if size > more_than]

    def enemy(self, territory: Territory) -> Squad:
        holder = units.holder(self.view, territory)
        return () if holder in (None, self.me) else units.group(self.view, holder, territory)

    def group(self, territory: Territory) -> Squad:
        return units.group(self.view, self.me, territory)

    def ready(self, territory: Territory) -> list[Unit]:
        view = self.view
        return [unit for unit in self.group(territory) if not units.busy(view, unit)]

    def neighbours(self, territory: Territory) -> Sequence[Territory]:
        return hex_map.adjacent(self.view, self.me, territory)

    def steps(self, territory: Territory) -> Sequence[Territory]:
        """Where units that stand here could move or attack."""
        return _steps(self.view, self.me, territory)

    def foes(self, territory: Territory) -> list[Territory]:
        return list(filter(self.enemy, self.steps(territory)))

    @cached_property
    def distances(self) -> Mapping[Territory, int]:
        """The moves from each territory to the nearest enemy, where there is a way."""
        rivals = (player for player in self.view.players if player != self.me)
        held = [territory for rival in rivals for territory in units.territories(self.view, rival)]
        return _spread(dict.fromkeys(held, 0), self.steps)

    @property
    def crossings(self) -> Mapping[Territory, int]:
        """The same for a chain of new Soldiers, which can cross water and land on the far shore."""
        posts = {post: 1 for post, distance in self.distances.items() if distance == 1}
        return _spread(posts, lambda territory: [t for t in self.neighbours(territory) if not self.enemy(t)])

    @cached_property
    def is_cut_off(self) -> bool:
        """Whether water lies between it and every enemy."""
        own = [territory for territory in self.own if hex_map.counts(self.view, territory)]
        return not any(map(self.foes, own)) and not any(territory in self.distances for territory in own)

    @property
    def can_dive(self) -> bool:
        return self.has(scuba_units.rule) and bool(buildings.all_working(self.view, self.me, port.PURPOSE))


@remembered
def _steps(view: View, me: str, territory: Territory) -> Sequence[Territory]:
    terrain = hex_map.terrain(view, territory)
    return [other for other in hex_map.adjacent(view, me, territory) if hex_map.terrain(view, other) == terrain]


def _spread(found: dict[Territory, int], ways: Callable[[Territory], Sequence[Territory]]) -> dict[Territory, int]:
    waiting = deque(found)
    while waiting:
        territory = waiting.popleft()
        for step in ways(territory):
            if step not in found:
                found[step] = found[territory] + 1
                waiting.append(step)
    return found
