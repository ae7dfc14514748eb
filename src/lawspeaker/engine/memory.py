"""The answers that a game remembers, and the cells that each rests on."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from lawspeaker.engine.values import ABSENT

TIMERS_TABLE = "engine/core.timers"
ROOM = 200_000  # for notes of what was read. Then all is forgotten, so that an old game holds no more than a new one.
AN_ANSWER = 10  # takes as much as so many notes


class Note(Struct, gc=False):
    """One answer as it was worked out on one occasion."""

    answers: dict[Any, Any] | None  # those that it is among, until it is forgotten
    about: Any
    supports: list["Note"]


class Book:
    """One function's answers. To look one up here is to make the answer that is being worked out rest on it."""

    __slots__ = ("_memory", "answers", "notes")

    def __init__(self, memory: "Memory") -> None:
        self._memory = memory
        self.answers: dict[Any, Any] = {}
        self.notes: dict[Any, Note] = {}

    def __getitem__(self, about: Any) -> Any:
        answer, memory = self.answers[about], self._memory
        self.notes[about].supports.append(memory.working_out)
        memory.room -= 1
        return answer


class Followers:
    """What must be kept up when one table is written: its index, and the answers that rest on it."""

    __slots__ = ("index", "of_all", "of_key", "of_value")

    def __init__(self) -> None:
        self.index: dict[Any, set[Any]] | None = None
        self.of_key: defaultdict[Any, list[Note]] = defaultdict(list)
        self.of_value: defaultdict[Any, list[Note]] = defaultdict(list)
        self.of_all: list[Note] = []

    def follow(self, key: Any, old: Any, new: Any) -> None:
        if key in self.of_key:
            _forget(self.of_key.pop(key))
        if self.of_all:
            _forget(self.of_all)
            self.of_all.clear()
        if (index := self.index) is None:
            return
        if old is not ABSENT:
            keys = index[old]
            keys.remove(key)
            if not keys:
                del index[old]
            if old in self.of_value:
                _forget(self.of_value.pop(old))
        if new is not ABSENT:
            if new in index:
                index[new].add(key)
            else:
                index[new] = {key}
            if new in self.of_value:
                _forget(self.of_value.pop(new))


class TimerFollowers(Followers):
    """A timer's key begins with the id of its event, and `of_value` holds what rests on all the timers of that id."""

    __slots__ = ()

    def follow(self, key: Any, old: Any, new: Any) -> None:
        if key[0] in self.of_value:
            _forget(self.of_value.pop(key[0]))
        Followers.follow(self, key, old, new)


class Memory:
    """All that one game remembers. `remembering` fills it."""

    def __init__(self) -> None:
        self.is_used = True
        self.followers: defaultdict[str, Followers] = defaultdict(Followers)  # by table
        self.followers[TIMERS_TABLE] = TimerFollowers()
        self.readers: dict[object, Any] = {}  # by viewer
        self.reach: dict[object, int] = {}  # that a view needs for each function's answers, if more than COMMON
        self.working_out = Note(None, None, [])
        self.of_the_command: list[Note] = []  # answers that rest on what it has written so far
        self.room = ROOM

    def end_the_command(self) -> None:
        _forget(self.of_the_command)
        self.of_the_command.clear()

    def clear(self) -> None:
        for followers in self.followers.values():
            followers.of_key.clear()
            followers.of_value.clear()
            followers.of_all.clear()
        for reader in self.readers.values():
            for book in reader.books.values():
                book.answers.clear()  # views hold these too
        self.of_the_command.clear()
        self.readers.clear()
        self.reach.clear()
        self.room = ROOM


def _forget(notes: Iterable[Note]) -> None:
    for note in notes:
        if note.answers is not None:
            note.answers.pop(note.about, None)
            note.answers = None
            if note.supports:
                _forget(note.supports)
                note.supports.clear()
