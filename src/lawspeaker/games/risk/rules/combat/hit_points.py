"""Every unit has hit points, experience and a level. It starts at level 1 with no experience, and unhurt. Its most hit
points are its level plus {extra_hit_points}.

A unit whose die loses a pair loses one hit point, and dies at none. The unit that won gains the loser's roll as
experience. It reaches level 2 at {level_2_experience}, level 3 at {level_3_experience}, level 4 at
{level_4_experience} and level 5 at {level_5_experience}. A new level heals nothing. Everyone sees hit points and
levels, and only a unit's owner sees its experience.

A Hospital costs {hospital_cost} and takes {hospital_turns} to build. As its owner's turn starts, each of their surface
units in its territory regains hit points: {hospital_healing}."""

from typing import Any

from lawspeaker.engine import EVERYONE, OWNER, Attribute, Count, Event, Game, Rule, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.risk.rules.armies import unit_training, units
from lawspeaker.games.risk.rules.armies.units import Unit
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.buildings.buildings import BuildingKind
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.procedure.money import MILLION

rule = Rule("risk/hit-points", "Hit points", needs=[attack.rule], includes=[buildings.rule])
EXTRA_HIT_POINTS = rule.parameter("extra_hit_points", 1, most=30)
THRESHOLDS = [rule.parameter(f"level_{at}_experience", needed) for at, needed in enumerate((20, 50, 90, 140), 2)]
HOSPITAL_HEALING = rule.parameter("hospital_healing", 1)

PURPOSE = "hospital"
HOSPITAL = rule.add(buildings.KINDS, BuildingKind("hospital", "Hospital", "✚", PURPOSE, cost=6 * MILLION, turns=2))

HIT_POINTS = rule.attribute("hit_points", of=Unit, holds=Count, default=0, seen_by=EVERYONE)
LEVEL = rule.attribute("level", of=Unit, holds=Count, default=1, seen_by=EVERYONE)
EXPERIENCE = rule.attribute("experience", of=Unit, holds=Count, default=0, seen_by=OWNER)


@rule.event("{unit} is hit, and has {hit_points} HP.", seen_by=EVERYONE)
class Wounded(Event):
    unit: Unit
    hit_points: int


@rule.event("{unit} is healed, and has {hit_points} HP.", seen_by=EVERYONE)
class Healed(Event):
    unit: Unit
    hit_points: int


@rule.event("{unit} is now at level {level}.", seen_by=EVERYONE)
class Levelled(Event):
    unit: Unit
    level: int


@rule.query
def most_hit_points(game: View, unit: Unit) -> int:
    return game[LEVEL, unit] + game[EXTRA_HIT_POINTS]


def is_hurt(game: View, unit: Unit) -> bool:
    return 0 < game[HIT_POINTS, unit] < most_hit_points(game, unit)


def heal(game: Game, unit: Unit, points: int) -> None:
    if points and is_hurt(game, unit):
        game.happen(Healed(unit, min(game[HIT_POINTS, unit] + points, most_hit_points(game, unit))))


@rule.after(units.Made)
def a_new_unit_is_unhurt(game: Game, made: units.Made) -> None:
    game[HIT_POINTS, made.unit] = game[HIT_POINTS, made.unit] or most_hit_points(game, made.unit)


@rule.after(units.Restored)
def so_is_a_restored_one(game: Game, restored: units.Restored) -> None:
    game[HIT_POINTS, restored.unit] = most_hit_points(game, restored.unit)


@rule.on_enact
@rule.whenever(units.UNITS, EXPERIENCE)
def every_unit_has_its_level_and_hit_points(game: Game) -> None:
    touched = {*game.changed(units.UNITS), *game.changed(EXPERIENCE)}
    for unit in game.all(units.UNITS) if core.is_amended(game) else sorted(touched):
        if game.exists(units.UNITS, unit):
            _level(game, unit)
            most = most_hit_points(game, unit)
            game[HIT_POINTS, unit] = min(game[HIT_POINTS, unit], most) or most


@remembered
def _level_at(game: View, experience: int) -> int:
    return 1 + sum(experience >= game[needed] for needed in THRESHOLDS)


def _level(game: Game, unit: Unit) -> None:
    level = _level_at(game, game[EXPERIENCE, unit])
    if level != game[LEVEL, unit]:
        game[LEVEL, unit] = level
        game.happen(Levelled(unit, level))


@rule.redraw(EXPERIENCE)
def a_unit_has_just_reached_its_level(game: Game) -> None:
    for unit, level in game.items(LEVEL):
        for needed in THRESHOLDS[: max(level - 1, 0)]:
            game[EXPERIENCE, unit] = max(game[EXPERIENCE, unit], game[needed])


@rule.adjust(attack.casualty, overrides=[unit_training.the_cheapest_defender_is_lost])
def the_hit_lands_on_the_unit_that_rolled(
    game: View, casualty: Unit | None, roller: Unit, battle: attack.Battle
) -> Unit | None:
    return roller


@rule.replace(units.Hit)
def a_hit_costs_one_hit_point(game: Game, hit: units.Hit) -> Event | None:
    return Wounded(hit.unit, game[HIT_POINTS, hit.unit] - 1) if game[HIT_POINTS, hit.unit] > 1 else None


@rule.carry_out(Wounded)
@rule.carry_out(Healed)
def its_hit_points_change(game: Game, change: Wounded | Healed) -> None:
    game[HIT_POINTS, change.unit] = change.hit_points


@rule.adjust(units.hits_to_kill)
def each_hit_point_takes_a_hit(game: View, hits: int, unit: Unit) -> int:
    return max(game[HIT_POINTS, unit], 1)


@rule.after(attack.Bested)
def the_winner_gains_experience(game: Game, bested: attack.Bested) -> None:
    if game.exists(units.UNITS, bested.winner):
        game[EXPERIENCE, bested.winner] += bested.losing_roll
        _level(game, bested.winner)


@rule.during(turns.RECOVERY)
def hospitals_heal(game: Game) -> None:
    player = turns.player(game)
    for territory in sorted({game[buildings.SITE, b] for b in buildings.all_working(game, player, PURPOSE)}):
        for unit in units.group(game, player, territory):
            heal(game, unit, game[HOSPITAL_HEALING])


@rule.adjust(units.lasting)
def all_three_last(game: View, lasting: tuple[Attribute[int, Any], ...]) -> tuple[Attribute[int, Any], ...]:
    return (*lasting, HIT_POINTS, LEVEL, EXPERIENCE)


@rule.adjust(units.notes)
def they_are_shown(game: View, notes: tuple[str, ...], unit: Unit) -> tuple[str, ...]:
    experience = [f"{game[EXPERIENCE, unit]} XP"] if game.sees(EXPERIENCE, unit) else []
    return (
        f"{game[HIT_POINTS, unit]}/{most_hit_points(game, unit)} HP",
        f"level {game[LEVEL, unit]}",
        *experience,
        *notes,
    )


@invariant(rule)
def every_unit_is_alive(game: View) -> bool:
    return all(game[HIT_POINTS, unit] > 0 for unit in game.all(units.UNITS))
