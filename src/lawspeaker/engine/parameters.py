"""The figures that a proposal can change with no code: parameters, and catalogues of kinds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Generic, Self, TypeVar, Union, get_args, get_origin

import msgspec

from lawspeaker.engine.errors import Ambiguous, unknown
from lawspeaker.engine.notation import Notation, notation_for, singulars, unquoted, words_of
from lawspeaker.engine.values import Record, listed

if TYPE_CHECKING:
    from lawspeaker.engine.view import View

V = TypeVar("V")
T = TypeVar("T", bound="Kind")


class Parameter(Generic[V]):
    """A figure in a rule's text: `game[VOTE_HOURS]`."""

    def __init__(self, rule: str, name: str, default: V, holds: Any) -> None:
        self.id = f"{rule}.{name}"
        self.rule = rule
        self.name = name
        self.default = default
        self.holds = holds
        self.notation: Notation[V] = notation_for(holds)
        self.paced = False  # whether it is a time limit that follows a new game's pace

    def __repr__(self) -> str:
        return f"<Parameter {self.id}>"

    def value_in(self, view: View) -> V:
        return view._state.law.values.get(self.id, self.default)  # type: ignore[no-any-return]


class Kind(Record):
    """An entry in a catalogue, such as the Elf. Each of its whole numbers is a parameter."""

    id: str
    name: str

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    def figures(self) -> Iterator[tuple[str, int]]:
        """Its whole numbers by parameter name, like `elf_movement` and `elf_cost_gold`."""
        for field, value in msgspec.structs.asdict(self).items():
            if type(value) is int:
                yield self._figure_name(field), value
            elif type(value) is dict:
                for key, amount in value.items():
                    yield self._figure_name(field, key), amount

    def annotated_figures(self) -> dict[str, Any]:
        """The types of those figures whose fields declare their own bounds or notation."""
        return {
            self._figure_name(field.name): holds
            for field in msgspec.structs.fields(self)
            for holds in (field.type, *(get_args(field.type) if get_origin(field.type) is Union else ()))
            if get_origin(holds) is Annotated
        }

    def with_figures(self, figures: Mapping[str, int]) -> Self:
        changes: dict[str, Any] = {}
        for field, value in msgspec.structs.asdict(self).items():
            if type(value) is int:
                changes[field] = figures[self._figure_name(field)]
            elif type(value) is dict:
                changes[field] = {key: figures[self._figure_name(field, key)] for key in value}
        return self.but(**changes)

    def _figure_name(self, *path: str) -> str:
        return "_".join((self.id, *path)).replace("-", "_")


class Kinds(Notation[str], Generic[T]):
    """A catalogue that any rule may add to: `game[UNIT_KINDS]["elf"]`."""

    control = "choice"
    label_is_fixed = False

    def __init__(self, rule: str, name: str, entry: type[T]) -> None:
        self.id = f"{rule}.{name}"
        self.rule = rule
        self.name = name
        self.entry = entry

    def __repr__(self) -> str:
        return f"<Kinds {self.id}>"

    def value_in(self, view: View) -> Mapping[str, T]:
        law = view._state.law
        return law.common_kinds.get(self) or law.kinds(self, view.viewer if law.confined else None)

    def read(self, view: View, text: str) -> str:
        kinds = self.value_in(view)
        whole = words_of(text)
        typed = whole[1:] if whole[:1] in (("a",), ("an",)) and whole[1:] else whole
        for kind in kinds.values():
            if {whole, typed} & {words_of(kind.id), words_of(kind.name)}:
                return kind.id
        # "plantation" will do for "Cotton Plantation", if nothing else is one.
        partly = [kind.id for kind in kinds.values() if typed and set(typed) <= set(words_of(kind.name))]
        if len(partly) > 1:
            raise Ambiguous(f'"{unquoted(text)}" could be {listed(partly, "or")}.')
        if partly:
            return partly[0]
        for kind in kinds.values():
            if words_of(kind.name) in singulars(text):
                return kind.id
        raise unknown(self.name, unquoted(text), kinds)

    def label(self, view: View, value: str) -> str:
        kind = self.value_in(view).get(value)
        return kind.name if kind else value

    def options(self, view: View) -> Sequence[str]:
        return list(self.value_in(view))
