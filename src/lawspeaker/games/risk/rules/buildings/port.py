"""A Port costs {port_cost} and takes {port_turns} to build, on land beside water that carries a shipping path. For
its owner alone, its territory is adjacent to both ends of every path through the water beside it."""

from lawspeaker.engine import Player, Rule, View
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.buildings.buildings import BuildingKind, KindOfBuilding
from lawspeaker.games.risk.rules.land import hex_map, water
from lawspeaker.games.risk.rules.land.hex_map import BORDERS, Territory
from lawspeaker.procedure.money import MILLION

rule = Rule("risk/port", "Ports", needs=[water.rule], includes=[buildings.rule])
PURPOSE = "port"
PORT = rule.add(buildings.KINDS, BuildingKind("port", "Port", "⚓", PURPOSE, cost=7 * MILLION, turns=3))


@rule.adjust(buildings.site_objection)
def a_port_needs_a_path(game: View, reason: str | None, kind: KindOfBuilding, territory: Territory) -> str | None:
    if reason or PORT not in (kind, game[buildings.KINDS][kind].modelled_on):
        return reason
    is_served = bool(game[water.PATH, territory]) or bool(water.paths_beside(game, territory))
    return None if is_served else "A Port is built beside water that carries a shipping path."


@rule.adjust(hex_map.adjacent)
def a_port_opens_the_paths_beside_it(
    game: View, adjacent: tuple[Territory, ...], player: Player, territory: Territory
) -> tuple[Territory, ...]:
    built = game.where(buildings.TYPE, PORT)
    ports = {game[buildings.SITE, port] for port in built if buildings.is_working(game, port, player)}
    more = set()
    for path in water.paths_beside(game, territory) if ports else ():
        if territory in ports:
            more |= {path[0], path[-1]}
        if territory in (path[0], path[-1]):
            more |= {shore for sea in path[1:-1] for shore in game[BORDERS, sea] if shore in ports}
    return tuple(sorted(more.union(adjacent) - {territory})) if more else adjacent
