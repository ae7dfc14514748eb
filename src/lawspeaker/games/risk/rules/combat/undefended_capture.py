"""An attack on a group in which no unit can defend kills every unit in it.

After an attack that empties an adjacent territory, the attacker may advance into it with any ready units from where
they attacked. They do so at once or never. It uses none of their moves, and attacks may go on after it."""

from lawspeaker.engine import OWNER, Count, Game, Player, Rule, View, core
from lawspeaker.games.risk.rules.armies import move, units
from lawspeaker.games.risk.rules.armies.units import Squad
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/undefended-capture", "Capture", needs=[attack.rule, move.rule])
# From where, to where. Private, since the order that forfeits it may be a secret.
OPENING = rule.attribute("_opening", of=Player, holds=tuple[Territory, Territory] | None, seen_by=OWNER)


@rule.action("advance [with {units}] [leaving {leaving}]", seen_by=OWNER)
class Advance(turns.BoardOrder):
    """Enter the territory that you have just emptied. Unless you say otherwise, all ready units but one go."""

    units: Squad = ()
    leaving: Count | None = None


def as_a_move(game: View, order: Advance) -> move.Move:
    origin, target = game[OPENING, order.actor] or (0, 0)
    trip = move.Move(order.actor, origin, target, order.units)
    if order.units:
        return trip
    able = [unit for unit in move.able_to_go(game, trip) if units.on_surface(game, unit)]
    is_everyone = len(able) == len(units.group(game, order.actor, origin)) > 1
    return trip.but(units=tuple(able[int(is_everyone) if order.leaving is None else order.leaving :]))


@rule.after(attack.Unopposed)
def the_defenceless_are_killed(game: Game, unopposed: attack.Unopposed) -> None:
    units.kill(game, attack.attacked(game, unopposed), unopposed.attacker)


@rule.adjust(attack.imperilled)
def so_they_are_in_peril(game: View, losses: Squad, order: attack.Offensive) -> Squad:
    if not isinstance(order, attack.Attack):
        return losses
    battle = attack.front(game, order)
    guards = attack.strongest(game, attack.defender_pool(game, battle), "defence")
    return attack.attacked(game, battle) if all(attack.may_be_off_guard(game, u) for u in guards) else losses


@rule.after(attack.Cleared)
def the_way_is_open(game: Game, cleared: attack.Cleared) -> None:
    on_foot = any(game.exists(units.UNITS, unit) and units.on_surface(game, unit) for unit in cleared.attackers)
    is_adjacent = cleared.target in hex_map.adjacent(game, cleared.attacker, cleared.origin)
    if cleared.layer == units.SURFACE and on_foot and is_adjacent:
        game[OPENING, cleared.attacker] = (cleared.origin, cleared.target)


@rule.bar(Advance)
def only_after_a_conquest(game: View, player: Player) -> str | None:
    return None if game[OPENING, player] else "You may advance only straight after emptying an adjacent territory."


@rule.options(Advance, "units")
def those_that_can_go(game: View, player: Player) -> list[Squad]:
    return units.selections(as_a_move(game, Advance(player, leaving=0)).units)


@rule.options(Advance, "leaving")
def none_or_a_few(game: View, player: Player, squad: Squad) -> range:
    return range(4)


@rule.refuse(Advance)
def ready_surface_units_advance(game: View, order: Advance) -> str | None:
    trip = as_a_move(game, order)
    if order.units and order.leaving is not None:
        return "Name the units that go, or say how many stay, but not both."
    if not trip.units:
        return units.entry_objection(game, order.actor, trip.destination) or "That leaves no unit to advance."
    if not all(units.on_surface(game, unit) for unit in trip.units):
        return "Only surface units advance."
    return units.unless_ready(game, order.actor, trip.units, trip.origin) or move.trip_objection(game, trip, trip.units)


@rule.carry_out(Advance)
def they_enter(game: Game, order: Advance) -> None:
    trip = as_a_move(game, order)
    game.happen(move.SetOut(order.actor, trip.units, (trip.destination,)))


@rule.carry_out(turns.BoardOrder, before=[attack.one_round_is_fought])
def it_is_now_or_never(game: Game, order: turns.BoardOrder) -> None:
    game[OPENING, order.actor] = None


@rule.after(turns.Ended)
def nor_does_it_outlast_the_turn(game: Game, ended: turns.Ended) -> None:
    game.clear(OPENING)


@rule.adjust(core.owed)
def the_chance_is_pointed_out(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    opening = game[OPENING, player]
    return (*owed, f"Advance into {hex_map.called(game, opening[1])} now, or not at all") if opening else owed
