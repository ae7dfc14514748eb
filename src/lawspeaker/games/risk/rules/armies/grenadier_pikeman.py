"""There are two more types to train.

- Artillery can become a Grenade Thrower, for {grenade_thrower_cost} in {grenade_thrower_turns}: Attack
{grenade_thrower_attack}, Defence {grenade_thrower_defence}, Harvest {grenade_thrower_harvest}. It is slow and does not
survey. It can also attack a territory up to {grenade_range} steps away by air, though nobody advances that far.
- A Soldier can become a Pikeman, for {pikeman_cost} in {pikeman_turns}: Attack {pikeman_attack}, Defence
{pikeman_defence}, Harvest {pikeman_harvest}."""

from lawspeaker.engine import Player, Rule, View
from lawspeaker.games.risk.rules.armies import unit_training, units
from lawspeaker.games.risk.rules.armies.units import KINDS, SOLDIER, KindOfUnit, UnitKind
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.figures import Distance
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory
from lawspeaker.procedure.money import MILLION

rule = Rule("risk/grenadier-pikeman", "Grenade Throwers and Pikemen", needs=[unit_training.rule])
GRENADE_RANGE = rule.setting("grenade_range", Distance, 2)

GRENADE_THROWER = rule.add(
    KINDS,
    UnitKind(
        "grenade-thrower", "Grenade Thrower", "G", attack=10, defence=10, harvest=0,
        cost=2 * MILLION, turns=1, upgrades_from=unit_training.ARTILLERY, pace="slow", surveys=False,
    ),
)  # fmt: skip
PIKEMAN = rule.add(
    KINDS,
    UnitKind(
        "pikeman", "Pikeman", "P", attack=3, defence=12, harvest=0, cost=2 * MILLION, turns=1, upgrades_from=SOLDIER
    ),
)


@rule.adjust(attack.reach)
def grenades_fly_farther(
    game: View, reach: tuple[Territory, ...], player: Player, kind: KindOfUnit, origin: Territory, layer: str
) -> tuple[Territory, ...]:
    if layer != units.SURFACE or not units.is_a(game, kind, GRENADE_THROWER):
        return reach
    in_range = hex_map.within(game, origin, game[GRENADE_RANGE])
    return tuple(sorted({*reach, *(t for t in in_range if t != origin and units.can_stand(game, kind, t))}))
