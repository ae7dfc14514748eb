"""Making the law from what a game stores about its rules."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from lawspeaker.engine import core, house
from lawspeaker.engine.attributes import Attribute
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
    ids, scripts = list(kept[core.NUMBER]), kept[core.SCRIPT]
    columns = (map(kept[attribute].get, ids, repeat(attribute.default)) for attribute in _OF_A_STANDING)
    standings = dict(zip(ids, map(_standing, map(catalogue.by_id.get, ids), ids, *columns), strict=True))

    @cache
    def rule_of(rule_id: str) -> Rule:
        if rule_id not in scripts:
            return standings[rule_id].rule
        compiled = house.Compiled(*scripts[rule_id])
        imported = tuple(rule_of(other) for other in compiled.imports if other in standings)
        return house.compiler_of(catalogue).build(catalogue, standings[rule_id].rule, compiled, imported)

    scripted = {
        id: _with_script(standings[id], rule_of(id), kept[core.SUSPENDED].get(id), oversight)
        for id in scripts
        if id in standings
    }
    figures = {name: value for name, (value,) in kept[core.FIGURES].items()}
    return Law(core.rule, (standings | scripted).values(), figures, oversight, watch)


_OF_A_STANDING: tuple[Attribute[str, Any], ...] = (
    core.NUMBER, core.EDITION, core.PROPOSALS_BEHIND, core.MEMBERS, core.WORDING, core.BY_HAND, core.RANK, core.FACTS,
    core.DECLARED,
)  # fmt: skip


@lru_cache(maxsize=8192)
def _standing(built_in: Rule | None, rule_id: str, *cells: Any) -> Standing:
    """Without its script. An amendment leaves nearly every rule as it stood, so they are kept."""
    number, edition, proposals, members, wording, by_hand, rank, facts, declared = cells
    if not (built_in or wording):
        raise LookupError(f"This game uses the rule {rule_id}, which this installation does not have.")
    rule = built_in or house.in_words(rule_id, wording[0], declared)
    return Standing(rule, number, edition, proposals, members, wording, by_hand, rank=rank, facts=Facts(*facts or ()))


def _with_script(standing: Standing, rule: Rule, suspended: tuple[str, bool] | None, oversight: Oversight) -> Standing:
    if rule.broken and not (suspended or standing.by_hand):
        oversight.failed.setdefault(rule, Failure(rule.broken))
    reason, withdraws_kinds = (not standing.by_hand and (oversight.failed.get(rule) or suspended)) or (None, False)
    return replace(standing, rule=rule, suspended=reason, kinds_withdrawn=withdraws_kinds)
