"""A Spaceport costs {spaceport_cost} and takes {spaceport_turns} to build. Units in its territory can train into space
units. These go anywhere, by bordering territories, and share a territory with anyone. They own nothing, and surface
units cannot attack them. They leave nobody behind when they attack, and never advance.

- A Scout can become a Spy Satellite, for {spy_satellite_cost} in {spy_satellite_turns}: Attack {spy_satellite_attack},
Defence {spy_satellite_defence}. It has {spy_satellite_steps} steps a turn, and surveys each without waking anyone.
- Artillery can become an Artillery Satellite, for {artillery_satellite_cost} in {artillery_satellite_turns}: Attack
{artillery_satellite_attack}, Defence {artillery_satellite_defence}. It is slow. It attacks any group in its own or a
bordering territory, and helps to defend its owner's groups there.
- A Soldier can become a Satellite Hunter, for {satellite_hunter_cost} in {satellite_hunter_turns}: Attack
{satellite_hunter_attack}, Defence {satellite_hunter_defence}. It attacks space units in its own or a bordering
territory.
- A Soldier can become a Demolition Satellite, for {demolition_satellite_cost} in {demolition_satellite_turns}: Attack
{demolition_satellite_attack}, Defence {demolition_satellite_defence}. If it began the turn over another's building and
has not moved, it may bombard that, which counts as an attack. At the end of the turn each rolls a d{demolition_die}.
The building falls when one player's rolls on two turns running add up to {demolition_total}.

A player may not train the last of their units that hold ground into space units."""

from lawspeaker.engine import OWNER, Player, Rule, View
from lawspeaker.games.risk.rules.armies import move, unit_training, units
from lawspeaker.games.risk.rules.armies.units import KINDS, SOLDIER, KindOfUnit, Squad, UnitKind
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.buildings.buildings import BuildingKind
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory
from lawspeaker.games.risk.rules.space import demolition
from lawspeaker.procedure.money import MILLION

rule = Rule("risk/space", "Space", needs=[unit_training.rule], includes=[demolition.rule])

SPACE = "space"
PURPOSE = "spaceport"
SPACEPORT = rule.add(buildings.KINDS, BuildingKind("spaceport", "Spaceport", "▲", PURPOSE, cost=10 * MILLION, turns=3))

SATELLITE = UnitKind(
    "", "", "", attack=0, defence=0, harvest=None,
    cost=5 * MILLION, turns=2, upgrades_from=SOLDIER, made_at=PURPOSE, domain=SPACE, layer=SPACE, surveys=False,
)  # fmt: skip
SPY_SATELLITE = rule.add(
    KINDS,
    SATELLITE.but(
        id="spy-satellite", name="Spy Satellite", symbol="Sp", upgrades_from=unit_training.SCOUT, steps=10, surveys=True
    ),
)
ARTILLERY_SATELLITE = rule.add(
    KINDS,
    SATELLITE.but(
        id="artillery-satellite", name="Artillery Satellite", symbol="As", attack=12, defence=6,
        upgrades_from=unit_training.ARTILLERY, pace="slow",
    ),
)  # fmt: skip
SATELLITE_HUNTER = rule.add(
    KINDS, SATELLITE.but(id="satellite-hunter", name="Satellite Hunter", symbol="Hu", attack=8, defence=8)
)
DEMOLITION_SATELLITE = rule.add(
    KINDS,
    SATELLITE.but(
        id=demolition.DEMOLITION_SATELLITE, name="Demolition Satellite", symbol="D", defence=6,
        cost=10 * MILLION, turns=3,
    ),
)  # fmt: skip


@rule.action("intercept [{foe}] at {target} from {origin} [with {units}]", seen_by=OWNER)
class Intercept(attack.Attack):
    """Attack a player's space units. You need not name the player if only one has any there."""

    foe: Player | None = None


@rule.adjust(attack.front)
def an_interception_names_a_group_in_space(game: View, battle: attack.Battle, order: attack.Attack) -> attack.Battle:
    if not isinstance(order, Intercept):
        return battle
    foes = attack.foes_in(game, order.actor, order.target, SPACE)
    return battle.but(defender=order.foe or next(iter(foes), None), layer=SPACE)


@rule.bar(Intercept)
def someone_must_be_in_space(game: View, player: Player) -> str | None:
    kinds = (kind.id for kind in game[KINDS].values() if kind.layer == SPACE)
    theirs = any(game[units.OWNER, unit] != player for kind in kinds for unit in game.where(units.KIND, kind))
    return None if theirs else "No other player has units in space."


@rule.options(Intercept, "origin")
def wherever_space_units_are_in_reach(game: View, player: Player) -> list[Territory]:
    return [origin for origin in units.stations(game, player) if attack.targets(game, player, origin, SPACE)]


@rule.options(Intercept, "target")
def space_units_in_reach(game: View, player: Player, origin: Territory) -> list[Territory]:
    return attack.targets(game, player, origin, SPACE)


@rule.options(Intercept, "units")
def those_that_reach_them(game: View, player: Player, origin: Territory, target: Territory) -> list[Squad]:
    return attack.squads_for(game, Intercept(player, origin, target))


@rule.adjust(attack.reach)
def satellites_reach_seven_territories(
    game: View, reach: tuple[Territory, ...], player: Player, kind: KindOfUnit, origin: Territory, layer: str
) -> tuple[Territory, ...]:
    is_armed = kind == ARTILLERY_SATELLITE or (layer == SPACE and game[KINDS][kind].layer == SPACE)
    return (origin, *game[hex_map.BORDERS, origin]) if is_armed else reach


@rule.adjust(attack.defender_pool)
def artillery_satellites_lend_support(game: View, pool: Squad, battle: attack.Battle) -> Squad:
    near = (battle.target, *game[hex_map.BORDERS, battle.target])
    helpers = (
        unit
        for unit in game.where(units.KIND, ARTILLERY_SATELLITE)
        if game[units.OWNER, unit] == battle.defender and game[units.LOCATION, unit] in near
    )
    return (*pool, *(unit for unit in helpers if unit not in pool and attack.is_on_guard(game, unit)))


@rule.adjust(move.steps_from)
def space_units_go_by_bordering_territories(
    game: View, steps: tuple[Territory, ...], player: Player, kind: KindOfUnit, territory: Territory
) -> tuple[Territory, ...]:
    return game[hex_map.BORDERS, territory] if game[KINDS][kind].layer == SPACE else steps


@rule.refuse(unit_training.Train)
def someone_stays_on_the_surface(game: View, order: unit_training.Train) -> str | None:
    if game[KINDS][order.kind].layer != SPACE:
        return None
    leaving = unit_training.trainees(game, order)
    holding = [unit for unit in units.owned_by(game, order.actor) if units.holds_ground(game, unit)]
    for unit in holding:
        goal = game[KINDS].get(game[unit_training.TRAINING_AS, unit] or "")
        if unit not in leaving and not (goal and goal.layer == SPACE):
            return None
    return "That would leave you no unit on the surface." if set(holding) & set(leaving) else None
