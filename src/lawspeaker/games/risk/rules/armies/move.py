"""A move takes any number of a player's ready units from one territory to an adjacent one that is empty or theirs. A
territory that they all leave is no longer owned. The number of moves that a player may make on their turn is
{moves_per_turn}."""

from collections.abc import Mapping, Sequence

from lawspeaker.engine import EVERYONE, OWNER, Count, Event, Game, Player, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.units import KindOfUnit, Squad, Unit
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/move", "Moving", needs=[units.rule])
MOVES_PER_TURN = rule.parameter("moves_per_turn", 1)
MOVES_MADE = rule.attribute("_moves_made", of=int, holds=Count, default=0, seen_by=EVERYONE)  # this turn, by map

Route = tuple[Territory, ...]  # without its start


@rule.action(
    "move [from] {origin} to {destination} [with {units}] [via {via}] [leaving {leaving}]",
    "move [from] {origin} to {destination} via {via} with {units}",
    seen_by=OWNER,
)
class Move(turns.BoardOrder):
    """Move units. Unless you name them, all that can make the trip go, less any number that you leave behind."""

    origin: Territory
    destination: Territory
    units: Squad = ()
    via: tuple[Territory, ...] = ()
    leaving: Count = 0


@rule.event(seen_by=OWNER)
class SetOut(Event):
    player: Player
    units: Squad
    route: tuple[Territory, ...]


@rule.event("{player} moves {units} from {origin} to {destination}.", seen_by=EVERYONE)
class Arrived(Event):
    player: Player
    units: Squad
    origin: Territory
    destination: Territory


@rule.query
def moves_left(game: View, which_map: int) -> int:
    """For the player on turn."""
    return max(game[MOVES_PER_TURN] - game[MOVES_MADE, which_map], 0)


@remembered
@rule.query
def range_of(game: View, unit: Unit) -> int:
    """How many steps it may take in its next move."""
    return 0 if units.kind_of(game, unit).pace == "fixed" else 1


@remembered
@rule.query
def steps_from(game: View, player: Player, kind: KindOfUnit, territory: Territory) -> tuple[Territory, ...]:
    return tuple(step for step in hex_map.adjacent(game, player, territory) if units.can_stand(game, kind, step))


@rule.query
def halts(game: View, squad: Squad, territory: Territory) -> bool:
    """Whether something there ends their move early."""
    return False


@rule.query
def movers(game: View, order: Move) -> Squad:
    """The units that an order means. Those on the surface go, if any can, and otherwise the rest."""
    if order.units:
        return order.units
    able = able_to_go(game, order)
    able = [unit for unit in able if units.on_surface(game, unit)] or able
    return tuple(able[order.leaving :])


def able_to_go(game: View, order: Move) -> list[Unit]:
    verdicts: dict[tuple[str, int], bool] = {}  # like units fare alike, and a stack may be large
    able = []
    for unit in units.ready(game, order.actor, order.origin):
        like = (game[units.KIND, unit], range_of(game, unit))
        if like not in verdicts:
            verdicts[like] = trip_objection(game, order, [unit]) is None
        if verdicts[like]:
            able.append(unit)
    return able


@remembered
def routes(game: View, player: Player, kind: str, origin: Territory, steps: int) -> Mapping[Territory, Route]:
    """A shortest route to each territory within so many steps."""
    found: dict[Territory, Route] = {origin: ()}
    reached = [origin]
    for territory in reached:
        for step in steps_from(game, player, kind, territory) if len(found[territory]) < steps else ():
            if step not in found:
                found[step] = (*found[territory], step)
                reached.append(step)
    return found


def route_for(game: View, order: Move, squad: Sequence[Unit]) -> Route | None:
    """The shortest way by the order's waypoints that all these units can take."""
    steps, kinds = min(range_of(game, unit) for unit in squad), sorted({game[units.KIND, unit] for unit in squad})
    route: Route = ()
    for start, end in zip((order.origin, *order.via), (*order.via, order.destination), strict=True):
        legs = [routes(game, order.actor, kind, start, steps - len(route)).get(end) for kind in kinds]
        if legs[0] is None or any(leg != legs[0] for leg in legs):
            return None
        route += legs[0]
    return route or None


def trip_objection(game: View, order: Move, squad: Sequence[Unit]) -> str | None:
    likes = _one_of_each_sort(game, squad)
    for (kind, steps), unit in likes.items():
        if not steps:
            return f"{units.UNITS.label(game, unit)} can take no step this turn."
        if not units.can_stand(game, kind, order.destination):
            return f"{units.UNITS.label(game, unit)} cannot stand on {hex_map.terrain(game, order.destination)}."
    if route_for(game, order, list(likes.values())) is None:
        destination = hex_map.called(game, order.destination)
        return f"That move cannot reach {destination}{' by that route' if order.via else ''}."
    if any(units.on_surface(game, unit) for unit in likes.values()):
        return units.entry_objection(game, order.actor, order.destination)
    return None


def _one_of_each_sort(game: View, squad: Sequence[Unit]) -> dict[tuple[str, int], Unit]:
    """The first unit of each type and range, which answers for the rest."""
    firsts: dict[tuple[str, int], Unit] = {}
    for unit, kind in zip(squad, game.each(units.KIND, squad), strict=True):
        firsts.setdefault((kind, range_of(game, unit)), unit)
    return firsts


@rule.bar(Move)
def so_many_moves_a_turn(game: View, player: Player) -> str | None:
    return None if any(moves_left(game, which) for which in hex_map.maps(game)) else "You have no moves left this turn."


@rule.options(Move, "origin")
def wherever_units_are_ready(game: View, player: Player) -> list[Territory]:
    return [territory for territory in units.stations(game, player) if units.ready(game, player, territory)]


@rule.options(Move, "destination")
def wherever_they_can_reach(game: View, player: Player, origin: Territory) -> list[Territory]:
    likes = {(game[units.KIND, unit], range_of(game, unit)) for unit in units.ready(game, player, origin)}
    return sorted({end for kind, steps in likes for end in routes(game, player, kind, origin, steps)} - {origin})


@rule.options(Move, "units")
def those_that_can_go(game: View, player: Player, origin: Territory, destination: Territory) -> list[Squad]:
    order = Move(player, origin, destination)
    return units.selections(movers(game, order), able_to_go(game, order))


@rule.options(Move, "via")
def directly_or_by_a_neighbour(
    game: View, player: Player, origin: Territory, destination: Territory, squad: Squad
) -> list[Route]:
    going = movers(game, Move(player, origin, destination, squad))
    may_wander = going and all(range_of(game, unit) > 1 for unit in going)
    return [(), *((step,) for step in hex_map.adjacent(game, player, origin) if may_wander and step != destination)]


@rule.options(Move, "leaving")
def none_or_a_few(game: View, player: Player, *trip: object) -> range:
    return range(4)


@rule.refuse(Move)
def ready_units_go_where_they_can(game: View, order: Move) -> str | None:
    if not moves_left(game, hex_map.map_of(order.origin)):
        return "You have no moves left on that map this turn."
    if order.units and order.leaving:
        return "Name the units that go, or say how many stay, but not both."
    if order.units:
        return units.unless_ready(game, order.actor, order.units, order.origin) or trip_objection(
            game, order, order.units
        )
    if movers(game, order):
        return None
    ready = units.ready(game, order.actor, order.origin)
    if not ready:
        return f"You have no ready units in {hex_map.called(game, order.origin)}."
    return "That leaves no unit to move." if able_to_go(game, order) else trip_objection(game, order, ready[:1])


@rule.carry_out(Move)
def the_units_set_out(game: Game, order: Move) -> None:
    squad = movers(game, order)
    game[MOVES_MADE, hex_map.map_of(order.origin)] += 1
    game.happen(SetOut(order.actor, squad, route_for(game, order, squad) or ()))


@rule.carry_out(SetOut)
def they_follow_the_route(game: Game, set_out: SetOut) -> None:
    *on_the_way, end = set_out.route
    for territory in on_the_way:
        if halts(game, set_out.units, territory):
            end = territory
            break
        game.happen(units.Passed(set_out.player, set_out.units, territory))
    bring(game, set_out.player, set_out.units, end)


def bring(game: Game, player: Player, squad: Sequence[Unit], destination: Territory) -> None:
    game.happen(Arrived(player, tuple(squad), game[units.LOCATION, squad[0]], destination))


@rule.carry_out(Arrived)
def they_stand_there_now(game: Game, arrived: Arrived) -> None:
    for unit in arrived.units:
        game[units.LOCATION, unit] = arrived.destination


@rule.after(turns.Ended)
def the_count_starts_again(game: Game, ended: turns.Ended) -> None:
    game.clear(MOVES_MADE)
