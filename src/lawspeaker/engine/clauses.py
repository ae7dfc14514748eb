"""Clauses, the things they attach to, and the order in which they run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count, pairwise
from operator import attrgetter
from typing import (
    TYPE_CHECKING,
    Any,
    Concatenate,
    Literal,
    ParamSpec,
    Protocol,
    TypeVar,
    get_type_hints,
    runtime_checkable,
)

from lawspeaker.engine.events import names_a_player
from lawspeaker.engine.notation import Notation, notation_for
from lawspeaker.engine.wrapping import wrapped

if TYPE_CHECKING:
    from lawspeaker.engine.view import View

P = ParamSpec("P")
R = TypeVar("R", covariant=True)

Role = Literal[
    "bar", "refuse", "options", "adjust", "replace", "carry out", "after", "during", "whenever",
    "enact", "equip", "repeal", "migrate", "derive", "name", "redraw", "rank", "veil", "invariant",
]  # fmt: skip


class Stage(IntEnum):
    """The stages of working out a value, in order."""

    SET = 1
    ADD = 2
    SCALE = 3
    LIMIT = 4


@dataclass(eq=False)
class Clause:
    """A function of a rule, as it was declared."""

    rule: str
    name: str
    role: Role
    target: Any
    function: Callable[..., Any]
    stage: Stage = Stage.ADD
    before: Sequence[object] = ()
    after: Sequence[object] = ()
    overrides: Sequence[object] = ()
    unless: type | tuple[type, ...] | None = None
    handle: object = None  # what other rules name it by: the function, or the step that it opens
    # For a script's adjustment: given the query and all its adjustments, makes what is to run in their place.
    runs_them_all: Callable[[Query[..., Any], Sequence[Binding]], Callable[..., Any]] | None = None
    serial: int = field(default_factory=count().__next__)  # in order of declaration


@dataclass(eq=False, slots=True)
class Binding:
    """A clause as it runs under one law, with the rule in force that answers for it."""

    rule: str
    name: str
    run: Callable[..., Any]
    members: tuple[str, ...] | None = None  # the only players whom its rule binds and shows to
    clause: Clause | None = field(default=None, repr=False)


@runtime_checkable
class Query(Protocol[P, R]):
    """A question that one rule answers and others may adjust. Call it like its function."""

    id: str
    rule: str
    name: str

    @property
    def answer(self) -> Callable[Concatenate[View, P], R]:
        """Its own rule's, before any adjustment."""

    def __call__(self, game: View, /, *args: P.args, **kwargs: P.kwargs) -> R: ...


_ASK = """
    _view = {view}.readonly
    _value = _answer(_view, {about})
    for _clause in _view._state.law.adjusters.get(_id, ()):
        _value = _clause.run(_view, _value, {about})
    return _value"""


def query_of(rule: str, answer: Callable[Concatenate[View, P], R]) -> Query[P, R]:
    query_id = f"{rule}.{answer.__name__}"
    query: Query[P, R] = wrapped(answer, _ASK, _answer=answer, _id=query_id)
    vars(query).update(id=query_id, rule=rule, name=answer.__name__, answer=answer)
    return query


def notations_asked(query: Query[..., Any]) -> list[Notation[Any]]:
    """Those of its arguments, after the view."""
    hints = get_type_hints(query.answer, include_extras=True)
    return [notation_for(holds) for name, holds in hints.items() if name != "return"][1:]


def subject_of(query: Query[..., Any]) -> int | None:
    """The position of the argument that names the player whom it concerns."""
    return next((at for at, notation in enumerate(notations_asked(query)) if names_a_player(notation)), None)


class Step:
    """A named moment in a procedure. Rules act during it, and may put steps of their own in it."""

    def __init__(self, rule: str, name: str) -> None:
        self.id = f"{rule}.{name}"
        self.rule = rule
        self.name = name

    def __repr__(self) -> str:
        return f"<Step {self.id}>"


def in_order(clauses: Sequence[Clause]) -> list[Clause]:
    """Sort clauses that come in order of precedence: by stage, then by their claims.

    One rule's clauses keep the order of its file. Claims that go round in a circle cancel.
    """
    if not any(clause.before or clause.after for clause in clauses):
        return sorted(clauses, key=attrgetter("stage"))
    ordered: list[Clause] = []
    for stage in sorted({clause.stage for clause in clauses}):
        ordered += _by_claims([clause for clause in clauses if clause.stage == stage])
    return ordered


def _by_claims(clauses: list[Clause]) -> list[Clause]:
    claimed: dict[Clause, set[Clause]] = {clause: set() for clause in clauses}
    for clause in clauses:
        claimed[clause].update(_named(clause.after, clauses))
        for later in _named(clause.before, clauses):
            claimed[later].add(clause)
    if not any(claimed.values()):
        return clauses
    earlier = {clause: set(claims) for clause, claims in claimed.items()}
    for first, second in pairwise(clauses):
        if first.rule == second.rule:
            earlier[second].add(first)
    circular = [(c, claim) for c in clauses for claim in claimed[c] if c in _all_before(claim, earlier)]
    for clause, claim in circular:
        earlier[clause].discard(claim)

    ordered: dict[Clause, None] = {}

    def place(clause: Clause) -> None:
        if clause not in ordered:
            for other in clauses:
                if other in earlier[clause]:
                    place(other)
            ordered[clause] = None

    for clause in clauses:
        place(clause)
    return list(ordered)


def _named(handles: Iterable[object], clauses: list[Clause]) -> list[Clause]:
    return [clause for handle in handles for clause in clauses if clause.handle is handle]


def _all_before(clause: Clause, earlier: dict[Clause, set[Clause]]) -> set[Clause]:
    found: set[Clause] = set()
    frontier = [clause]
    while frontier:
        fresh = earlier[frontier.pop()] - found
        found |= fresh
        frontier += fresh
    return found
