"""Some units take several steps in a move, and others take a whole turn over one."""

from lawspeaker.engine import CANCEL, EVERYONE, OWNER, Cancel, Count, Event, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import move, units
from lawspeaker.games.risk.rules.armies.units import Squad, Unit
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory

rule = Rule("risk/paces", "Fast and slow units", needs=[move.rule])

STEPS_TAKEN = rule.attribute("_steps_taken", of=Unit, holds=Count, default=0, seen_by=OWNER)
BOUND_FOR = rule.attribute("bound_for", of=Unit, holds=Territory | None, seen_by=EVERYONE)


@rule.event("Your route: {route}.", seen_by=OWNER)
class Routed(Event):
    player: Player
    route: tuple[Territory, ...]


@rule.event("{player} sends {units} toward {destination}, to arrive next turn.", seen_by=EVERYONE)
class Dispatched(Event):
    player: Player
    units: Squad
    destination: Territory


@rule.event("{unit} turns back from {destination}.", seen_by=EVERYONE)
class TurnedBack(Event):
    unit: Unit
    destination: Territory


@rule.adjust(move.range_of)
def a_fast_unit_has_so_many_steps_a_turn(game: View, steps: int, unit: Unit) -> int:
    allowed = units.kind_of(game, unit).steps
    return steps if allowed is None else max(allowed - game[STEPS_TAKEN, unit], 0)


@rule.after(units.Passed)
@rule.after(move.Arrived)
def each_step_is_counted(game: Game, step: units.Passed | move.Arrived) -> None:
    for unit in step.units:
        if units.kind_of(game, unit).steps is not None:
            game[STEPS_TAKEN, unit] += 1


@rule.after(move.SetOut)
def only_its_owner_learns_the_route(game: Game, set_out: move.SetOut) -> None:
    if len(set_out.route) > 1:
        game.happen(Routed(set_out.player, set_out.route))


@rule.after(turns.Ended)
def steps_are_counted_afresh(game: Game, ended: turns.Ended) -> None:
    game.clear(STEPS_TAKEN)


@rule.replace(move.SetOut)
def slow_units_stay_for_now(game: Game, set_out: move.SetOut) -> Event | Cancel | None:
    slow = tuple(unit for unit in set_out.units if units.kind_of(game, unit).pace == "slow")
    if not slow:
        return None
    game.happen(Dispatched(set_out.player, slow, set_out.route[-1]))
    rest = tuple(unit for unit in set_out.units if unit not in slow)
    return set_out.but(units=rest) if rest else CANCEL


@rule.carry_out(Dispatched)
def they_are_under_way(game: Game, dispatched: Dispatched) -> None:
    for unit in dispatched.units:
        game[BOUND_FOR, unit] = dispatched.destination


@rule.adjust(units.busy)
def a_slow_move_keeps_a_unit_busy(game: View, task: str | None, unit: Unit) -> str | None:
    destination = game[BOUND_FOR, unit]
    return f"moving to {hex_map.called(game, destination)}" if destination else task


@rule.whenever(*units.DISPOSITIONS)
def a_blocked_move_is_cancelled(game: Game) -> None:
    for unit, destination in game.items(BOUND_FOR):
        if destination and not _is_open(game, unit, destination):
            game[BOUND_FOR, unit] = None
            game.happen(TurnedBack(unit, destination))


def _is_open(game: View, unit: Unit, destination: Territory) -> bool:
    is_free = not units.on_surface(game, unit) or units.holder(game, destination) in (None, game[units.OWNER, unit])
    return is_free and units.can_stand(game, game[units.KIND, unit], destination)


@rule.during(turns.COMPLETIONS)
def slow_units_arrive(game: Game) -> None:
    player = turns.player(game)
    columns: dict[tuple[Territory, Territory], list[Unit]] = {}
    for unit, destination in game.items(BOUND_FOR):
        if destination and game[units.OWNER, unit] == player and _is_open(game, unit, destination):
            game[BOUND_FOR, unit] = None
            columns.setdefault((game[units.LOCATION, unit], destination), []).append(unit)
    for (_, destination), column in columns.items():
        move.bring(game, player, column, destination)


@rule.after(units.Relieved)
def a_relieved_unit_stays(game: Game, relieved: units.Relieved) -> None:
    game[BOUND_FOR, relieved.unit] = None


@rule.adjust(hex_map.marks)
def arrivals_are_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    coming = game.where(BOUND_FOR, territory)
    return (*marks, *(Mark("note", f"{units.UNITS.label(game, unit)} is on its way here") for unit in coming))
