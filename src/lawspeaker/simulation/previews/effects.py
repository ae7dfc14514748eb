"""What a proposal changed, in words, read from a copy of the game before and after it."""

from collections.abc import Iterable, Iterator
from typing import Any

from lawspeaker.engine import Attribute, Pieces, Refusal, Rule, View, listed, report
from lawspeaker.engine.attributes import PLAYERS, Cell
from lawspeaker.engine.changes import Enact, Repeal
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.references import declarations
from lawspeaker.engine.standing import GOVERNING, HOUSE
from lawspeaker.procedure import changes, proposals, words
from lawspeaker.procedure.changes import AddText, Change, Reword
from lawspeaker.procedure.proposals import Proposal

MOST_LINES = 30


def shortened(lines: Iterable[str]) -> list[str]:
    lines = list(lines)
    more = len(lines) - MOST_LINES
    return lines if more <= 1 else [*lines[:MOST_LINES], f"And {more} more."]


def is_only_words(view: View, proposal: Proposal) -> bool:
    """Whether the Admin would do just what it does now."""

    def is_words(rule_id: str) -> bool:
        standing = view.law.rules.get(rule_id)
        if standing is None:
            absent = view.catalogue.by_id.get(rule_id)  # a rule that the players wrote may have been repealed
            return not (absent and any(part.clauses or part.entries or part.settings for part in absent.parts))
        return not standing.is_enforced or (rule_id.startswith(HOUSE) and not standing.rule.source)

    def leaves_it_so(change: Change) -> bool:
        if isinstance(change, Reword):
            return change.enforcement == "wording only" or (not change.source and is_words(change.rule))
        if isinstance(change, Enact | Repeal):
            return all(map(is_words, change.rules))
        return isinstance(change, AddText | words.Declaration)

    return all(map(leaves_it_so, proposals.changes_in(view, proposal)))


def new_rules(before: View, after: View) -> list[Rule]:
    """Those that the Admin runs now and did not before, a rule with a new script among them."""
    had = {standing.rule.id: standing.rule.source for standing in before.rules}
    return [s.rule for s in after.rules if s.is_enforced and (s.rule.id not in had or had[s.rule.id] != s.rule.source)]


def in_the_rules(before: View, after: View) -> Iterator[str]:
    old, new = ({standing.rule.id: standing for standing in view.rules} for view in (before, after))
    yield from (f'"{standing.title}" is repealed.' for id, standing in old.items() if id not in new)
    for id, standing in new.items():
        was = old.get(id)
        if was is None:
            yield f'"{standing.title}" is enacted{"" if standing.is_enforced else ", in words alone"}.'
            continue
        if standing.by_hand and not was.by_hand:
            yield f'"{standing.title}" is left to the players to enforce.'
        elif standing.rule.source != was.rule.source:
            yield f'"{standing.title}" has a new script.'
        elif standing.wording != was.wording:
            yield f'"{standing.title}" is reworded.'
        figures = before.law.parameters(was.rule, was)
        for name, value in after.law.parameters(standing.rule, standing).items():
            if figures.get(name, value) != value:
                spell = standing.rule.all_parameters[name].notation.spell
                yield f'In "{standing.title}", {_spaced(name)} goes from {spell(figures[name])} to {spell(value)}.'


def among_the_rules(view: View, rule: Rule) -> Iterator[str]:
    """What a rule that is now in force needs, replaces and shuts out."""
    law = view.law

    def titles(ids: Iterable[str]) -> str:
        holders = (law.holders[id] for id in ids if id in law.holders)
        return listed(dict.fromkeys(f'"{s.title}"' for s in holders if s.number and s.rule.id != rule.id))

    roles = [part.id for part in law.parts.values() if part.fills and part.fills in rule.needs]
    overridden = {id(handle) for part in rule.parts for clause in part.clauses for handle in clause.overrides}
    replaced = [c.rule for part in law.parts.values() for c in part.clauses if id(c.handle) in overridden]
    steered = [c.target for part in rule.parts for c in part.clauses if c.role == "replace"]
    rivals = [*rule.conflicts, *(other for other in view.catalogue.rules if rule in other.conflicts)]
    relations = {
        "needs": titles([*(need.id for need in rule.needs if isinstance(need, Rule)), *roles]),
        "replaces part of": titles([*replaced, *(e.declared.rule for e in steered if hasattr(e, "declared"))]),
        "cannot be in force with": listed(dict.fromkeys(f'"{rival.title}"' for rival in rivals)),
    }
    yield from (f'"{rule.title}" {relation} {others}.' for relation, others in relations.items() if others)


def obstacle(view: View, proposed: list[Change]) -> str | None:
    try:
        return changes.check(view, proposed)
    except Refusal as refusal:
        return refusal.reason


def on_the_board(before: View, after: View) -> Iterator[str]:
    """The players, pieces and values of the game itself, as the viewer sees them."""
    declared = {stored.id: stored for view in (before, after) for stored in declarations(view)}
    for stored in (PLAYERS, *declared.values()):
        if stored is not PLAYERS and stored.rule.startswith(GOVERNING):
            continue
        if isinstance(stored, Pieces):
            yield from _pieces(before, after, stored)
        elif isinstance(stored, Cell) and not (isinstance(stored, Attribute) and isinstance(stored.keys, Pieces)):
            yield from _values(before, after, stored)


def _pieces(before: View, after: View, kind: Pieces[Any]) -> Iterator[str]:
    old, new = before.all(kind), after.all(kind)
    kept = set(old) & set(new)
    for view, pieces, verb in ((before, old, "Gone"), (after, new, "New")):
        if names := [kind.label(view, piece) for piece in pieces if piece not in kept]:
            yield f"{verb}: {listed(names if len(names) < 9 else [*names[:6], f'{len(names) - 6} more'])}."
    for piece in (piece for piece in new if piece in kept):
        known = {cell.id: cell for cell in report.visible_attributes(before, kind, piece)}
        cells = report.visible_attributes(after, kind, piece)
        if told := [said for cell in cells if (said := _cell(before, after, cell, piece, cell.id in known))]:
            yield f"{kind.label(before, piece)}: {'; '.join(told)}."


def _values(before: View, after: View, cell: Any) -> Iterator[str]:
    if cell.id not in after.law.stored or proposals.PROPOSALS in cell.pieces:
        return
    is_old, is_keyed = cell.id in before.law.stored, isinstance(cell, Attribute)
    keys = dict.fromkeys(key for view in (before, after) for key, _ in view.items(cell)) if is_keyed else [None]
    for key in keys:
        if after.sees(cell, key) and (said := _cell(before, after, cell, key, is_old)):
            yield f"{cell.keys.label(after, key)}: {said}." if is_keyed else f"{said[0].upper()}{said[1:]}."


def _cell(before: View, after: View, cell: Any, key: Any, is_old: bool) -> str | None:
    old, new = before[cell, key], after[cell, key]
    if old == new:
        return None
    start = f"goes from {cell.notation.label(before, old)} to" if is_old else "starts at"
    return f"{_spaced(cell.name)} {start} {cell.notation.label(after, new)}"


def _spaced(name: str) -> str:
    return short_id(name).replace("_", " ")
