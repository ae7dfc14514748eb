"""Demolition Satellites, and their bombardment of buildings."""

from lawspeaker.engine import EVERYONE, OWNER, Count, Event, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import move, units
from lawspeaker.games.risk.rules.armies.units import Squad, Unit
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.buildings.buildings import Building
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/demolition", "Demolition", includes=[buildings.rule])
DEMOLITION_DIE = rule.parameter("demolition_die", 6, least=1, most=1_000)
DEMOLITION_TOTAL = rule.parameter("demolition_total", 10)
DEMOLITION_SATELLITE = "demolition-satellite"

AIMED_AT = rule.attribute("bombarding", of=Unit, holds=Building | None, seen_by=EVERYONE)
HAS_MOVED = rule.attribute("_has_moved", of=Unit, holds=bool, default=False, seen_by=EVERYONE)
DAMAGE = rule.attribute("_last_bombardment", of=tuple[Player, Building], holds=Count, default=0, seen_by=EVERYONE)


@rule.action("bombard {building} from {origin} [with {units}]", seen_by=OWNER)
class Bombard(attack.Offensive):
    """Aim Demolition Satellites at a building under them: all that can, unless you name them. They roll at turn end."""

    building: Building
    units: Squad = ()


@rule.event("{player} bombards {building}, and rolls {dice}.", seen_by=EVERYONE)
class Bombarded(Event):
    player: Player
    building: Building
    dice: tuple[int, ...]


def falls(game: View, last_turn: int, this_turn: int) -> bool:
    return last_turn > 0 and last_turn + this_turn >= game[DEMOLITION_TOTAL]


def able(game: View, player: Player, origin: Territory) -> list[Unit]:
    ready = units.ready(game, player, origin)
    return [unit for unit in ready if game[units.KIND, unit] == DEMOLITION_SATELLITE and not game[HAS_MOVED, unit]]


@rule.options(Bombard, "origin")
def under_own_satellites(game: View, player: Player) -> list[Territory]:
    satellites = game.where(units.KIND, DEMOLITION_SATELLITE)
    return sorted({game[units.LOCATION, unit] for unit in satellites if game[units.OWNER, unit] == player})


@rule.options(Bombard, "building")
def buildings_there(game: View, player: Player, origin: Territory) -> list[Building]:
    return buildings.at(game, origin)


@rule.options(Bombard, "units")
def satellites_there(game: View, player: Player, origin: Territory, building: Building) -> list[Squad]:
    return units.selections(able(game, player, origin))


@rule.bar(Bombard)
def it_takes_a_satellite(game: View, player: Player) -> str | None:
    return None if under_own_satellites(game, player) else "You have no Demolition Satellite."


@rule.refuse(Bombard)
def satellites_that_began_the_turn_there_bombard(game: View, order: Bombard) -> str | None:
    if game[buildings.SITE, order.building] != order.origin:
        return f"That building is not in {hex_map.called(game, order.origin)}."
    if game[buildings.KEEPER, order.building] == order.actor:
        return "That building is yours."
    ready = able(game, order.actor, order.origin)
    if not ready or not set(order.units) <= set(ready):
        return "Only your ready Demolition Satellites that began the turn over a building, and stayed, may bombard it."
    return units.unless_ready(game, order.actor, order.units, order.origin)


@rule.carry_out(Bombard)
def they_take_aim(game: Game, order: Bombard) -> None:
    for unit in order.units or able(game, order.actor, order.origin):
        game[AIMED_AT, unit] = order.building


@rule.adjust(units.busy)
def they_do_nothing_else_that_turn(game: View, task: str | None, unit: Unit) -> str | None:
    return "bombarding" if game[AIMED_AT, unit] else task


@rule.after(move.SetOut)
def a_move_is_noted(game: Game, set_out: move.SetOut) -> None:
    for unit in game.where(units.KIND, DEMOLITION_SATELLITE):
        game[HAS_MOVED, unit] |= unit in set_out.units


@rule.during(turns.LAST_SHOTS)
def two_turns_of_rolls_bring_it_down(game: Game) -> None:
    player, aims = turns.player(game), [building for _, building in game.items(AIMED_AT)]
    last_turn = {key[1]: total for key, total in game.items(DAMAGE) if key[0] == player}
    for building in last_turn:
        game[DAMAGE, (player, building)] = 0
    for building in game.all(buildings.BUILDINGS) if aims else ():
        if building in aims:
            dice = game.dice(aims.count(building), game[DEMOLITION_DIE])
            game[DAMAGE, (player, building)] = sum(dice)
            game.happen(Bombarded(player, building, dice))
            if falls(game, last_turn.get(building, 0), sum(dice)):
                game.happen(buildings.Destroyed(building, "is demolished", player))


@rule.after(turns.Ended)
def aim_is_taken_afresh_each_turn(game: Game, ended: turns.Ended) -> None:
    game.clear(AIMED_AT)
    game.clear(HAS_MOVED)


@rule.adjust(attack.imperilled)
def it_imperils_what_the_building_houses(game: View, losses: Squad, order: attack.Offensive) -> Squad:
    if isinstance(order, Bombard) and game[DAMAGE, (order.actor, order.building)]:
        return (*losses, *buildings.housed(game, order.building))
    return losses
