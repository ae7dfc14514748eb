"""A Missile Silo costs {missile_silo_cost} and takes {missile_silo_turns} to build, and a territory may have several.
Each builds one missile at a time and holds {silo_capacity}, that one included. Missiles are captured with their Silo.
Each is fired once, at a territory within its range by air. Firing counts as an attack, and earns no experience.

- A Neutron Missile costs {neutron_cost}, takes {neutron_turns} and has range {neutron_range}. Each unit in the
territory, whoever's it is, has a {neutron_percent}% chance to lose a hit point.
- A Chemical Missile costs {chemical_cost}, takes {chemical_turns} and has range {chemical_range}. It has a
{chemical_percent}% chance to wipe out the territory's resources.
- A Cruise Missile costs {cruise_cost}, takes {cruise_turns} and has range {cruise_range}. It has a {cruise_percent}%
chance to destroy a random building there. If that is a Silo, its missiles fire at random territories in their range,
the oldest first."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, OWNER, Event, Game, Kind, Player, Rule, View, listed
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.units import Squad
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.buildings.buildings import Building, BuildingKind
from lawspeaker.games.risk.rules.combat import attack, hit_points
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.figures import Distance, Turns
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory
from lawspeaker.procedure.chance import comes_up
from lawspeaker.procedure.money import MILLION, Dollars, pay, unless_affordable

rule = Rule("risk/missile-silo", "Missile Silos", needs=[harvesting.rule, hit_points.rule])
CAPACITY = rule.parameter("silo_capacity", 3, most=20)
PURPOSE = "missile silo"
SILO = rule.add(
    buildings.KINDS,
    BuildingKind("missile-silo", "Missile Silo", "☢", PURPOSE, cost=10 * MILLION, turns=3, one_per_territory=False),
)


class MissileKind(Kind):
    cost: Dollars
    turns: Turns
    range: Distance
    percent: int  # the chance that it has its effect


KINDS = rule.kinds("kind of missile", MissileKind)
KindOfMissile = Annotated[str, KINDS]
NEUTRON = rule.add(KINDS, MissileKind("neutron", "Neutron Missile", cost=2_500_000, turns=1, range=3, percent=75))
CHEMICAL = rule.add(KINDS, MissileKind("chemical", "Chemical Missile", cost=1_500_000, turns=1, range=6, percent=100))
CRUISE = rule.add(KINDS, MissileKind("cruise", "Cruise Missile", cost=5 * MILLION, turns=2, range=3, percent=50))

STOCK = rule.attribute("missiles", of=Building, holds=tuple[KindOfMissile, ...], default=(), seen_by=EVERYONE)
UNDER_WAY = rule.attribute("missile_under_way", of=Building, holds=tuple[KindOfMissile, Turns] | None, seen_by=EVERYONE)


@rule.action("arm {kind} at {territory}", text="{actor} starts on a {kind} in {territory}.", seen_by=EVERYONE)
class Arm(buildings.Construction):
    """Have a Silo build a missile."""

    kind: KindOfMissile
    territory: Territory


@rule.action("fire {kind} from {origin} at {target}", seen_by=OWNER)
class Fire(attack.Offensive):
    """Fire a missile from a Silo of yours."""

    kind: KindOfMissile
    target: Territory


@rule.event("A {kind} from {origin} comes down in {target}.", seen_by=EVERYONE)
class Landed(Event):
    kind: KindOfMissile
    origin: Territory
    target: Territory
    by: Player


def _free_silos(game: View, player: Player, territory: Territory) -> list[Building]:
    silos = buildings.working(game, player, territory, PURPOSE)
    return [silo for silo in silos if not game[UNDER_WAY, silo] and len(game[STOCK, silo]) < game[CAPACITY]]


def _loaded_silos(game: View, order: Fire) -> list[Building]:
    return [s for s in buildings.working(game, order.actor, order.origin, PURPOSE) if order.kind in game[STOCK, s]]


@rule.bar(Arm)
@rule.bar(Fire)
def it_takes_a_silo(game: View, player: Player) -> str | None:
    return None if buildings.all_working(game, player, PURPOSE) else "You have no finished Missile Silo."


@rule.options(Arm, "territory")
@rule.options(Fire, "origin")
def own_silos(game: View, player: Player, *chosen: str) -> list[Territory]:
    return buildings.sites(game, player, PURPOSE)


@rule.options(Fire, "target")
def in_range(game: View, player: Player, origin: Territory, kind: KindOfMissile) -> list[Territory]:
    return hex_map.within(game, origin, game[KINDS][kind].range)


@rule.refuse(Arm)
def a_silo_with_room_builds_one(game: View, order: Arm) -> str | None:
    if not _free_silos(game, order.actor, order.territory):
        return f"You have no Silo in {hex_map.called(game, order.territory)} that is idle and has room."
    return unless_affordable(game, order.actor, game[KINDS][order.kind].cost)


@rule.carry_out(Arm)
def work_begins(game: Game, order: Arm) -> None:
    kind = game[KINDS][order.kind]
    pay(game, order.actor, kind.cost)
    _work(game, _free_silos(game, order.actor, order.territory)[0], kind.id, kind.turns)


@rule.during(turns.COMPLETIONS)
def work_goes_on(game: Game) -> None:
    for silo, job in game.items(UNDER_WAY):
        if job and buildings.is_working(game, silo, turns.player(game)):
            _work(game, silo, job[0], max(job[1] - 1, 0))


def _work(game: Game, silo: Building, kind: str, turns_left: int) -> None:
    game[UNDER_WAY, silo] = (kind, turns_left) if turns_left else None
    game[STOCK, silo] += () if turns_left else (kind,)


@rule.refuse(Fire)
def a_stored_missile_flies_within_its_range(game: View, order: Fire) -> str | None:
    kind = game[KINDS][order.kind]
    if not _loaded_silos(game, order):
        return f"You have no {kind.name} in {hex_map.called(game, order.origin)}."
    is_near = order.target in in_range(game, order.actor, order.origin, kind.id)
    return None if is_near else f"A {kind.name} has a range of {kind.range}."


@rule.carry_out(Fire)
def it_leaves_its_silo(game: Game, order: Fire) -> None:
    silo = _loaded_silos(game, order)[0]
    stock = list(game[STOCK, silo])
    stock.remove(order.kind)
    game[STOCK, silo] = tuple(stock)
    game.happen(Landed(order.kind, order.origin, order.target, order.actor))


@rule.carry_out(Landed)
def it_has_its_effect(game: Game, landed: Landed) -> None:
    percent, target = game[KINDS][landed.kind].percent, landed.target
    if landed.kind == NEUTRON:
        for unit in units.at(game, target):
            if comes_up(game, percent):
                game.happen(units.Hit(unit, landed.by))
    elif landed.kind == CHEMICAL and comes_up(game, percent):
        game[harvesting.RESOURCES, target] = 0
    elif landed.kind == CRUISE and buildings.at(game, target) and comes_up(game, percent):
        building = game.pick(buildings.at(game, target))
        strays = [kind for kind in game[STOCK, building] if kind in game[KINDS]]
        game.happen(buildings.Destroyed(building, "is destroyed by the missile", landed.by))
        for kind in strays:
            game.happen(Landed(kind, target, game.pick(in_range(game, landed.by, target, kind)), landed.by))


@rule.adjust(attack.imperilled)
def missiles_imperil_units(game: View, losses: Squad, order: attack.Offensive) -> Squad:
    if not isinstance(order, Fire):
        return losses
    # Every missile that could be set off in turn is taken to fall on every territory in its range.
    falls, spent = [(order.kind, [order.target])], set[Building]()
    for kind, places in falls:
        for building in (b for place in places for b in buildings.at(game, place) if kind == CRUISE and b not in spent):
            spent.add(building)
            site = game[buildings.SITE, building]
            falls += [(stray, in_range(game, order.actor, site, stray)) for stray in game[STOCK, building]]
    blasts = [place for kind, places in falls if kind == NEUTRON for place in places]
    burnt = (u for t in set(blasts) for u in units.at(game, t) if units.hits_to_kill(game, u) <= blasts.count(t))
    return (*losses, *burnt, *(unit for building in spent for unit in buildings.housed(game, building)))


@rule.adjust(hex_map.marks)
def missiles_are_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    for silo in buildings.at(game, territory):
        job = game[UNDER_WAY, silo]
        held = [KINDS.label(game, kind) for kind in game[STOCK, silo]]
        held += [f"an unfinished {KINDS.label(game, job[0])}"] if job else []
        marks += (Mark("note", f"Silo #{silo} holds {listed(held)}"),) if held else ()
    return marks
