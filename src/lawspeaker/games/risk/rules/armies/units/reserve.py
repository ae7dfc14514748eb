"""Soldiers that a player has received, and where they may be placed."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, View, core, counted
from lawspeaker.engine import OWNER as ITS_OWNER
from lawspeaker.games.risk.rules.armies.units import roster
from lawspeaker.games.risk.rules.armies.units.roster import (
    KINDS,
    MOST_AT_ONCE,
    SOLDIER,
    KindOfUnit,
    can_stand,
    enlist,
    entry_objection,
    holder,
    realm,
)
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/units-reserve", "The reserve", includes=[roster.rule])
RESERVE = rule.attribute("reserve", of=Player, holds=Count, default=0, seen_by=EVERYONE)


@rule.action("place [{count}] on {territory}", "place [{count}] at {territory}", seen_by=ITS_OWNER)
class Place(turns.BoardOrder):
    """Put Soldiers from your reserve on a territory: one, unless you say how many."""

    territory: Territory
    count: Annotated[int, Meta(ge=1, le=MOST_AT_ONCE)] = 1


@rule.event("{player}'s reserve grows by {count}, for {reason}.", seen_by=EVERYONE)
class Received(Event):
    player: Player
    count: int
    reason: str


@rule.query
def recruit(game: View, territory: Territory) -> KindOfUnit:
    """What a Soldier from the reserve is when placed there."""
    return SOLDIER


@rule.query
def may_place(game: View, player: Player, territory: Territory) -> bool:
    """Any one rule's permission is enough."""
    return holder(game, territory) == player


def receive(game: Game, player: Player, count: int, reason: str) -> None:
    if count:
        game.happen(Received(player, count, reason))


@rule.carry_out(Received)
def soldiers_join_the_reserve(game: Game, received: Received) -> None:
    game[RESERVE, received.player] += received.count


@rule.bar(Place)
def only_a_reserve_is_placed(game: View, player: Player) -> str | None:
    return None if game[RESERVE, player] else "Your reserve is empty."


@rule.options(Place, "territory")
def wherever_it_is_permitted(game: View, player: Player) -> list[Territory]:
    return [territory for territory in hex_map.territories(game) if may_place(game, player, territory)]


@rule.options(Place, "count")
def a_few_or_all(game: View, player: Player, territory: Territory) -> list[int]:
    most = min(game[RESERVE, player], MOST_AT_ONCE)
    return [*range(1, min(most, 4)), most]


@rule.refuse(Place)
def soldiers_go_where_a_rule_permits(game: View, order: Place) -> str | None:
    territory, kind = order.territory, recruit(game, order.territory)
    if order.count > game[RESERVE, order.actor]:
        return f"Your reserve has only {counted(game[RESERVE, order.actor], 'Soldier')}."
    if not can_stand(game, kind, territory):
        return f"A {KINDS.label(game, kind)} cannot stand on {hex_map.terrain(game, territory)}."
    if not may_place(game, order.actor, territory):
        return f"No rule lets you place units on {hex_map.called(game, territory)}."
    return entry_objection(game, order.actor, territory)


@rule.carry_out(Place)
def place_them(game: Game, order: Place) -> None:
    game[RESERVE, order.actor] -= order.count
    enlist(game, order.actor, recruit(game, order.territory), order.territory, order.count)


@rule.during(turns.DEPLOYMENT)
def the_rest_go_to_the_lowest_land(game: Game) -> None:
    player = turns.player(game)
    if count := min(game[RESERVE, player], MOST_AT_ONCE):
        for territory in realm(game, player):
            if can_stand(game, SOLDIER, territory):
                return place_them(game, Place(player, territory, count))
    return None


@rule.adjust(core.owed)
def placing_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return owed if game.bar(Place, player) else (*owed, f"Place {counted(game[RESERVE, player], 'Soldier')}")
