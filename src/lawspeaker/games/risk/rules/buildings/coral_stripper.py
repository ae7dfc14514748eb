"""A Port now costs {port_cost} and takes {port_turns}. One that is under way keeps its old terms.

Each Port can build one {name} at a time, for {coral_stripper_cost} in {coral_stripper_turns}: Attack
{coral_stripper_attack}, Defence {coral_stripper_defence}, Harvest {coral_stripper_harvest}. It lives on water, needs
no shipping path, owns its territory and fights only water units. It appears on a chosen water territory at the Port,
and waits while another player holds that. It is lost if the Port is destroyed or changes hands first."""

from collections.abc import Iterator

from lawspeaker.engine import EVERYONE, Figures, Game, Player, Rule, View, counted
from lawspeaker.games.risk.rules.armies import move, units
from lawspeaker.games.risk.rules.armies.units import KindOfUnit, UnitKind
from lawspeaker.games.risk.rules.buildings import buildings, port
from lawspeaker.games.risk.rules.buildings.buildings import Building
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.figures import Turns
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map, water
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory
from lawspeaker.procedure.money import MILLION, pay, unless_affordable

rule = Rule("risk/coral-stripper", "Harvesting the sea", needs=[harvesting.rule, move.rule, port.rule])
rule.sets(port.rule.parameters["port_cost"], 4 * MILLION)
rule.sets(port.rule.parameters["port_turns"], 2)
NAME = rule.setting("name", str, "Coral Skipper")
CORAL_STRIPPER = rule.add(
    units.KINDS,
    UnitKind(
        "coral-stripper", NAME.default, "C", attack=1, defence=1, harvest=2 * MILLION,
        cost=1_500_000, turns=1, made_at=port.PURPOSE, domain=water.WATER,
    ),
)  # fmt: skip

# The type, its berth and the turns that it still needs.
ON_THE_SLIP = rule.attribute("on_the_slip", of=Building, holds=tuple[str, Territory, Turns] | None, seen_by=EVERYONE)


@rule.action(
    "launch {kind} from {territory} to {berth}",
    text="{actor}'s Port in {territory} starts on a {kind}, for {berth}.",
    seen_by=EVERYONE,
)
class Launch(buildings.BuildUnit):
    """Have a Port build a water unit, to appear on water beside it."""

    berth: Territory


@rule.derive(units.KINDS)
def it_goes_by_its_name(figures: Figures, kind: UnitKind) -> Iterator[UnitKind]:
    if kind.id == CORAL_STRIPPER:
        yield kind.but(name=figures[NAME])


def _idle_ports(game: View, player: Player, territory: Territory) -> list[Building]:
    return [each for each in buildings.working(game, player, territory, port.PURPOSE) if not game[ON_THE_SLIP, each]]


@rule.bar(Launch)
def it_takes_a_port(game: View, player: Player) -> str | None:
    return None if buildings.all_working(game, player, port.PURPOSE) else "You have no finished Port."


@rule.options(Launch, "kind")
def what_ports_build(game: View, player: Player) -> list[KindOfUnit]:
    return [kind.id for kind in game[units.KINDS].values() if kind.made_at == port.PURPOSE and not kind.upgrades_from]


@rule.options(Launch, "territory")
def own_ports(game: View, player: Player, kind: KindOfUnit) -> list[Territory]:
    return buildings.sites(game, player, port.PURPOSE)


@rule.options(Launch, "berth")
def berths(game: View, player: Player, kind: KindOfUnit, territory: Territory) -> list[Territory]:
    return [berth for berth in (territory, *game[hex_map.BORDERS, territory]) if units.can_stand(game, kind, berth)]


@rule.refuse(Launch)
def an_idle_port_builds_for_the_water_beside_it(game: View, order: Launch) -> str | None:
    kind = game[units.KINDS][order.kind]
    if kind.id not in what_ports_build(game, order.actor):
        return f"A Port does not build a {kind.name}."
    if not _idle_ports(game, order.actor, order.territory):
        return f"You have no finished Port in {hex_map.called(game, order.territory)} that is free to build."
    if order.berth not in berths(game, order.actor, kind.id, order.territory):
        return f"A {kind.name} is launched onto {kind.domain} beside its Port."
    return unless_affordable(game, order.actor, kind.cost or 0)


@rule.carry_out(Launch)
def work_begins(game: Game, order: Launch) -> None:
    kind, yard = game[units.KINDS][order.kind], _idle_ports(game, order.actor, order.territory)[0]
    pay(game, order.actor, kind.cost or 0)
    _work(game, yard, kind.id, order.berth, kind.turns or 0)


@rule.during(turns.COMPLETIONS)
def work_goes_on(game: Game) -> None:
    for yard, job in game.items(ON_THE_SLIP):
        if job and buildings.is_working(game, yard, turns.player(game)):
            _work(game, yard, job[0], job[1], max(job[2] - 1, 0))


def _work(game: Game, yard: Building, kind: str, berth: Territory, turns_left: int) -> None:
    player = game[buildings.KEEPER, yard]
    if turns_left or units.holder(game, berth) not in (None, player):
        game[ON_THE_SLIP, yard] = (kind, berth, turns_left)
        return
    game[ON_THE_SLIP, yard] = None
    if kind in game[units.KINDS] and units.can_stand(game, kind, berth):
        units.enlist(game, player, kind, berth)


@rule.after(buildings.Captured)
def it_is_lost_with_the_port(game: Game, captured: buildings.Captured) -> None:
    game[ON_THE_SLIP, captured.building] = None


@rule.adjust(hex_map.marks)
def the_work_is_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    for kind, berth, left in filter(None, (game[ON_THE_SLIP, yard] for yard in buildings.at(game, territory))):
        work = f"{units.KINDS.label(game, kind)} for {hex_map.called(game, berth)}, in {counted(left, 'turn')}"
        marks += (Mark("note", f"Building a {work}"),)
    return marks
