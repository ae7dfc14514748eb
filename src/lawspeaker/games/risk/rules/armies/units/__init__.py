"""Each player starts with Soldiers, {starting_soldiers} of them, on one territory of the second ring. For any rule that
asks, a Soldier has Attack {soldier_attack}, Defence {soldier_defence} and Harvest {soldier_harvest}.

To have units in a territory is to own it. Two players never share one, and any number of units may. Soldiers that a
player receives wait in their reserve, to be placed on their own territory during their turn. Any that are left at its
end go to their lowest-numbered land.

A unit whose type ceases to exist becomes the nearest type that it came from, or vanishes if it cannot."""

from lawspeaker.engine import Game, Player, Rule, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.games.risk.rules.armies.units import reserve, roster
from lawspeaker.games.risk.rules.armies.units.reserve import RESERVE, Place, Received, may_place, receive, recruit
from lawspeaker.games.risk.rules.armies.units.roster import (
    DISPOSITIONS,
    KIND,
    KINDS,
    LOCATION,
    MOST_AT_ONCE,
    OWNER,
    SOLDIER,
    SURFACE,
    UNITS,
    Enlisted,
    Hit,
    Killed,
    KindOfUnit,
    Made,
    Particulars,
    Passed,
    Relieved,
    Restored,
    Squad,
    Unit,
    UnitKind,
    at,
    busy,
    can_stand,
    counts,
    disturbed,
    enlist,
    entry_objection,
    group,
    groups,
    hits_to_kill,
    holder,
    holds_ground,
    is_a,
    kill,
    kind_of,
    lasting,
    lineage,
    notes,
    on_surface,
    owned_by,
    particulars,
    ready,
    realm,
    remake,
    selections,
    stationed,
    stations,
    territories,
    the_dead_are_removed,
    title,
    unless_held,
    unless_ready,
)
from lawspeaker.games.risk.rules.government import players
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import LAND, Territory

__all__ = [
    "DISPOSITIONS", "KIND", "KINDS", "LOCATION", "MOST_AT_ONCE", "OWNER", "RESERVE", "SOLDIER", "STARTING_SOLDIERS",
    "SURFACE", "UNITS", "Enlisted", "Hit", "Killed", "KindOfUnit", "Made", "Particulars", "Passed", "Place",
    "Received", "Relieved", "Restored", "Squad", "Unit", "UnitKind", "at", "busy", "can_stand", "counts", "disband",
    "disturbed", "enlist", "entry_objection", "find_room", "group", "groups", "hits_to_kill", "holder", "holds_ground",
    "is_a", "is_vacant", "kill", "kind_of", "lasting", "lineage", "may_place", "notes", "on_surface",
    "owned_by", "particulars", "ready", "realm", "receive", "recruit", "remake", "rule", "selections", "stationed",
    "stations", "territories", "the_dead_are_removed", "title", "unless_held", "unless_ready",
]  # fmt: skip

rule = Rule("risk/units", "Units", includes=[roster.rule, reserve.rule])
MOST_ADDED_FOR_ROOM = 100  # territories
STARTING_PLACES = (8, 10, 12, 14, 16, 18)
STARTING_SOLDIERS = rule.parameter("starting_soldiers", 1, least=1, most=MOST_AT_ONCE)


@rule.query
def is_vacant(game: View, territory: Territory) -> bool:
    """Whether the Admin may put someone there."""
    return hex_map.terrain(game, territory) == LAND and hex_map.counts(game, territory) and not holder(game, territory)


def disband(game: Game, player: Player) -> None:
    game[RESERVE, player] = 0
    for unit in owned_by(game, player):
        game.destroy(UNITS, unit)


def find_room(game: Game) -> Territory | None:
    """A random vacant territory, for which the map grows if it must."""
    vacant = [territory for territory in hex_map.territories(game) if is_vacant(game, territory)]
    for point in () if vacant else hex_map.first_free(game, MOST_ADDED_FOR_ROOM):
        if vacant := [territory for territory in hex_map.add(game, [point]) if is_vacant(game, territory)]:
            break
    return game.pick(vacant) if vacant else None


@rule.on_enact
def each_player_takes_the_field(game: Game) -> None:
    seats = players.remaining(game)
    for seat, player in enumerate(seats):
        start = STARTING_PLACES[len(STARTING_PLACES) * seat // len(seats)]
        if territory := start if is_vacant(game, start) else find_room(game):
            enlist(game, player, SOLDIER, territory, game[STARTING_SOLDIERS])


@rule.after(core.Founded, after=[players.the_game_begins])
def the_game_begins(game: Game, founded: core.Founded) -> None:
    each_player_takes_the_field(game)


@rule.after(core.Left)
def a_player_who_leaves_takes_their_units(game: Game, left: core.Left) -> None:
    disband(game, left.player)


@invariant(rule)
def every_unit_serves_a_player_who_is_still_in(game: View) -> bool:
    return {game[OWNER, unit] for unit in game.all(UNITS)} <= set(players.remaining(game))


@invariant(rule)
def every_unit_is_where_its_type_can_stand(game: View) -> bool:
    return all(can_stand(game, game[KIND, unit], game[LOCATION, unit]) for unit in game.all(UNITS))


@invariant(rule)
def no_territory_is_shared(game: View) -> bool:
    grounded = (unit for unit in game.all(UNITS) if on_surface(game, unit))
    return all(holder(game, game[LOCATION, unit]) == game[OWNER, unit] for unit in grounded)
