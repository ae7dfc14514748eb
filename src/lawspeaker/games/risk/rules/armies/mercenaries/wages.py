"""Paying mercenaries, and what the unpaid do."""

from lawspeaker.engine import EVERYONE, OWNER, Action, Event, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.mercenaries import hiding
from lawspeaker.games.risk.rules.armies.mercenaries.hiding import WAGE
from lawspeaker.games.risk.rules.armies.units import Squad, Unit
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.procedure.money import Dollars, pay, unless_affordable

rule = Rule("risk/mercenaries-wages", "Wages", includes=[hiding.rule])
WITHHELD = rule.attribute("wage_withheld", of=Unit, holds=bool, default=False, seen_by=OWNER)


class WageOrder(Action):
    unit: Unit


@rule.action("withhold [the wage of] {unit}", text="You will not pay {unit}.", seen_by=OWNER)
class Withhold(WageOrder):
    """Stop paying a mercenary. It goes free when its wage next falls due."""


@rule.action("pay {unit}", text="You will pay {unit} as before.", seen_by=OWNER)
class Pay(WageOrder):
    """Go back to paying a mercenary whose wage you withheld."""


@rule.event("{player} pays {amount} in wages.", seen_by=EVERYONE)
class Paid(Event):
    player: Player
    amount: Dollars


@rule.event("{player} does not pay {units}, and loses their service.", seen_by=EVERYONE)
class Unpaid(Event):
    player: Player
    units: Squad


def hired_by(game: View, player: Player) -> list[Unit]:
    return [unit for unit, _ in game.items(WAGE) if game[units.OWNER, unit] == player]


@rule.bar(WageOrder)
def it_takes_a_mercenary(game: View, player: Player) -> str | None:
    return None if hired_by(game, player) else "You have no mercenaries."


@rule.options(WageOrder, "unit")
def own_mercenaries(game: View, player: Player) -> list[Unit]:
    return hired_by(game, player)


@rule.refuse(WageOrder)
def only_ones_own_wages_are_changed(game: View, order: WageOrder) -> str | None:
    if order.unit not in hired_by(game, order.actor):
        return f"{units.UNITS.label(game, order.unit)} is no mercenary of yours."
    return "That is so already." if game[WITHHELD, order.unit] == isinstance(order, Withhold) else None


@rule.carry_out(WageOrder)
def note_it(game: Game, order: WageOrder) -> None:
    game[WITHHELD, order.unit] = isinstance(order, Withhold)


@rule.after(units.Relieved)
def a_new_master_decides_afresh(game: Game, relieved: units.Relieved) -> None:
    game[WITHHELD, relieved.unit] = False


@rule.during(turns.UPKEEP)
def wages_fall_due(game: Game) -> None:
    player, total, unpaid = turns.player(game), 0, []
    for unit in hired_by(game, player):
        wage = game[WAGE, unit] or 0
        if game[WITHHELD, unit] or unless_affordable(game, player, total + wage):
            unpaid.append(unit)
        else:
            total += wage
    if total:
        game.happen(Paid(player, total))
    if unpaid:
        game.happen(Unpaid(player, tuple(unpaid)))


@rule.carry_out(Paid)
def pay_them(game: Game, paid: Paid) -> None:
    pay(game, paid.player, paid.amount)


@rule.carry_out(Unpaid)
def the_unpaid_go_free_together(game: Game, unpaid: Unpaid) -> None:
    places = sorted({game[units.LOCATION, unit] for unit in unpaid.units})
    for unit in unpaid.units:
        game.happen(units.Relieved(unit))
        game[units.OWNER, unit] = None
        if not units.on_surface(game, unit):
            game.destroy(units.UNITS, unit)
    for territory in places:
        band = units.group(game, None, territory)
        if band and units.holder(game, territory):
            game.happen(hiding.Fought(unpaid.player, band, territory))
        else:
            hiding.hide(game, band)


@rule.adjust(units.notes)
def a_withheld_wage_is_shown(game: View, notes: tuple[str, ...], unit: Unit) -> tuple[str, ...]:
    return (*notes, "wage withheld") if game[WITHHELD, unit] else notes
