"""Two types of land unit can attack space units in their own territory, with nobody left behind.

- A Soldier can become a Mobile ICBM, for {mobile_icbm_cost} in {mobile_icbm_turns}: Attack {mobile_icbm_attack},
Defence {mobile_icbm_defence}, Harvest {mobile_icbm_harvest}. It also moves and fights like any unit.
- A Fixed ICBM is mounted on a finished building, one to each, for {fixed_icbm_cost} in {fixed_icbm_turns}: Attack
{fixed_icbm_attack}, Defence {fixed_icbm_defence}, Harvest {fixed_icbm_harvest}. It never moves, does not survey and
attacks only overhead, but it holds and defends its territory. It can die alone, and dies with its building."""

from lawspeaker.engine import EVERYONE, Game, Player, Rule, Stage, View, counted
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.units import KINDS, KindOfUnit, Squad, Unit, UnitKind
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.buildings.buildings import Building
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.figures import Turns
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory
from lawspeaker.games.risk.rules.space import space
from lawspeaker.procedure.money import MILLION, pay, unless_affordable

rule = Rule("risk/icbm", "ICBMs", needs=[space.rule])
MOBILE = rule.add(
    KINDS,
    UnitKind(
        "mobile-icbm", "Mobile ICBM", "I", attack=9, defence=3, harvest=0,
        cost=5 * MILLION, turns=2, upgrades_from=units.SOLDIER,
    ),
)  # fmt: skip
FIXED = rule.add(
    KINDS,
    UnitKind(
        "fixed-icbm", "Fixed ICBM", "F", attack=5, defence=7, harvest=0,
        cost=3 * MILLION, turns=2, pace="fixed", surveys=False,
    ),
)  # fmt: skip

MOUNTED_ON = rule.attribute("mounted_on", of=Unit, holds=Building | None, seen_by=EVERYONE)
MOUNTING = rule.attribute("mounting", of=Building, holds=tuple[str, Turns] | None, seen_by=EVERYONE)


@rule.action(
    "mount {kind} at {territory} [on {building}]", text="{actor} starts on a {kind} in {territory}.", seen_by=EVERYONE
)
class Mount(buildings.BuildUnit):
    """Build a Fixed ICBM onto a building of yours: the oldest there that has none, unless you name one."""

    building: Building | None = None


@rule.adjust(attack.reach, stage=Stage.LIMIT)
def icbms_fire_overhead(
    game: View, reach: tuple[Territory, ...], player: Player, kind: KindOfUnit, origin: Territory, layer: str
) -> tuple[Territory, ...]:
    is_fixed = units.is_a(game, kind, FIXED)
    if layer == space.SPACE:
        return (origin,) if is_fixed or units.is_a(game, kind, MOBILE) else reach
    return () if is_fixed else reach


@rule.adjust(attack.must_stay)
def nobody_stays_behind_for_that(game: View, staying: int, battle: attack.Battle) -> int:
    return 0 if battle.layer == space.SPACE else staying


@rule.bar(Mount)
def it_takes_a_building(game: View, player: Player) -> str | None:
    return None if buildings.all_working(game, player) else "You have no finished building."


@rule.options(Mount, "kind")
def fixed_types(game: View, player: Player) -> list[KindOfUnit]:
    return [kind for kind in game[KINDS] if units.is_a(game, kind, FIXED)]


@rule.options(Mount, "territory")
def own_sites(game: View, player: Player, kind: KindOfUnit) -> list[Territory]:
    return buildings.sites(game, player)


@rule.options(Mount, "building")
def bare_buildings(game: View, player: Player, kind: KindOfUnit, territory: Territory) -> list[Building]:
    finished = buildings.working(game, player, territory)
    return [building for building in finished if not (game[MOUNTING, building] or game.where(MOUNTED_ON, building))]


@rule.refuse(Mount)
def one_goes_on_each_finished_building(game: View, order: Mount) -> str | None:
    kind, bare = game[KINDS][order.kind], bare_buildings(game, order.actor, order.kind, order.territory)
    if kind.id not in fixed_types(game, order.actor):
        return f"A {kind.name} is not mounted on a building."
    if not bare or order.building not in (None, *bare):
        return f"That takes a finished building of yours in {hex_map.called(game, order.territory)} that has no ICBM."
    if not units.can_stand(game, kind.id, order.territory):
        return f"A {kind.name} cannot stand on {hex_map.terrain(game, order.territory)}."
    return unless_affordable(game, order.actor, kind.cost or 0)


@rule.carry_out(Mount)
def work_begins(game: Game, order: Mount) -> None:
    kind = game[KINDS][order.kind]
    pay(game, order.actor, kind.cost or 0)
    building = order.building or bare_buildings(game, order.actor, order.kind, order.territory)[0]
    _work(game, building, kind.id, kind.turns or 0)


@rule.during(turns.COMPLETIONS)
def work_goes_on(game: Game) -> None:
    for building, job in game.items(MOUNTING):
        if job and buildings.is_working(game, building, turns.player(game)):
            _work(game, building, job[0], max(job[1] - 1, 0))


def _work(game: Game, building: Building, kind: str, turns_left: int) -> None:
    game[MOUNTING, building] = (kind, turns_left) if turns_left else None
    if not turns_left and kind in game[KINDS]:
        (unit,) = units.enlist(game, game[buildings.KEEPER, building], kind, game[buildings.SITE, building])
        game[MOUNTED_ON, unit] = building


@rule.after(buildings.Captured)
def unfinished_work_is_lost_with_the_building(game: Game, captured: buildings.Captured) -> None:
    game[MOUNTING, captured.building] = None


@rule.adjust(buildings.housed)
def a_fixed_icbm_dies_with_its_building(game: View, housed: Squad, building: Building) -> Squad:
    return (*housed, *game.where(MOUNTED_ON, building))


@rule.adjust(hex_map.marks)
def the_work_is_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    for kind, left in filter(None, (game[MOUNTING, building] for building in buildings.at(game, territory))):
        marks += (Mark("note", f"Mounting a {KINDS.label(game, kind)}, in {counted(left, 'turn')}"),)
    return marks
