"""A Harvester Peon can become a Harvesting Peon Wearing Lazy Shell, for {lazy_shell_cost} in {lazy_shell_turns}:
Attack {lazy_shell_attack}, Defence {lazy_shell_defence}, Harvest {lazy_shell_harvest}. It defends even while it
harvests."""

from lawspeaker.engine import Rule, Stage, View
from lawspeaker.games.risk.rules.armies import unit_training, units
from lawspeaker.games.risk.rules.armies.units import Unit, UnitKind
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.procedure.money import MILLION

rule = Rule("risk/lazy-shell", "The Lazy Shell", needs=[unit_training.rule])
LAZY_SHELL = rule.add(
    units.KINDS,
    UnitKind(
        "lazy-shell", "Harvesting Peon Wearing Lazy Shell", "L", attack=3, defence=6, harvest=2_500_000,
        cost=2 * MILLION, turns=1, upgrades_from=unit_training.PEON,
    ),
)  # fmt: skip


@rule.adjust(attack.is_on_guard)
def it_defends_while_it_harvests(game: View, on_guard: bool, unit: Unit) -> bool:
    return on_guard or (_has_a_shell(game, unit) and harvesting.is_harvesting(game, unit))


@rule.adjust(attack.may_be_off_guard, stage=Stage.LIMIT)
def so_it_is_never_caught_out(game: View, may_be: bool, unit: Unit) -> bool:
    return may_be and not _has_a_shell(game, unit)


def _has_a_shell(game: View, unit: Unit) -> bool:
    return units.is_a(game, game[units.KIND, unit], LAZY_SHELL)
