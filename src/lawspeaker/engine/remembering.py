"""Keeping the answers that rules and bots ask for again and again.

An answer is worked out through a view that notes each cell that it reads, and is forgotten when one of them is written.
That view has no secrets to give, so the answer will do for everyone. If the function reaches for one, it is stopped and
asked again through a view of the player's own, who then has answers of their own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NoReturn, TypeVar

from lawspeaker.engine.attributes import PLAYERS, Attribute, Pieces, Player, Stored
from lawspeaker.engine.errors import Illegal
from lawspeaker.engine.events import Action, Event, pack
from lawspeaker.engine.memory import AN_ANSWER, TIMERS_TABLE, Book, Followers, Note
from lawspeaker.engine.state import Table
from lawspeaker.engine.view import COMMON, View
from lawspeaker.engine.wrapping import wrapped

E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K")
V = TypeVar("V")

_RECALL = """
    try:
        return {view}._answers[_function][({about})]
    except KeyError:
        pass
    return _ask({view}, _function, ({about}), [{about}])"""
_ANYONE = object()


def remembered(function: F) -> F:
    """Keep the answers of a query, or of a plain function of a view, until something that they rest on changes.

    Its parameters are plain positional ones. Their values are kept, so none may be of a size that a player chooses.
    Its answers must never be changed. One that rests on the time, a script or the Admin's sight of a secret is
    not kept.
    """
    recall: F = wrapped(function, _RECALL, _function=function, _ask=_ask)
    return recall


class _OutOfReach(BaseException):
    """No `Exception`, so that no rule takes it for a failure."""


def _ask(view: View, function: Callable[..., Any], about: Any, arguments: list[Any]) -> Any:
    memory, is_nested = view._state.memory, isinstance(view, _Reader)
    if memory.room < 0 and not is_nested:
        memory.clear()
    while (reach := memory.reach.get(function, COMMON)) <= view._reach:
        viewer = _ANYONE if reach == COMMON else view.viewer
        reader = memory.readers.get(viewer) or _reader(view, viewer)
        book = reader.books[function]
        answers = book.answers
        recalled = view._answers[function] = book if is_nested else answers
        if about in answers:
            return recalled[about]
        outer = memory.working_out
        memory.working_out = book.notes[about] = Note(answers, about, [outer] if is_nested else [])
        memory.room -= AN_ANSWER
        try:
            answer = answers[about] = function(reader, *arguments)
        except _OutOfReach:
            memory.reach[function] = reach + 1
        else:
            return answer
        finally:
            memory.working_out = outer
    view._keep_nothing()
    return function(view, *arguments)


class _Reader(View):
    """A viewer's view that notes what the answer being worked out rests on."""

    def __init__(self, view: View, viewer: Any, admin: View | None) -> None:
        super().__init__(view.catalogue, view._state, viewer, admin)
        self._memory = view._state.memory
        self._followers = self._memory.followers
        self.books: defaultdict[object, Book] = defaultdict(partial(Book, self._memory))

    def __getitem__(self, reference: Any) -> Any:
        if type(reference) is not tuple:
            return reference.value_in(self)
        attribute, key = reference
        self._followers[attribute.id].of_key[key].append(self._memory.working_out)
        self._memory.room -= 1
        table = self._open.get(attribute.id)
        return View.__getitem__(self, reference) if table is None else table.get(key, attribute.default)

    @property
    def players(self) -> list[Player]:
        self._following(PLAYERS).of_all.append(self._memory.working_out)
        return super().players

    def all(self, pieces: Pieces[K]) -> list[K]:
        self._following(pieces).of_all.append(self._memory.working_out)
        return super().all(pieces)

    def exists(self, pieces: Pieces[K], piece: K) -> bool:
        self._following(pieces).of_key[piece].append(self._memory.working_out)
        return super().exists(pieces, piece)

    def items(self, attribute: Attribute[K, V]) -> list[tuple[K, V]]:
        self._following(attribute).of_all.append(self._memory.working_out)
        return super().items(attribute)

    def where(self, attribute: Attribute[K, V], value: V) -> list[K]:
        self._following(attribute).of_value[value].append(self._memory.working_out)
        return View.where(self, attribute, value)

    def each(self, attribute: Attribute[K, V], keys: Iterable[K]) -> list[V]:
        keys, of_key, note = list(keys), self._following(attribute).of_key, self._memory.working_out
        for key in keys:
            of_key[key].append(note)
        self._memory.room -= len(keys)
        return View.each(self, attribute, keys)

    def changed(self, stored: Stored) -> dict[Any, Any]:
        self._following(stored).of_all.append(self._memory.working_out)
        return super().changed(stored)

    def timers(self, kind: type[E]) -> list[tuple[E, float | None]]:
        followers, note = self._followers[TIMERS_TABLE], self._memory.working_out
        if kind is Event:
            followers.of_all.append(note)
        else:
            for id in self.law.ids_of(kind):
                followers.of_value[id].append(note)
                self._memory.room -= 1
        return super().timers(kind)

    def is_scheduled(self, event: Event) -> bool:
        self._followers[TIMERS_TABLE].of_key[pack(event)].append(self._memory.working_out)
        self._memory.room -= 1
        return super().is_scheduled(event)

    def bar(self, kind: type[Action], actor: Player) -> Illegal | None:
        self.exists(PLAYERS, actor)
        return super().bar(kind, actor)

    def sees(self, stored: Stored, key: Any) -> bool:
        self._following(stored)
        return View.sees(self, stored, key)

    @property
    def now(self) -> NoReturn:
        raise _OutOfReach

    def _written(self) -> Mapping[str, Table]:
        self._memory.of_the_command.append(self._memory.working_out)
        return self._state.written()

    def _twin(self) -> NoReturn:
        raise _OutOfReach

    def _keep_nothing(self) -> NoReturn:
        raise _OutOfReach

    def _following(self, stored: Stored) -> Followers:
        if self._reach == COMMON and stored.id not in self._open and stored.id in self._state.tables:
            raise _OutOfReach
        return self._followers[stored.id]


class _CommonReader(_Reader):
    """What all views have in common."""

    @property
    def viewer(self) -> str | None:
        raise _OutOfReach

    @viewer.setter
    def viewer(self, viewer: str | None) -> None:
        pass


def _reader(view: View, viewer: object) -> _Reader:
    readers: dict[object, _Reader] = view._state.memory.readers
    if not readers:
        readers[_ANYONE] = _CommonReader(view, None, None)
        readers[_ANYONE]._reach = COMMON
    if viewer not in readers:
        readers[viewer] = _Reader(view, viewer, readers[_ANYONE])
    return readers[viewer]
