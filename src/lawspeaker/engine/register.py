"""The standing of each rule in one game, kept up so that an amendment costs only what it changes."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from lawspeaker.engine import core, house
from lawspeaker.engine.attributes import Attribute
from lawspeaker.engine.facts import Facts
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.standing import Standing
from lawspeaker.engine.state import Table

if TYPE_CHECKING:
    from lawspeaker.engine.catalogue import Catalogue

_OF_A_STANDING: tuple[Attribute[str, Any], ...] = (
    core.NUMBER, core.EDITION, core.PROPOSALS_BEHIND, core.MEMBERS, core.WORDING, core.BY_HAND, core.RANK, core.FACTS,
    core.DECLARED,
)  # fmt: skip


class Register:
    """The standings are without their scripts."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.standings: dict[str, Standing] = {}  # by number
        self.working: dict[str, Standing] = {}
        self.in_words: dict[str, Standing] = {}  # the rest, which have nothing to compile
        self.texts: dict[str, Rule] = {}  # of those
        self._catalogue = catalogue
        self._read: list[Table] = [{} for _ in _OF_A_STANDING]

    def catch_up(self, tables: dict[str, Table]) -> None:
        now = [tables.get(attribute.id, {}) for attribute in _OF_A_STANDING]
        differences = [old.items() ^ new.items() for old, new in zip(self._read, now, strict=True) if old != new]
        changed = {id for cells in differences for id, _ in cells}
        numbers = now[0]
        fresh = [
            self._standing(id, now) for id in sorted(filter(numbers.__contains__, changed), key=numbers.__getitem__)
        ]
        for id in changed:
            for book in (self.working, self.in_words, self.texts):
                book.pop(id, None)
            if self._read[0].get(id) != numbers.get(id):
                self.standings.pop(id, None)
        for standing in fresh:
            self._enter(standing)
        self._read = list(map(dict.copy, now))

    def _standing(self, id: str, tables: list[Table]) -> Standing:
        cells = [table.get(id, attribute.default) for table, attribute in zip(tables, _OF_A_STANDING, strict=True)]
        return _shared_standing(self._catalogue.by_id.get(id), id, *cells)

    def _enter(self, standing: Standing) -> None:
        id, last = standing.rule.id, next(reversed(self.standings.values()), standing)
        is_out_of_order = id not in self.standings and standing.number < last.number  # as when a repeal is undone
        self.standings[id] = standing
        if is_out_of_order:
            self.standings = dict(sorted(self.standings.items(), key=lambda item: item[1].number))
        if id in self._catalogue.by_id or standing.rule.stored or standing.by_hand:
            self.working[id] = standing
        else:
            self.in_words[id], self.texts[id] = standing, standing.rule


@lru_cache(maxsize=8192)
def _shared_standing(built_in: Rule | None, rule_id: str, *cells: Any) -> Standing:
    number, edition, proposals, members, wording, by_hand, rank, facts, declared = cells
    if not (built_in or wording):
        raise LookupError(f"This game uses the rule {rule_id}, which this installation does not have.")
    rule = built_in or house.in_words(rule_id, wording[0], declared)
    return Standing(rule, number, edition, proposals, members, wording, by_hand, rank=rank, facts=Facts(*facts or ()))
