"""Where new Soldiers go, and how the rest reach the front."""

from collections.abc import Iterator

from lawspeaker.games.risk.bot.fighting import marchers
from lawspeaker.games.risk.bot.position import Position
from lawspeaker.games.risk.rules.armies import move, reinforcements, units
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory
from lawspeaker.procedure import bots

# The map has no end, so it stops claiming empty land at so many territories, and takes the rest from its enemies.
LAND_WANTED = 8
LAND_WANTED_FOR_HARVESTS = 2  # where land raises no Soldiers
MOST_UNITS = 1_000  # beyond these it leaves its reserve to the rules, or a vast one would hold up the turn


def placements(position: Position) -> Iterator[units.Place]:
    view, me = position.view, position.me
    reserve = min(view[units.RESERVE, me], units.MOST_AT_ONCE)
    if not reserve or not bots.may(view, units.Place) or sum(map(len, position.own.values())) >= MOST_UNITS:
        return
    own = position.own
    if len(own) < (LAND_WANTED if position.has(reinforcements.rule) else LAND_WANTED_FOR_HARVESTS):
        yield from (units.Place(me, territory) for territory in _empty_land(position))
    front = [territory for territory in own if position.foes(territory)]
    for territory in sorted(front, key=lambda territory: -_lead(position, territory)):
        yield units.Place(me, territory, reserve)
    distances = position.crossings if position.is_cut_off and position.can_dive else position.distances
    within_reach = {*own, *(other for territory in own for other in position.neighbours(territory))}
    ways = [territory for territory in within_reach if distances.get(territory)]
    for territory in sorted(ways, key=lambda territory: (distances[territory], territory not in own, territory)):
        yield units.Place(me, territory, reserve if territory in own else 1)
    # With no way to an enemy, more land may uncover one, or a site for a Port.
    if position.is_cut_off and len(own) < 2 * LAND_WANTED:
        yield from (units.Place(me, territory) for territory in _empty_land(position))


def _empty_land(position: Position) -> list[Territory]:
    """Next to its own: the safest first, and then what adds least to the map."""
    beside = {other for territory in position.own for other in position.neighbours(territory)}
    land = (t for t in beside.difference(position.own) if hex_map.terrain(position.view, t) == hex_map.LAND)
    empty = [territory for territory in land if not units.holder(position.view, territory)]
    return sorted(empty, key=lambda t: (len(position.foes(t)), -len(position.view[hex_map.BORDERS, t]), t))


def _lead(position: Position, territory: Territory) -> int:
    """In units, over the weakest enemy that it faces."""
    return len(position.own[territory]) - min(len(position.enemy(foe)) for foe in position.foes(territory))


def moves(position: Position) -> Iterator[move.Move]:
    """A step toward the nearest enemy for each group that faces none, the largest first."""
    for origin in position.largest_first(more_than=1) if bots.may(position.view, move.Move) else ():
        if not position.foes(origin) and (squad := marchers(position, origin)) and origin in position.distances:
            nearer = [t for t in position.steps(origin) if position.distances.get(t) == position.distances[origin] - 1]
            for step in sorted(nearer, key=lambda t: -len(position.group(t))):
                yield move.Move(position.me, origin, step, squad)
