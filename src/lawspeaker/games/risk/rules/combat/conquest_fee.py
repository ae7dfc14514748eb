"""To enter a territory in the turn in which they killed its defenders, a player pays {fee_per_defender} for each that
they killed there. It is paid once, on the first entry by any means. A player who cannot pay, or will not, stays out,
and the dead stay dead."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import paces, units
from lawspeaker.games.risk.rules.combat import undefended_capture
from lawspeaker.games.risk.rules.economy import money
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory
from lawspeaker.procedure.money import Dollars, dollars, pay, unless_affordable

rule = Rule("risk/conquest-fee", "The cost of conquest", needs=[money.rule, undefended_capture.rule])
FEE_PER_DEFENDER = rule.setting("fee_per_defender", Dollars, 100_000)
SLAIN = rule.attribute("_slain", of=Territory, holds=Count, default=0, seen_by=EVERYONE)  # by the player on turn


@rule.event("{player} pays {amount} to enter {territory}.", seen_by=EVERYONE)
class Charged(Event):
    player: Player
    amount: Dollars
    territory: Territory


@rule.query
def conquest_fee(game: View, territory: Territory) -> Dollars:
    return game[SLAIN, territory] * game[FEE_PER_DEFENDER]


@rule.carry_out(units.Killed, before=[units.the_dead_are_removed])
def the_slain_are_counted(game: Game, killed: units.Killed) -> None:
    player = game[turns.ON_TURN]
    if killed.by == player and game[units.OWNER, killed.unit] not in (None, player):
        game[SLAIN, killed.territory] += units.holder(game, killed.territory) != player


@rule.adjust(units.entry_objection)
def those_who_cannot_pay_stay_out(game: View, reason: str | None, player: Player, territory: Territory) -> str | None:
    return reason or unless_affordable(game, player, conquest_fee(game, territory))


@rule.whenever(*units.DISPOSITIONS)
def the_first_to_enter_pays(game: Game) -> None:
    for territory, _ in game.items(SLAIN):
        if units.holder(game, territory) == turns.player(game):
            _charge(game, turns.player(game), territory)


@rule.after(paces.Dispatched)
def slow_units_pay_as_they_set_out(game: Game, dispatched: paces.Dispatched) -> None:
    if any(units.on_surface(game, unit) for unit in dispatched.units):
        _charge(game, dispatched.player, dispatched.destination)


def _charge(game: Game, player: Player, territory: Territory) -> None:
    if fee := conquest_fee(game, territory):
        pay(game, player, fee)
        game.happen(Charged(player, fee, territory))
    game[SLAIN, territory] = 0


@rule.after(turns.Ended)
def the_fee_lapses_with_the_turn(game: Game, ended: turns.Ended) -> None:
    game.clear(SLAIN)


@rule.adjust(hex_map.marks)
def the_fee_is_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    fee = conquest_fee(game, territory)
    return (*marks, Mark("note", f"Entering this turn costs {dollars(fee)}")) if fee else marks
