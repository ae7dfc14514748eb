"""When to attack, and who follows up."""

from collections.abc import Iterable, Iterator

from lawspeaker.engine import View
from lawspeaker.games.risk.bot.position import Position
from lawspeaker.games.risk.odds import Odds, odds
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.units import Unit
from lawspeaker.games.risk.rules.combat import attack, undefended_capture
from lawspeaker.games.risk.rules.combat.undefended_capture import Advance

MARGIN = 1.2  # when the dice are against it, it wants this many times the strength that it expects to lose


def attacks(position: Position) -> Iterator[attack.Attack]:
    """Those worth making: from its largest group first, and against the smallest."""
    own, enemy, staying = position.own, position.enemy, position.view[attack.LEFT_BEHIND]
    for origin in sorted((t for t in own if len(own[t]) > staying), key=lambda t: -len(own[t])):
        for target in sorted(position.foes(origin), key=lambda t: len(enemy[t])):
            order = attack.Attack(position.me, origin, target)
            chances = odds(position.view, order)
            if _pays(position, order, chances):
                yield order.but(units=chances.attackers)  # named, so that the rules need not choose them again


def _pays(position: Position, order: attack.Attack, chances: Odds) -> bool:
    view = position.view
    if not chances.attackers:
        return False
    if not chances.defenders:
        return position.has(undefended_capture.rule)  # without it nothing would happen, again and again
    pairs = len(chances.pairs_won) - 1
    share = sum(won * float(chance) for won, chance in enumerate(chances.pairs_won)) / pairs
    if share > 0.5:
        return True
    spare = position.ready(order.origin)[: len(position.own[order.origin]) - view[attack.LEFT_BEHIND]]
    return _hits(view, spare) * share > _hits(view, position.enemy[order.target]) * (1 - share) * MARGIN


def _hits(view: View, squad: Iterable[Unit]) -> int:
    return sum(units.hits_to_kill(view, unit) for unit in squad)


def advances(position: Position) -> Iterator[Advance]:
    """The army goes on, unless the fighting is all behind it. Then one unit takes the land."""
    view = position.view
    origin, target = view[undefended_capture.OPENING, position.me] or (0, 0)
    squad = marchers(position, origin) if origin in position.own else ()
    if position.foes(origin) and not position.foes(target):
        squad = tuple(unit for unit in squad if units.kind_of(view, unit).pace == "ordinary")[:1]
    if squad:
        yield Advance(position.me, squad)


def marchers(position: Position, origin: int) -> tuple[Unit, ...]:
    """All who can leave a territory, the weakest first, less one to hold it."""
    view = position.view
    able = [unit for unit in position.ready(origin) if units.kind_of(view, unit).pace != "fixed"]
    able.sort(key=lambda unit: attack.prowess(view, unit, "attack"))
    return tuple(able[len(able) == len(position.own[origin]) :])
