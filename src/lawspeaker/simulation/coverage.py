"""Which rules had an effect on a game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, compress
from typing import Any

from lawspeaker.engine import Game, Kinds, Rule, core
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.audience import ADMIN
from lawspeaker.engine.clauses import Binding
from lawspeaker.engine.journal import Entry
from lawspeaker.engine.law import Law
from lawspeaker.engine.notation import certain
from lawspeaker.engine.state import TABLE_OF

# These clauses name, offer, order or invent things. None of them changes the course of play by itself.
_PASSIVE = ("options", "name", "rank", "redraw", "migrate", "derive", "invariant")


def can_fire(rule: Rule) -> bool:
    if rule.amended_parameters:
        return False  # the figures that it sets apply all the time
    return any(part.entries or any(clause.role not in _PASSIVE for clause in part.clauses) for part in rule.parts)


class Coverage:
    """A rule has fired once it has refused, adjusted, replaced or written anything, or made anything
    happen, or once an entry that it put in a catalogue has been stored in the game."""

    def __init__(self) -> None:
        self.fired: set[str] = set()
        self.enacted: set[str] = set()  # in play, as are the repeals
        self.repealed: set[str] = set()
        self._watching = True
        self._law: Law | None = None
        self._makers: dict[tuple[str, str], str] = {}

    @contextmanager
    def looking_away(self) -> Iterator[None]:
        """What a check asks of the rules is no part of the game."""
        self._watching = False
        try:
            yield
        finally:
            self._watching = True

    def watch(self, binding: Binding) -> Callable[..., Any]:
        """The observer for `Admin.found`. Its wrapper takes itself off as soon as the rule has fired."""
        run, fired, rule = binding.run, self.fired, binding.rule
        if rule in fired or binding.clause is None or binding.clause.role in _PASSIVE:
            return run
        role = binding.clause.role

        def note() -> None:
            if self._watching:
                fired.add(rule)
                binding.run = run

        def adjusting(view: Any, value: Any, /, *arguments: Any, **named: Any) -> Any:
            result = run(view, value, *arguments, **named)
            if result != value or rule in fired:
                note()
            return result

        def refusing(view: Any, about: Any) -> Any:
            result = run(view, about)
            if result is not None or rule in fired:
                note()
            return result

        def acting(game: Any, /, *arguments: Any) -> Any:
            before = _traces(game)
            result = run(game, *arguments)
            if (role == "replace" and result is not None) or rule in fired or _traces(game) != before:
                note()
            return result

        return adjusting if role == "adjust" else refusing if role in ("bar", "refuse") else acting

    def read(self, law: Law, entries: Sequence[Entry]) -> None:
        """Note the rules that came and went in these journal entries, and the catalogue entries that they stored."""
        if law is not self._law:
            self._law, self._makers = law, dict(_makers(law))
        self._makers = {stored: rule for stored, rule in self._makers.items() if rule not in self.fired}
        changes = list(chain.from_iterable([entry.changes for entry in entries]))
        tables, watched = list(map(TABLE_OF, changes)), {table for table, _ in self._makers}
        stored = {(table, new) for table, _, _, new in compress(changes, map(watched.__contains__, tables))}
        self.fired.update(self._makers[each] for each in stored.intersection(self._makers))
        if core.NUMBER.id in tables:
            events = [h.event for entry in entries if entry.cause != "founding" for h in entry.happenings]
            self.enacted.update(event.rule for event in events if type(event) is core.Enacted)
            self.repealed.update(event.rule for event in events if type(event) is core.Repealed)


def _makers(law: Law) -> Iterator[tuple[tuple[str, str], str]]:
    """Each table that holds catalogue entries, with each entry that it could hold and the rule behind that."""
    listed = {(kinds, kind.id): law.holders[p.id].rule.id for p in law.parts.values() for kinds, kind in p.entries}
    for stored in law.stored.values():
        notation = certain(stored.notation) if isinstance(stored, Cell) else None
        if isinstance(kinds := getattr(notation, "kinds", notation), Kinds):  # some notations wrap a catalogue
            deriving = law.clauses("derive", kinds)
            for kind in law.kinds(kinds, ADMIN):
                if (kinds, kind) in listed or deriving:
                    yield (stored.id, kind), listed.get((kinds, kind)) or deriving[0].rule


def _traces(view: object) -> tuple[int, ...]:
    """How much has been written and has happened in this command so far."""
    return (len(view._state.changes), len(view._happenings)) if isinstance(view, Game) else ()
