"""The odds of an attack, from what one player knows, by the same queries as the real dice."""

from fractions import Fraction
from typing import NamedTuple

from lawspeaker.engine import View
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.combat.chances import pairs_won


class Odds(NamedTuple):
    attackers: tuple[int, ...]
    defenders: tuple[int, ...]  # none, if the viewer knows that no unit can defend
    attack_dice: tuple[int, ...]  # the faces of each attacker's die
    defence_dice: tuple[int, ...]
    pairs_won: tuple[Fraction, ...]  # the chance that the attacker wins 0, 1, 2... pairs, and loses the others
    may_be_better: bool  # whether a defender could be busy unseen


def odds(view: View, order: attack.Attack) -> Odds:
    """For one round of an order that the rules allow."""
    battle = attack.battle_for(view, order)
    dice = attack.dice(view, battle)
    unsure = any(attack.may_be_off_guard(view, unit) for unit in battle.defenders)
    return Odds(battle.attackers, battle.defenders, *dice, pairs_won(*dice, view[attack.MOST_PAIRS]), unsure)
