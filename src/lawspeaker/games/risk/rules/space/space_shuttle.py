"""A Spy Satellite can become a Space Shuttle, anywhere, for {space_shuttle_cost} in {space_shuttle_turns}: Attack
{space_shuttle_attack}, Defence {space_shuttle_defence}. It has {space_shuttle_steps} steps a turn, and surveys each.

When it moves it may carry up to {passengers} of its owner's ready land units from where it starts, slow ones too. They
all land as the move ends, which must be on land that is empty or their owner's."""

from lawspeaker.engine import OWNER, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import move, units
from lawspeaker.games.risk.rules.armies.units import Squad, Unit
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory
from lawspeaker.games.risk.rules.space import space
from lawspeaker.procedure.money import MILLION

rule = Rule("risk/space-shuttle", "The Space Shuttle", needs=[space.rule])
PASSENGERS = rule.parameter("passengers", 7)
SHUTTLE = rule.add(
    units.KINDS,
    space.SATELLITE.but(
        id="space-shuttle", name="Space Shuttle", symbol="Sh", cost=MILLION, turns=1,
        upgrades_from=space.SPY_SATELLITE, made_at=None, steps=10, surveys=True,
    ),
)  # fmt: skip


@rule.action("ferry [{passengers}] from {origin} to {destination} [with {units}] [via {via}]", seen_by=OWNER)
class Ferry(move.Move):
    """Move a Space Shuttle with land units aboard: as many as it holds, unless you name them."""

    passengers: Squad = ()


def boarding(game: View, player: Player, origin: Territory) -> list[Unit]:
    kinds = ((unit, units.kind_of(game, unit)) for unit in units.ready(game, player, origin))
    return [unit for unit, kind in kinds if kind.domain == hex_map.LAND and kind.pace != "fixed"]


def passengers(game: View, order: Ferry) -> Squad:
    return order.passengers or tuple(boarding(game, order.actor, order.origin)[: _seats(game, order)])


def _seats(game: View, order: Ferry) -> int:
    return game[PASSENGERS] * len(move.movers(game, order))


@rule.adjust(move.movers)
def one_shuttle_flies(game: View, movers: Squad, order: move.Move) -> Squad:
    if order.units or not isinstance(order, Ferry):
        return movers
    return tuple(unit for unit in move.able_to_go(game, order) if game[units.KIND, unit] == SHUTTLE)[:1]


@rule.bar(Ferry)
def it_takes_a_shuttle(game: View, player: Player) -> str | None:
    has_one = any(game[units.OWNER, unit] == player for unit in game.where(units.KIND, SHUTTLE))
    return None if has_one else "You have no Space Shuttle."


@rule.options(Ferry, "passengers")
def those_that_can_board(game: View, player: Player, origin: Territory, *route: object) -> list[Squad]:
    return units.selections(boarding(game, player, origin)[: game[PASSENGERS] + 1])


@rule.refuse(Ferry, before=[move.ready_units_go_where_they_can])
def land_units_are_carried_to_open_land(game: View, order: Ferry) -> str | None:
    craft, aboard = move.movers(game, order), passengers(game, order)
    if not craft or any(game[units.KIND, unit] != SHUTTLE for unit in craft):
        return "That takes a ready Space Shuttle of yours, there, that can make the trip."
    if reason := units.unless_ready(game, order.actor, aboard, order.origin):
        return reason
    if not aboard or not set(aboard) <= set(boarding(game, order.actor, order.origin)):
        return "A Space Shuttle carries ready land units that can move."
    if len(aboard) > _seats(game, order):
        return f"A Space Shuttle carries at most {game[PASSENGERS]} units."
    if hex_map.terrain(game, order.destination) != hex_map.LAND:
        return "Passengers cannot be set down on water."
    return units.entry_objection(game, order.actor, order.destination)


@rule.carry_out(Ferry, before=[move.the_units_set_out])
def the_passengers_go_along(game: Game, order: Ferry) -> None:
    move.bring(game, order.actor, passengers(game, order), order.destination)
