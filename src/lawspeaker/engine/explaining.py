"""Why an event happened: what set it off, and the dice and modifiers behind it, as far as one viewer may know.

Nothing of this is kept while a game is played. The command is run again on a copy, and watched. A clause's
workings are shown only if all that it read, wrote and caused is open to the viewer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lawspeaker.engine import core
from lawspeaker.engine.admin import Admin, Snapshot
from lawspeaker.engine.attributes import Pieces
from lawspeaker.engine.audience import ADMIN, includes
from lawspeaker.engine.audit import replay
from lawspeaker.engine.catalogue import Catalogue
from lawspeaker.engine.clauses import Binding, Query, notations_asked
from lawspeaker.engine.compiling import Observer
from lawspeaker.engine.events import Event, Packed, unpack
from lawspeaker.engine.journal import Entry, Happening
from lawspeaker.engine.notation import certain

_ACTING = ("replace", "carry out", "after", "during", "whenever", "enact", "equip", "repeal")


class Roll(NamedTuple):
    faces: int
    results: tuple[int, ...]


class Modifier(NamedTuple):
    what: str
    before: Any
    after: Any
    rule: str
    clause: str


@dataclass
class _Run:
    """One call of a clause."""

    is_open: bool
    rolls: list[Roll] = field(default_factory=list)  # those made since its last event or, if none, before that
    modifiers: list[Modifier] = field(default_factory=list)
    has_acted: bool = False

    def begin_anew(self) -> None:
        if self.has_acted:
            self.rolls, self.modifiers, self.has_acted = [], [], False


@dataclass
class Cause:
    """An event, and the workings of the clause that made it happen."""

    parent: Cause | None
    is_seen: bool
    _run: _Run
    _rolls: list[Roll]
    _modifiers: list[Modifier]
    happening: Happening | None = None

    @property
    def rolls(self) -> list[Roll]:
        return self._rolls if self._run.is_open else []

    @property
    def modifiers(self) -> list[Modifier]:
        return list(dict.fromkeys(self._modifiers)) if self._run.is_open else []


def causes(
    catalogue: Catalogue, before: Snapshot, entry: Entry, commands: Sequence[Packed], viewer: str | None
) -> list[Cause | None]:
    """One for each event of an entry. It raises `Discrepancy` if today's rules would not have made that entry."""
    watcher = _Watcher(catalogue, before, viewer)
    made = replay(watcher.admin, entry, commands)
    return [watcher.causes.get(id(happening)) for happening in made.happenings]


class _Watcher:
    def __init__(self, catalogue: Catalogue, before: Snapshot, viewer: str | None) -> None:
        self.causes: dict[int, Cause] = {}
        self._runs = [_Run(is_open=False)]
        self._cause: Cause | None = None
        self._writes = self._draws = 0
        self._is_looking = False
        self.admin = Admin(catalogue, before, observer=Observer(self._observe, sees_every_call=True))
        self._game = game = self.admin.game
        self._view = game.readonly if viewer is ADMIN else game.view(viewer)
        self._happen = game.happen
        game.happen = self._traced  # type: ignore[method-assign]
        if viewer is not ADMIN:
            game._open = game.readonly._open = _Tables(self, game._open)  # type: ignore[assignment]

    def _observe(self, binding: Binding) -> Callable[..., Any]:
        run, clause = binding.run, binding.clause
        assert clause is not None

        def acting(*arguments: Any) -> Any:
            self._take_stock()
            about = [event for event in arguments if isinstance(event, Event)]
            self._runs.append(_Run(self._may_follow(binding) and all(map(self._sees, about))))
            try:
                return run(*arguments)
            finally:
                self._take_stock()
                self._runs.pop()

        def adjusting(view: Any, value: Any, *about: Any, **named: Any) -> Any:
            adjusted = run(view, value, *about, **named)
            if not self._is_looking and adjusted != value:
                self._take_stock()
                current = self._runs[-1]
                current.is_open &= self._may_follow(binding)
                if isinstance(adjusted, int | float) and isinstance(value, int | float):
                    current.begin_anew()
                    what = self._worded(clause.target, about)
                    current.modifiers.append(Modifier(what, value, adjusted, binding.rule, binding.name))
            return adjusted

        return acting if clause.role in _ACTING else adjusting if clause.role == "adjust" else run

    def _traced(self, event: Event) -> Event | None:
        self._take_stock()
        current, first = self._runs[-1], len(self._game._happenings)
        cause = self._cause = Cause(self._cause, self._sees(event), current, current.rolls, current.modifiers)
        current.is_open &= cause.is_seen
        current.has_acted = True
        self._runs.append(_Run(is_open=False))  # the engine's own reading, to word the event
        try:
            happened = self._happen(event)
        finally:
            self._take_stock()
            self._runs.pop()
            self._cause = cause.parent
        cause.happening = next((each for each in self._game._happenings[first:] if each.event is happened), None)
        if cause.happening:
            cause.is_seen = includes(cause.happening.audience, self._view.viewer)
            self.causes[id(cause.happening)] = cause
        return happened

    def _take_stock(self) -> None:
        """Put the dice and writes since the last look down to the clause that is running."""
        current, draws, writes = self._runs[-1], self._game._dice.draws, self._game._state.changes
        for _, faces, results in draws[self._draws :]:
            current.begin_anew()
            current.rolls.append(Roll(faces, results))
        for name, key, *_ in writes[self._writes :]:
            self.consult(name, key)
        self._draws, self._writes = len(draws), len(writes)

    def consult(self, name: str, key: Any) -> None:
        current, law = self._runs[-1], self._game.law
        if self._is_looking or not current.is_open or self._view.viewer is ADMIN:
            return
        if name == core.TIMERS.id and key is not _ANY:
            event = unpack(key, law.events)
            current.is_open = event is not None and self._sees(event)
        elif name not in (core.LAST_ID.id, *(cell.id for cell in core.LAW)):
            with self._looking():
                current.is_open = key is not _ANY and name in law.stored and self._view.sees(law.stored[name], key)

    def _sees(self, event: Event) -> bool:
        with self._looking():
            return self._view._would_see(event)

    def _may_follow(self, binding: Binding) -> bool:
        """A script reads through a lens of its own, so it is followed only if it has no secret to read."""
        standing = self._game.law.rules.get(binding.rule)
        if standing is None or self._view.viewer is ADMIN:
            return True
        rule = standing.rule
        has_secrets = rule.source and (rule.reads or not all(stored.public for stored in rule.stored.values()))
        return standing.shows_to(self._view.viewer) and not has_secrets

    def _worded(self, query: Query[..., Any], about: Sequence[Any]) -> str:
        notations = map(certain, notations_asked(query))
        with self._looking():
            pieces = [
                notation.label(self._view, value)
                for notation, value in zip(notations, about, strict=False)
                if isinstance(notation, Pieces) and value is not None
            ]
        return query.name.replace("_", " ") + "".join(f" for {piece}" for piece in pieces[:1])

    @contextmanager
    def _looking(self) -> Iterator[None]:
        was, self._is_looking = self._is_looking, True
        try:
            yield
        finally:
            self._is_looking = was


_ANY = object()  # stands for every key of a table


class _Tables:
    """Stands in for the Admin's tables, and reports each look at one that is not public."""

    def __init__(self, watcher: _Watcher, tables: dict[str, Any]) -> None:
        self._watcher, self._tables = watcher, tables
        self._public = watcher.admin.game._state.public_tables

    def __getitem__(self, name: str) -> Any:
        return self._tables[name]

    def __contains__(self, name: str) -> bool:
        if name in self._tables and name not in self._public:
            self._watcher.consult(name, _ANY)
        return name in self._tables

    def get(self, name: str) -> Any:
        table = self._tables.get(name)
        return table if table is None or name in self._public else _Table(self._watcher, name, table)


class _Table(NamedTuple):
    watcher: _Watcher
    name: str
    cells: dict[Any, Any]

    def get(self, key: Any, default: Any = None) -> Any:
        self.watcher.consult(self.name, key)
        return self.cells.get(key, default)
