"""Each player starts with Soldiers, {starting_soldiers} of them, on one territory of the second ring. For any rule that
asks, a Soldier has Attack {soldier_attack}, Defence {soldier_defence} and Harvest {soldier_harvest}.

To have units in a territory is to own it. Two players never share one, and any number of units may. Soldiers that a
player receives wait in their reserve, to be placed on their own territory during their turn. Any that are left at its
end go to their lowest-numbered land.

A unit whose type ceases to exist becomes the nearest type that it came from, or vanishes if it cannot."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Attribute, Count, Event, Game, Kind, Player, Rule, View, core, counted, listed
from lawspeaker.engine import OWNER as ITS_OWNER
from lawspeaker.engine.notation import Several
from lawspeaker.games.risk.rules.figures import MILLION, Die, Distance, Dollars, Turns
from lawspeaker.games.risk.rules.government import players, turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import LAND, Territory

rule = Rule("risk/units", "Units", needs=[hex_map.rule, turns.rule])

SURFACE = "surface"
MOST_AT_ONCE = 1_000  # units that one order or step puts on the map
MOST_ADDED_FOR_ROOM = 100  # territories
STARTING_PLACES = (8, 10, 12, 14, 16, 18)
STARTING_SOLDIERS = rule.parameter("starting_soldiers", 1, least=1, most=MOST_AT_ONCE)


class UnitKind(Kind):
    symbol: str
    attack: Die
    defence: Die
    harvest: Dollars | None
    cost: Dollars | None = None  # of the one step that makes it
    turns: Turns | None = None
    upgrades_from: str | None = None
    made_at: str | None = None  # the purpose of the building that it needs
    domain: str = LAND  # the terrain that it stands on
    layer: str = SURFACE  # units in other layers own nothing, and share a territory with anyone
    pace: Literal["ordinary", "slow", "fixed"] = "ordinary"
    steps: Distance | None = None  # in a turn, if it may take several in one move
    surveys: bool = True
    modelled_on: str | None = None  # a type whose special powers it shares


KINDS = rule.kinds("kind of unit", UnitKind)
KindOfUnit = Annotated[str, KINDS]
SOLDIER = rule.add(KINDS, UnitKind("soldier", "Soldier", "S", attack=6, defence=6, harvest=MILLION))
# What a unit is between the repeal of its type and the end of that command.
_OBSOLETE = UnitKind("obsolete", "Obsolete unit", "?", attack=0, defence=0, harvest=0, layer="limbo", pace="fixed")

UNITS = rule.pieces("unit", seen_by=EVERYONE)
Unit = Annotated[int, UNITS]


class Squads(Several[int]):
    """Units by number, as in "3, 4" or "3 4"."""

    def read(self, view: View, text: str) -> tuple[int, ...]:
        return super().read(view, ",".join(re.findall(r"\d+", text)) if re.fullmatch(r"[\d#, ]+", text) else text)

    def label(self, view: View, value: tuple[int, ...]) -> str:
        present = [unit for unit in value if view.exists(UNITS, unit)]
        if len(present) <= 3:
            return listed(f"{title(view, unit)} #{unit}" for unit in present) or "no units"
        return listed(counted(count, name) for name, count in Counter(title(view, unit) for unit in present).items())


Squad = Annotated[tuple[int, ...], Squads(UNITS)]
Particulars = tuple[tuple[str, Any], ...]

KIND = rule.attribute("kind", of=Unit, holds=KindOfUnit, seen_by=EVERYONE)
OWNER = rule.attribute("owner", of=Unit, holds=Player | None, seen_by=EVERYONE, is_owner=True)
LOCATION = rule.attribute("territory", of=Unit, holds=Territory, seen_by=EVERYONE)
DISPOSITIONS = (KIND, OWNER, LOCATION)
RESERVE = rule.attribute("reserve", of=Player, holds=Count, default=0, seen_by=EVERYONE)
# Each type that there has been, then what it came from, in turn.
LINEAGE = rule.attribute("_lineage", of=str, holds=tuple[str, ...], default=(), seen_by=EVERYONE)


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


@rule.event(seen_by=EVERYONE)
class Made(Event):
    unit: Unit


@rule.event("{player} puts {units} on {territory}.", seen_by=EVERYONE)
class Enlisted(Event):
    player: Player
    units: Squad
    territory: Territory


@rule.event(seen_by=ITS_OWNER)
class Passed(Event):
    """Units went through a territory without stopping."""

    player: Player
    units: Squad
    territory: Territory


@rule.event(seen_by=EVERYONE)
class Hit(Event):
    unit: Unit
    by: Player | None


@rule.event("{unit} dies in {territory}.", seen_by=EVERYONE)
class Killed(Event):
    unit: Unit
    territory: Territory
    by: Player | None


@rule.event(seen_by=EVERYONE)
class Relieved(Event):
    """It drops whatever it was doing."""

    unit: Unit


@rule.event(seen_by=EVERYONE)
class Restored(Event):
    """It is made as good as new."""

    unit: Unit


@rule.query
def title(game: View, unit: Unit) -> str:
    return kind_of(game, unit).name


@rule.query
def notes(game: View, unit: Unit) -> tuple[str, ...]:
    """What the rules show of it to this viewer, in a few words each."""
    task = busy(game, unit)
    return (task,) if task else ()


@rule.query
def busy(game: View, unit: Unit) -> str | None:
    """What keeps it from acting, as far as the viewer knows. With nothing, it is ready."""
    return None


@rule.query
def hits_to_kill(game: View, unit: Unit) -> int:
    return 1


@rule.query
def lasting(game: View) -> tuple[Attribute[int, Any], ...]:
    """The attributes that a unit keeps when it leaves the map for a time."""
    return (KIND,)


@rule.query
def can_stand(game: View, kind: KindOfUnit, territory: Territory) -> bool:
    entry = game[KINDS].get(kind, _OBSOLETE)
    return entry.layer != SURFACE or entry.domain == hex_map.terrain(game, territory)


@rule.query
def entry_objection(game: View, player: Player, territory: Territory) -> str | None:
    """Why this player's surface units may not stop there."""
    held_by = holder(game, territory)
    return f"{held_by} holds {hex_map.called(game, territory)}." if held_by not in (None, player) else None


@rule.query
def is_vacant(game: View, territory: Territory) -> bool:
    """Whether the Admin may put someone there."""
    return hex_map.terrain(game, territory) == LAND and hex_map.counts(game, territory) and not holder(game, territory)


@rule.query
def recruit(game: View, territory: Territory) -> KindOfUnit:
    """What a Soldier from the reserve is when placed there."""
    return SOLDIER


@rule.query
def may_place(game: View, player: Player, territory: Territory) -> bool:
    """Any one rule's permission is enough."""
    return holder(game, territory) == player


@rule.query
def holder(game: View, territory: Territory) -> Player | None:
    for unit in game.where(LOCATION, territory):
        if on_surface(game, unit) and (owner := game[OWNER, unit]):
            return owner
    return None


def kind_of(game: View, unit: Unit) -> UnitKind:
    return game[KINDS].get(game[KIND, unit], _OBSOLETE)


def is_a(game: View, kind: str | None, model: str) -> bool:
    """Whether a type is this one, or is modelled on it."""
    return model in (kind, game[KINDS].get(kind or "", _OBSOLETE).modelled_on)


def on_surface(game: View, unit: Unit) -> bool:
    return kind_of(game, unit).layer == SURFACE


def counts(game: View, unit: Unit) -> bool:
    return hex_map.counts(game, game[LOCATION, unit])


def holds_ground(game: View, unit: Unit) -> bool:
    return on_surface(game, unit) and counts(game, unit)


def at(game: View, territory: Territory) -> list[Unit]:
    return game.where(LOCATION, territory)


def owned_by(game: View, player: Player) -> list[Unit]:
    return game.where(OWNER, player)


def group(game: View, player: Player | None, territory: Territory, layer: str = SURFACE) -> list[Unit]:
    return [unit for unit in at(game, territory) if game[OWNER, unit] == player and kind_of(game, unit).layer == layer]


def ready(game: View, player: Player, territory: Territory) -> list[Unit]:
    """A player's units there, in any layer, that are not busy."""
    return [unit for unit in at(game, territory) if game[OWNER, unit] == player and not busy(game, unit)]


def stations(game: View, player: Player) -> list[Territory]:
    """Wherever a player has units, in any layer."""
    return sorted({game[LOCATION, unit] for unit in owned_by(game, player)})


def territories(game: View, player: Player) -> list[Territory]:
    return [territory for territory in stations(game, player) if holder(game, territory) == player]


def realm(game: View, player: Player) -> list[Territory]:
    """Those of a player's territories that count."""
    return [territory for territory in territories(game, player) if hex_map.counts(game, territory)]


def lineage(game: View, kind: str) -> list[UnitKind]:
    """A type, then what it is upgraded from, in turn."""
    kinds, line = game[KINDS], list[UnitKind]()
    while kind in kinds and kinds[kind] not in line:
        line.append(kinds[kind])
        kind = kinds[kind].upgrades_from or ""
    return line


def disturbed(game: View) -> list[Territory]:
    """Where units have come, gone or changed in this command. After an amendment, everywhere."""
    if core.is_amended(game):
        return hex_map.territories(game)
    places = {game[LOCATION, unit] for attribute in DISPOSITIONS for unit in game.changed(attribute)}
    return sorted(place for place in places.union(game.changed(LOCATION).values()) if game[hex_map.POSITION, place])


def unless_held(game: View, player: Player, territory: Territory) -> str | None:
    return None if holder(game, territory) == player else f"You do not hold {hex_map.called(game, territory)}."


def unless_ready(game: View, player: Player, squad: Sequence[Unit], territory: Territory | None) -> str | None:
    """Why these units cannot take an order of this player's, given for this territory."""
    if len(set(squad)) < len(squad):
        return "Name each unit once."
    for unit in squad:
        if game[OWNER, unit] != player:
            return f"{UNITS.label(game, unit)} is not yours."
        if territory is not None and game[LOCATION, unit] != territory:
            return f"{UNITS.label(game, unit)} is not in {hex_map.called(game, territory)}."
        if task := busy(game, unit):
            return f"{UNITS.label(game, unit)} is busy: {task}."
    return None


def selections(squad: Sequence[Unit]) -> list[tuple[Unit, ...]]:
    """The subsets that a form offers: all, all but one, and each alone."""
    whole = tuple(squad)
    return [chosen for chosen in dict.fromkeys([whole, whole[1:], *((unit,) for unit in whole)]) if chosen]


def receive(game: Game, player: Player, count: int, reason: str) -> None:
    if count:
        game.happen(Received(player, count, reason))


def enlist(game: Game, player: Player, kind: str, territory: Territory, count: int = 1) -> tuple[Unit, ...]:
    squad = tuple(remake(game, ((KIND.id, kind),), player, territory) for _ in range(count))
    game.happen(Enlisted(player, squad, territory))
    return squad


def particulars(game: View, unit: Unit) -> Particulars:
    return tuple((attribute.id, game[attribute, unit]) for attribute in lasting(game))


def remake(game: Game, known: Particulars, player: Player | None, territory: Territory) -> Unit:
    """A new piece, with those of these particulars that the rules still keep."""
    unit, values = game.create(UNITS), dict(known)
    game[OWNER, unit], game[LOCATION, unit] = player, territory
    for attribute in lasting(game):
        game[attribute, unit] = values.get(attribute.id, attribute.default)
    game.happen(Made(unit))
    return unit


def kill(game: Game, squad: Iterable[Unit], by: Player | None) -> None:
    for unit in squad:
        game.happen(Killed(unit, game[LOCATION, unit], by))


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


@rule.names(UNITS)
def by_owner_and_title(game: View, unit: Unit) -> str:
    owner = game[OWNER, unit]
    return f"{owner}'s {title(game, unit)} #{unit}" if owner else f"{title(game, unit)} #{unit}"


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


@rule.carry_out(Hit)
def a_hit_kills(game: Game, hit: Hit) -> None:
    kill(game, [hit.unit], hit.by)


@rule.carry_out(Killed)
def the_dead_are_removed(game: Game, killed: Killed) -> None:
    game.destroy(UNITS, killed.unit)


@rule.after(core.Left)
def a_player_who_leaves_takes_their_units(game: Game, left: core.Left) -> None:
    disband(game, left.player)


@rule.whenever(KIND)
def units_of_a_lost_type_fall_back(game: Game) -> None:
    kinds = game[KINDS]
    for kind in kinds if core.is_amended(game) else ():
        game[LINEAGE, kind] = tuple(ancestor.id for ancestor in lineage(game, kind))
    for lost, line in game.items(LINEAGE):
        for unit in () if lost in kinds else game.where(KIND, lost):
            heir, place = next((kind for kind in line if kind in kinds), None), game[LOCATION, unit]
            is_welcome = holder(game, place) in (None, game[OWNER, unit])
            if heir and can_stand(game, heir, place) and (is_welcome or kinds[heir].layer != SURFACE):
                game[KIND, unit] = heir
            else:
                game.destroy(UNITS, unit)
