"""The types of unit, the units on the map, and what can be asked of them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Annotated, Any, Literal

from lawspeaker.engine import EVERYONE, Attribute, Event, Game, Kind, Player, Rule, View, core, counted, listed
from lawspeaker.engine import OWNER as ITS_OWNER
from lawspeaker.engine.notation import LONGEST_LIST, Several
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.risk.rules.figures import Die, Distance, Turns
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import LAND, Territory
from lawspeaker.procedure.money import MILLION, Dollars

rule = Rule("risk/units-roster", "Units on the map", needs=[hex_map.rule, turns.rule])

SURFACE = "surface"
MOST_OFFERED_ALONE = 50
MOST_AT_ONCE = 1_000  # units that one order or step puts on the map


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
        present = list(compress(value, view.each(KIND, value)))
        if len(present) <= 3:
            return listed([f"{title(view, unit)} #{unit}" for unit in present]) or "no units"
        titles = [title(view, unit) for unit in present]
        return listed([counted(titles.count(name), name) for name in dict.fromkeys(titles)])


Squad = Annotated[tuple[int, ...], Squads(UNITS)]
Particulars = tuple[tuple[str, Any], ...]

KIND = rule.attribute("kind", of=Unit, holds=KindOfUnit, seen_by=EVERYONE)
OWNER = rule.attribute("owner", of=Unit, holds=Player | None, seen_by=EVERYONE, is_owner=True)
LOCATION = rule.attribute("territory", of=Unit, holds=Territory, seen_by=EVERYONE)
DISPOSITIONS = (KIND, OWNER, LOCATION)
# Each type that there has been, then what it came from, in turn.
LINEAGE = rule.attribute("_lineage", of=str, holds=tuple[str, ...], default=(), seen_by=EVERYONE)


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


@remembered
@rule.query
def title(game: View, unit: Unit) -> str:
    return kind_of(game, unit).name


@rule.query
def notes(game: View, unit: Unit) -> tuple[str, ...]:
    """What the rules show of it to this viewer, in a few words each."""
    task = busy(game, unit)
    return (task,) if task else ()


@remembered
@rule.query
def busy(game: View, unit: Unit) -> str | None:
    """What keeps it from acting, as far as the viewer knows. With nothing, it is ready."""
    return None


@rule.query
def hits_to_kill(game: View, unit: Unit) -> int:
    return 1


@remembered
@rule.query
def lasting(game: View) -> tuple[Attribute[int, Any], ...]:
    """The attributes that a unit keeps when it leaves the map for a time."""
    return (KIND,)


@remembered
@rule.query
def can_stand(game: View, kind: KindOfUnit, territory: Territory) -> bool:
    entry = game[KINDS].get(kind, _OBSOLETE)
    return entry.layer != SURFACE or entry.domain == hex_map.terrain(game, territory)


@rule.query
def entry_objection(game: View, player: Player, territory: Territory) -> str | None:
    """Why this player's surface units may not stop there."""
    held_by = holder(game, territory)
    return f"{held_by} holds {hex_map.called(game, territory)}." if held_by not in (None, player) else None


@remembered
@rule.query
def holder(game: View, territory: Territory) -> Player | None:
    for owner, layer in groups(game, territory):
        if owner and layer == SURFACE:
            return owner
    return None


@remembered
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


@remembered
def groups(game: View, territory: Territory) -> Mapping[tuple[Player | None, str], Squad]:
    """The units there, by owner and layer."""
    present, kinds = at(game, territory), game[KINDS]
    found: dict[tuple[Player | None, str], list[Unit]] = {}
    for unit, owner, kind in zip(present, game.each(OWNER, present), game.each(KIND, present), strict=True):
        found.setdefault((owner, kinds.get(kind, _OBSOLETE).layer), []).append(unit)
    return {side: tuple(squad) for side, squad in found.items()}


def group(game: View, player: Player | None, territory: Territory, layer: str = SURFACE) -> Squad:
    return groups(game, territory).get((player, layer), ())


def stationed(game: View, player: Player, territory: Territory) -> list[Unit]:
    """A player's units there, in any layer."""
    return sorted([unit for (owner, _), squad in groups(game, territory).items() if owner == player for unit in squad])


def ready(game: View, player: Player, territory: Territory) -> list[Unit]:
    return [unit for unit in stationed(game, player, territory) if not busy(game, unit)]


def stations(game: View, player: Player) -> list[Territory]:
    """Wherever a player has units, in any layer."""
    return sorted(set(game.each(LOCATION, owned_by(game, player))))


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


@remembered
def disturbed(game: View) -> Sequence[Territory]:
    """Where units have come, gone or changed in this command. After an amendment, everywhere."""
    if core.is_amended(game):
        return hex_map.territories(game)
    came_from = game.changed(LOCATION)
    places = {*came_from.values(), *game.each(LOCATION, {*came_from, *game.changed(KIND), *game.changed(OWNER)})}
    return sorted([place for place in places if game[hex_map.POSITION, place]])


def unless_held(game: View, player: Player, territory: Territory) -> str | None:
    return None if holder(game, territory) == player else f"You do not hold {hex_map.called(game, territory)}."


def unless_ready(game: View, player: Player, squad: Sequence[Unit], territory: Territory | None) -> str | None:
    """Why these units cannot take an order of this player's, given for this territory."""
    if len(set(squad)) < len(squad):
        return "Name each unit once."
    for unit, owner, place in zip(squad, game.each(OWNER, squad), game.each(LOCATION, squad), strict=True):
        if owner != player:
            return f"{UNITS.label(game, unit)} is not yours."
        if territory is not None and place != territory:
            return f"{UNITS.label(game, unit)} is not in {hex_map.called(game, territory)}."
        if task := busy(game, unit):
            return f"{UNITS.label(game, unit)} is busy: {task}."
    return None


def selections(squad: Sequence[Unit], others: Sequence[Unit] = ()) -> list[tuple[Unit, ...]]:
    """The subsets that a form offers: all, all, all but one, and each of them and of the others alone. Every offer is
    checked against the whole stack, so a vast one offers only its first few alone. Any unit can still be typed."""
    whole = tuple(squad[:LONGEST_LIST])
    alone = ((unit,) for unit in (*whole[:MOST_OFFERED_ALONE], *others[:MOST_OFFERED_ALONE]))
    return [chosen for chosen in dict.fromkeys([whole, whole[1:], *alone]) if chosen]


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


@rule.names(UNITS)
def by_owner_and_title(game: View, unit: Unit) -> str:
    owner = game[OWNER, unit]
    return f"{owner}'s {title(game, unit)} #{unit}" if owner else f"{title(game, unit)} #{unit}"


@rule.carry_out(Hit)
def a_hit_kills(game: Game, hit: Hit) -> None:
    kill(game, [hit.unit], hit.by)


@rule.carry_out(Killed)
def the_dead_are_removed(game: Game, killed: Killed) -> None:
    game.destroy(UNITS, killed.unit)


@remembered
def _lost_types(game: View) -> Sequence[tuple[str, tuple[str, ...]]]:
    return [(kind, line) for kind, line in game.items(LINEAGE) if kind not in game[KINDS]]


@rule.whenever(KIND)
def units_of_a_lost_type_fall_back(game: Game) -> None:
    kinds = game[KINDS]
    for kind in kinds if core.is_amended(game) else ():
        game[LINEAGE, kind] = tuple(ancestor.id for ancestor in lineage(game, kind))
    for lost, line in _lost_types(game):
        for unit in game.where(KIND, lost):
            heir, place = next((kind for kind in line if kind in kinds), None), game[LOCATION, unit]
            is_welcome = holder(game, place) in (None, game[OWNER, unit])
            if heir and can_stand(game, heir, place) and (is_welcome or kinds[heir].layer != SURFACE):
                game[KIND, unit] = heir
            else:
                game.destroy(UNITS, unit)
