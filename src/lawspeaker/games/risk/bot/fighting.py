"""When to attack, and who follows up."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from lawspeaker.engine import View
from lawspeaker.games.risk.bot.position import Position
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.units import Unit
from lawspeaker.games.risk.rules.combat import attack, undefended_capture
from lawspeaker.games.risk.rules.combat.chances import pairs_won
from lawspeaker.games.risk.rules.combat.undefended_capture import Advance
from lawspeaker.procedure import bots

MARGIN = 1.2  # when the dice are against it, it wants this many times the strength that it expects to lose


def attacks(position: Position) -> Iterator[attack.Attack]:
    """Those worth making: from its largest group first, and against the smallest."""
    if not bots.may(position.view, attack.Attack):
        return
    for origin in position.largest_first(more_than=position.view[attack.LEFT_BEHIND]):
        for target in sorted(position.foes(origin), key=lambda t: len(position.enemy(t))):
            order = attack.Attack(position.me, origin, target)
            battle = attack.battle_for(position.view, order)
            if _pays(position, battle):
                yield order.but(units=battle.attackers)  # named, so that the rules need not choose them again


def _pays(position: Position, battle: attack.Battle) -> bool:
    view = position.view
    if not battle.attackers:
        return False
    if not battle.defenders:
        return position.has(undefended_capture.rule)  # without it nothing would happen, again and again
    share = _share_won(*attack.dice(view, battle), view[attack.MOST_PAIRS])
    if share > 0.5:
        return True
    spare = position.ready(battle.origin)[: len(position.group(battle.origin)) - view[attack.LEFT_BEHIND]]
    return _hits(view, spare) * share > _hits(view, position.enemy(battle.target)) * (1 - share) * MARGIN


@lru_cache(maxsize=4096)
def _share_won(attack_dice: tuple[int, ...], defence_dice: tuple[int, ...], most_pairs: int) -> float:
    chances = pairs_won(attack_dice, defence_dice, most_pairs)
    return sum(won * float(chance) for won, chance in enumerate(chances)) / (len(chances) - 1)


def _hits(view: View, squad: Iterable[Unit]) -> int:
    return sum(units.hits_to_kill(view, unit) for unit in squad)


def advances(position: Position) -> Iterator[Advance]:
    """The army goes on, unless the fighting is all behind it. Then one unit takes the land."""
    view = position.view
    if not (opening := view[undefended_capture.OPENING, position.me]) or not bots.may(view, Advance):
        return
    origin, target = opening
    squad = marchers(position, origin)
    if position.foes(origin) and not position.foes(target):
        squad = tuple(unit for unit in squad if units.kind_of(view, unit).pace == "ordinary")[:1]
    if squad:
        yield Advance(position.me, squad)


def marchers(position: Position, origin: int) -> tuple[Unit, ...]:
    """All who can leave a territory, the weakest first, less one to hold it."""
    view = position.view
    able = [unit for unit in position.ready(origin) if units.kind_of(view, unit).pace != "fixed"]
    able.sort(key=lambda unit: attack.prowess(view, unit, "attack"))
    return tuple(able[len(able) == len(position.group(origin)) :])
