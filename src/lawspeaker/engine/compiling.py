"""Making the law from what a game stores about its rules."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from lawspeaker.engine import core, house
from lawspeaker.engine.facts import Facts
from lawspeaker.engine.law import Law, Watch
from lawspeaker.engine.oversight import Failure, Oversight
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.standing import Standing

if TYPE_CHECKING:
    from lawspeaker.engine.catalogue import Catalogue
    from lawspeaker.engine.game import Game

LAWS_KEPT = 64  # more than any preset passes through as it is founded

Records = tuple[tuple[tuple[str, Any], ...], ...]  # the cells of each table of `core.LAW`


class Observer:
    """Has the chance to wrap each clause. Games with the same observer and the same rules share one law."""

    def __init__(self, watch: Watch | None = None, *, sees_every_call: bool = False) -> None:
        self.watch = watch
        self.sees_every_call = sees_every_call  # so that no answer may be remembered
        self.shared_law = lru_cache(LAWS_KEPT)(lambda catalogue, cells, _: _law(catalogue, cells, Oversight(), watch))


NO_OBSERVER = Observer()


def compile_law(game: Game) -> None:
    """Read the rules in force from the state. Every change to them ends with this."""
    state, observer = game._state, game._observer
    records = tuple(tuple(state.tables.get(attribute.id, {}).items()) for attribute in core.LAW)
    if state.tables.get(core.SCRIPT.id):  # a script's allowance and failures belong to one game
        state.adopt(_law(game.catalogue, records, state.oversight, observer.watch))
    else:
        figures = repr(state.tables.get(core.FIGURES.id) or {})  # 100 equals 100.0, but is not written like it
        state.adopt(observer.shared_law(game.catalogue, records, figures))


def _law(catalogue: Catalogue, records: Records, oversight: Oversight, watch: Watch | None) -> Law:
    kept = {attribute: dict(cells) for attribute, cells in zip(core.LAW, records, strict=True)}
    numbers, wordings, scripts = kept[core.NUMBER], kept[core.WORDING], kept[core.SCRIPT]

    @cache
    def rule_of(rule_id: str) -> Rule:
        if rule := catalogue.by_id.get(rule_id):
            return rule
        if rule_id not in wordings:
            raise LookupError(f"This game uses the rule {rule_id}, which this installation does not have.")
        words = house.in_words(rule_id, wordings[rule_id][0], kept[core.DECLARED].get(rule_id, ()))
        if rule_id not in scripts:
            return words
        compiled = house.Compiled(*scripts[rule_id])
        imported = tuple(rule_of(other) for other in compiled.imports if other in numbers)
        return house.compiler_of(catalogue).build(catalogue, words, compiled, imported)

    standings = [_standing(rule_of(rule_id), kept, oversight) for rule_id in numbers]
    figures = {name: value for name, (value,) in kept[core.FIGURES].items()}
    return Law(core.rule, standings, figures, oversight, watch)


def _standing(rule: Rule, kept: Mapping[Any, Mapping[str, Any]], oversight: Oversight) -> Standing:
    by_hand, suspended = rule.id in kept[core.BY_HAND], kept[core.SUSPENDED].get(rule.id)
    if rule.broken and not (suspended or by_hand):
        oversight.failed.setdefault(rule, Failure(rule.broken))
    failure = None if by_hand else oversight.failed.get(rule) or suspended
    return Standing(
        rule,
        kept[core.NUMBER][rule.id],
        kept[core.EDITION].get(rule.id, 0),
        kept[core.PROPOSALS_BEHIND].get(rule.id, ()),
        kept[core.MEMBERS].get(rule.id),
        kept[core.WORDING].get(rule.id),
        by_hand,
        failure[0] if failure else None,
        bool(failure and failure[1]),
        kept[core.RANK].get(rule.id),
        Facts(*kept[core.FACTS].get(rule.id, ())),
    )
