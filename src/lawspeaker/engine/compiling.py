"""Making the law from what a game stores about its rules."""

from __future__ import annotations

from functools import cache, lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from lawspeaker.engine import core, house
from lawspeaker.engine.law import Law, Watch
from lawspeaker.engine.oversight import Failure, Oversight
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.standing import Standing

if TYPE_CHECKING:
    from lawspeaker.engine.game import Game

LAWS_KEPT = 64  # more than any preset passes through as it is founded


class Observer:
    """Has the chance to wrap each clause. Games with the same observer and the same working rules share one law."""

    def __init__(self, watch: Watch | None = None, *, sees_every_call: bool = False) -> None:
        self.watch = watch
        self.sees_every_call = sees_every_call  # so that no answer may be remembered
        self.shared_law = lru_cache(LAWS_KEPT)(
            lambda working, figures, _: Law(core.rule, working, dict(figures), Oversight(), watch)
        )


NO_OBSERVER = Observer()


def compile_law(game: Game) -> None:
    """Read the rules in force from the state. Every change to them ends with this."""
    state, observer, register = game._state, game._observer, game._register
    register.catch_up(state.tables)
    figures = tuple([(name, value) for name, (value,) in state.tables.get(core.FIGURES.id, {}).items()])
    if scripted := _scripted(game):  # a script's allowance and failures belong to one game
        law = Law(core.rule, (register.working | scripted).values(), dict(figures), state.oversight, observer.watch)
    else:
        working = tuple(sorted(register.working.values(), key=attrgetter("number")))
        law = observer.shared_law(working, figures, repr(figures))  # 100 equals 100.0, but is not written like it
    state.adopt(law.among(register, confined=bool(state.tables.get(core.MEMBERS.id))))


def _scripted(game: Game) -> dict[str, Standing]:
    """The rules that have scripts, and those that they import."""
    tables, standings, catalogue = game._state.tables, game._register.standings, game.catalogue
    scripts: dict[str, Any] = tables.get(core.SCRIPT.id, {})
    if not scripts:
        return {}
    found: dict[str, Standing] = {}

    @cache
    def rule_of(rule_id: str) -> Rule:
        standing = found[rule_id] = standings[rule_id]
        if rule_id not in scripts:
            return standing.rule
        compiled = house.Compiled(*scripts[rule_id])
        imported = tuple(rule_of(other) for other in compiled.imports if other in standings)
        rule = house.compiler_of(catalogue).build(catalogue, standing.rule, compiled, imported)
        suspended = tables.get(core.SUSPENDED.id, {}).get(rule_id)
        found[rule_id] = _with_script(standing, rule, suspended, game._state.oversight)
        return rule

    for rule_id in filter(standings.__contains__, scripts):
        rule_of(rule_id)
    return found


def _with_script(standing: Standing, rule: Rule, suspended: tuple[str, bool] | None, oversight: Oversight) -> Standing:
    if rule.broken and not (suspended or standing.by_hand):
        oversight.failed.setdefault(rule, Failure(rule.broken))
    reason, withdraws_kinds = (not standing.by_hand and (oversight.failed.get(rule) or suspended)) or (None, False)
    return replace(standing, rule=rule, suspended=reason, kinds_withdrawn=withdraws_kinds)
