"""Money: harvesting it, and spending it on wages, training, Soldiers and a Port."""

from collections.abc import Iterator

from lawspeaker.engine import Action
from lawspeaker.games.risk.bot.position import Position
from lawspeaker.games.risk.rules.armies import buy_soldiers, mercenaries, unit_training, units
from lawspeaker.games.risk.rules.armies.mercenaries import hiding, wages
from lawspeaker.games.risk.rules.armies.units import Unit, UnitKind
from lawspeaker.games.risk.rules.buildings import buildings, port
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.land.hex_map import Territory
from lawspeaker.procedure import bots
from lawspeaker.procedure.money import MILLION, MONEY

TURNS_OF_WAGES = 2  # that it keeps in hand
SAVINGS = 12 * MILLION  # with more than this to spare, its units stay on guard
MOST_BOUGHT = 50  # Soldiers in a turn
LONGEST_TRAINING = 3  # turns


def answers_to_mercenaries(position: Position) -> Iterator[Action]:
    """It hires those who could harvest their own wage, or whom it can afford."""
    view = position.view
    if not mercenaries.encounter(view, position.me) or not bots.may(view, mercenaries.Fight):
        return
    wage = view[hiding.STARTING_WAGE]
    earns_its_keep = wage <= (view[units.KINDS][units.SOLDIER].harvest or 0)
    if (earns_its_keep or wage * TURNS_OF_WAGES <= _spare_money(position)) and bots.may(view, mercenaries.Hire):
        yield mercenaries.Hire(position.me)
    yield mercenaries.Fight(position.me)


def orders(position: Position) -> list[Action]:
    """The last orders of a turn. They share no unit and are within its means together, so none can spoil another."""
    plan = _Plan(position)
    if position.has(buildings.rule) and bots.may(position.view, buildings.Build) and position.is_cut_off:
        plan.build_a_port()
    if bots.may(position.view, buy_soldiers.Buy):
        plan.buy_soldiers()
    if bots.may(position.view, unit_training.Train):
        plan.train()
    if bots.may(position.view, harvesting.Harvest) and plan.money < SAVINGS:
        plan.harvest()
    return plan.orders


def _spare_money(position: Position) -> int:
    view = position.view
    payroll = sum(view[mercenaries.WAGE, unit] or 0 for unit in wages.hired_by(view, position.me))
    return view[MONEY, position.me] - payroll * TURNS_OF_WAGES


class _Plan:
    def __init__(self, position: Position) -> None:
        self.position, self.view, self.me = position, position.view, position.me
        self.money = _spare_money(position)
        self.idle = {territory: position.ready(territory) for territory in position.own}
        self.orders: list[Action] = []

    def give(self, order: Action, cost: int = 0) -> bool:
        if (cost and cost > self.money) or not bots.allowed(self.view, order):
            return False
        self.orders.append(order)
        self.money -= cost
        return True

    def build_a_port(self) -> None:
        """One is enough for scuba. It saves up if it must."""
        view = self.view
        ports = {kind.id: kind for kind in view[buildings.KINDS].values() if kind.purpose == port.PURPOSE}
        standing = (building for territory in self.idle for building in buildings.at(view, territory))
        if any(view[buildings.TYPE, building] in ports for building in standing):
            return
        for kind in sorted(ports.values(), key=lambda kind: kind.cost):
            for site in self.idle:
                if not buildings.site_objection(view, kind.id, site):
                    if not self.give(buildings.Build(self.me, kind.id, site), kind.cost):
                        self.money = min(self.money, 0)
                    return

    def buy_soldiers(self) -> None:
        price = self.view[buy_soldiers.PRICE]
        count = min(self.money // price, MOST_BOUGHT) if price else MOST_BOUGHT
        if count > 0 and not self.view[buy_soldiers.ON_ORDER, self.me]:
            self.give(buy_soldiers.Buy(self.me, count), count * price)

    def train(self) -> None:
        """Better attackers, from its largest groups. A trainee cannot defend, so most of a group at the front waits."""
        kinds = self.view[units.KINDS]
        upgrades = [kind for kind in kinds.values() if _is_a_gain(kinds.get(kind.upgrades_from or ""), kind)]
        upgrades.sort(key=lambda kind: (-kind.attack, kind.cost or 0))
        for territory, idle in sorted(self.idle.items(), key=lambda item: -len(item[1])):
            for kind in upgrades if len(idle) > 1 else ():
                most = len(idle) // 3 if self.position.foes(territory) else len(idle) - 1
                most = min(most, max(self.money, 0) // kind.cost) if kind.cost else most
                squad = tuple(unit for unit in idle if self.view[units.KIND, unit] == kind.upgrades_from)[:most]
                cost = (kind.cost or 0) * len(squad)
                if squad and self.give(unit_training.Train(self.me, kind.id, territory, squad), cost):
                    idle[:] = [unit for unit in idle if unit not in squad]

    def harvest(self) -> None:
        for territory, idle in self.idle.items():
            if crew := self._crew(territory, idle):
                self.give(harvesting.Harvest(self.me, territory, crew))

    def _crew(self, territory: Territory, idle: list[Unit]) -> tuple[Unit, ...]:
        """No more than the land can pay, and never the guards of a territory that faces an enemy."""
        left, crew = self.view[harvesting.SURVEY, (self.me, territory)] or 0, []
        if not left:
            return ()
        if self.position.foes(territory):
            idle = idle[2:] if self.money < 0 else []
        for unit in idle:
            if left > 0 and (rate := harvesting.harvest_rate(self.view, unit)):
                crew.append(unit)
                left -= rate
        return tuple(crew)


def _is_a_gain(old: UnitKind | None, new: UnitKind) -> bool:
    if old is None or new.layer != old.layer or new.pace == "fixed" or (new.turns or 0) > LONGEST_TRAINING:
        return False
    return new.attack > old.attack and new.defence >= old.defence
