"""A game's rulebook as one viewer could know it: now, on any date, and change by change.

The past is read from the journal's record of writes to the law, so no rule's code is run.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from itertools import groupby, takewhile
from math import inf
from operator import attrgetter
from typing import Any

import msgspec

from lawspeaker.engine import Admin, Catalogue, Malformed, Standing, View, codec, core
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.audience import includes
from lawspeaker.engine.facts import WORKING
from lawspeaker.engine.house import Compiled
from lawspeaker.engine.notation import words_of
from lawspeaker.engine.references import RULES
from lawspeaker.engine.standing import HOUSE
from lawspeaker.procedure import proposals
from lawspeaker.rulesets import Written, exports
from lawspeaker.rulesets.records import record
from lawspeaker.service import reports
from lawspeaker.service.past import Past
from lawspeaker.storage import law_writes
from lawspeaker.storage.models import StoredGame

Cell = tuple[str, str]  # an attribute of the law, and the rule or parameter that it is kept for


@dataclass(frozen=True)
class Version:
    """What one moment did to a rule. It is None where it was not in the viewer's rulebook."""

    time: float
    line: int  # the latest public one
    before: Written | None
    after: Written | None
    proposals: tuple[int, ...]
    told: str  # the line of history that best explains it

    @property
    def kind(self) -> str:
        return "repealed" if self.after is None else "amended" if self.before else "enacted"

    def plain(self) -> dict[str, Any]:
        rules = {when: rule and record(rule) for when, rule in (("before", self.before), ("after", self.after))}
        told = {"change": self.kind, "proposals": self.proposals, "told": self.told}
        return {"time": reports.moment(self.time), **told, **rules}


def written(view: View, standing: Standing) -> Written:
    text = view.law.text(standing.rule, standing)
    return Written(standing.given_title, text, standing.facts._replace(number=standing.cited_as))


def in_force(view: View) -> dict[str, Written]:
    """By id, with a game's own rules before the working rules that stand apart from them."""
    rules = {standing.rule.id: written(view, standing) for standing in view.rules}
    return dict(sorted(rules.items(), key=lambda item: stands_apart(item[1])))


def on(game: StoredGame, view: View, typed_date: str) -> dict[str, Written]:
    """The rules in force on a date or, given none, now."""
    return in_force(as_of(game, view.catalogue, view.viewer, moment_in(typed_date)) if typed_date else view)


def rule_named(game: StoredGame, view: View, typed: str) -> str:
    """The id of a rule, named as in a command or, if it was repealed, by its last number or title."""
    standing = {each.rule.id for each in view.rules}
    gone = {id: known for id, known in repealed(game, view.catalogue, view.viewer).items() if id not in standing}
    names = {words_of(name): id for id, known in gone.items() for name in (*known, f"rule {known[0]}", id)}
    return names.get(words_of(typed)) or RULES.read(view, typed)


def stands_apart(rule: Written) -> bool:
    return not rule.facts.imported and (rule.facts.number or "").startswith(WORKING)


def exported(name: str, rules: Mapping[str, Written], form: exports.Form) -> str:
    own = [rule for rule in rules.values() if not stands_apart(rule)]
    return exports.write(form, f"The rules of {name}", own, [rule for rule in rules.values() if stands_apart(rule)])


def moment_in(typed: str) -> float:
    """A date means the end of that day. Times are in UTC unless they say otherwise."""
    typed = typed.strip().upper()
    try:
        is_a_day = re.fullmatch(r"\d{4}-\d\d-\d\d", typed)
        moment = datetime.combine(date.fromisoformat(typed), time.max) if is_a_day else datetime.fromisoformat(typed)
    except ValueError:
        raise Malformed(f'"{typed[:40]}" is not a date. Write it like 2027-03-31 or 2027-03-31 18:00.') from None
    # Times are shown to the second, and the one shown for a change must include that change.
    return moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=999_999).timestamp()


def as_of(game: StoredGame, catalogue: Catalogue, viewer: str | None, moment: float) -> View:
    """A view that holds the rules of that moment, and nothing else."""
    writes = list(takewhile(lambda write: write.time <= moment, law_writes.stored(game.pk)))
    if not writes:
        raise Malformed("The game had not begun by then.")
    return _view(catalogue, _cells(writes), viewer)


def history(
    game: StoredGame, catalogue: Catalogue, viewer: str | None, rule_id: str, before_line: float = inf
) -> Iterator[Version]:
    """Newest first, each worked out when it is asked for. A rule that is repealed and enacted again has one history."""
    stored = [w for w in law_writes.stored(game.pk) if w.line < before_line and w.sequence <= game.head]
    writes = _bearing_on(rule_id, stored)
    values: dict[Cell, list[str]] = defaultdict(list)  # all that each has held, to be undone one by one
    for write in writes:
        values[write.attribute, write.key].append(write.value)
    concerns = {rule_id}

    def as_written() -> Written | None:
        view = _view(catalogue, {cell: held[-1] for cell, held in values.items() if held}, viewer)
        standing = next((standing for standing in view.rules if standing.rule.id == rule_id), None)
        if standing is None:
            return None
        shown = {parameter.id for parameter in standing.rule.all_parameters.values()}
        concerns.update(shown, (r.id for r in catalogue.rules if any(p.id in shown for p in r.amended_parameters)))
        return written(view, standing)

    after = as_written()
    while writes:
        last, touched = writes[-1], set()
        while writes and writes[-1].sequence == last.sequence:
            write = writes.pop()
            values[write.attribute, write.key].pop()
            touched.add(write.key)
        if not concerns.isdisjoint(touched) and (before := as_written()) != after:
            entry = Past(game, catalogue).entry(last.sequence)
            yield Version(last.time, last.line, before, after, *_behind(entry, rule_id, viewer))
            after = before


def repealed(game: StoredGame, catalogue: Catalogue, viewer: str | None) -> dict[str, tuple[str, str]]:
    """The last number and title of each rule that has left this viewer's rulebook, by id."""
    naming = [attribute.id for attribute in (core.NUMBER, core.MEMBERS, core.FACTS, core.WORDING)]
    cells: dict[Cell, str] = {}
    gone: dict[str, tuple[str, str]] = {}
    for _, together in groupby(law_writes.stored(game.pk), attrgetter("sequence")):
        writes = list(together)
        for id in [write.key for write in writes if write.attribute == core.NUMBER.id and not write.value]:
            number, members, facts, wording = (msgspec.json.decode(cells.get((name, id)) or "null") for name in naming)
            if number is not None and includes(members, viewer):
                title = wording[0] if wording else catalogue.by_id[id].title
                gone[id] = ((facts and facts[0]) or str(number), title)
        cells |= _cells(writes)
    return gone


def _bearing_on(rule_id: str, writes: Sequence[law_writes.Write]) -> list[law_writes.Write]:
    """Other rules in words alone, of which an old game has hundreds, do nothing to a rule's text."""
    needed = {rule_id}
    for write in writes:
        if write.attribute == core.SCRIPT.id and write.value:
            needed.update([write.key], Compiled(*msgspec.json.decode(write.value)).imports)
    return [w for w in writes if w.key in needed or w.attribute == core.FIGURES.id or not w.key.startswith(HOUSE)]


def _cells(writes: Sequence[law_writes.Write]) -> dict[Cell, str]:
    return {(write.attribute, write.key): write.value for write in writes}


def _view(catalogue: Catalogue, cells: Mapping[Cell, str], viewer: str | None) -> View:
    tables: dict[str, list[tuple[Any, Any]]] = defaultdict(list)
    for (attribute, key), value in cells.items():
        if value:
            tables[attribute].append((key, msgspec.json.decode(value)))
    return Admin(catalogue, Snapshot(b"", 0, 0, 0.0, tables)).view(viewer)


def _behind(entry: codec.StoredEntry, rule_id: str, viewer: str | None) -> tuple[tuple[int, ...], str]:
    """Several proposals may take effect in one entry. Each answers for the changes that follow it."""
    seen = [event for event in entry.events if includes(event.audience, viewer)]
    taking_effect, behind, told = [], [], []
    for event in seen:
        kind, fields = event.event[0], dict(event.event[1:])
        if kind == proposals.TakesEffect.declared.id:
            taking_effect.append(fields["proposal"])
        elif fields.get("rule") == rule_id and event.text:
            behind += taking_effect[-1:]
            told.append(event.text)
    if entry.cause == "founding":
        return (), "The game began with it."
    first = next((event.text for event in seen if event.text), "")
    if not taking_effect:
        return (), " ".join(dict.fromkeys([first, *told]))
    return tuple(dict.fromkeys(behind or taking_effect)), " ".join(told)
