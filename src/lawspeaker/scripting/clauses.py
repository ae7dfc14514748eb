"""A script's functions as the engine calls them: what each kind may see, and what it may give back.

A function that has failed, or whose script is suspended, gives the answer that changes nothing.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from lawspeaker.engine import CANCEL, NOBODY, Action, Event, Figures, Game, Illegal, Refusal, Standing, View, core
from lawspeaker.engine.audience import Crowd
from lawspeaker.engine.clauses import Clause, Query
from lawspeaker.engine.errors import Fault
from lawspeaker.engine.notation import LONGEST_NAME
from lawspeaker.engine.oversight import Oversight
from lawspeaker.engine.values import ABSENT
from lawspeaker.scripting.conforming import conform, hints_of, plain
from lawspeaker.scripting.lens import Lens, ScriptGame
from lawspeaker.scripting.limits import Breach, at_most
from lawspeaker.scripting.running import Script
from lawspeaker.scripting.wire import Function, a_type

Run = Callable[..., Any]


class Handle:
    """What other rules name a script's function by. Called, it is a clause that writes."""

    def __init__(self, script: Script, function: Function) -> None:
        self.script = script
        self.function = function
        self.__name__ = function.name

    def __call__(self, game: Game, *arguments: Any) -> None:
        self.write(game, arguments, lambda result, lens: conform(result, None, "What this kind of clause returns"))

    def write(self, game: Game, arguments: tuple[Any, ...], check: Callable[[Any, ScriptGame], Any]) -> Any:
        script, oversight = self.script, game._state.oversight
        hidden = any(isinstance(event, Event) and not script.clearance.shows(game, event) for event in arguments)
        if hidden or game[core.OUTCOME] or not script.is_running_in(oversight):
            return None
        lens = ScriptGame(game, script.clearance, script.rule)
        result = script.call(self.function, oversight, (lens, *arguments), lambda r: check(r, lens), may_refuse=True)
        return None if result is ABSENT else result

    def read(self, view: View, arguments: tuple[Any, ...], check: Run, neutral: Any, **how: bool) -> Any:
        return self.ask(view._state.oversight, (Lens(view, self.script.clearance), *arguments), check, neutral, **how)

    def ask(self, oversight: Oversight, arguments: tuple[Any, ...], check: Run, neutral: Any, **how: bool) -> Any:
        if not self.script.is_running_in(oversight):
            return neutral
        result = self.script.call(self.function, oversight, arguments, check, **how)
        return neutral if result is ABSENT else result


def guard(script: Script, clause: Clause) -> None:
    if isinstance(clause.function, Handle) and clause.role in _GUARDS:
        clause.function = _GUARDS[clause.role](clause.function, clause)


def is_replaceable(kind: type[Event]) -> bool:
    return kind.declared.rule != core.rule.id or kind is core.Left


def _replace(handle: Handle, clause: Clause) -> Run:
    def run(game: Game, event: Event) -> Any:
        def check(instead: Any, lens: ScriptGame) -> Any:
            if instead is None or instead is CANCEL:
                return instead
            conform(instead, Event, "What happens instead")
            own = handle.script.clearance.own
            is_own_command = type(event) in own and type(instead) in own and isinstance(event, Action)
            if not (is_own_command and getattr(instead, "actor", None) == getattr(event, "actor", None)):
                lens.may_cause(instead)
            return instead

        return handle.write(game, (event,), check) if is_replaceable(type(event)) else None

    return run


def _reason(handle: Handle, clause: Clause) -> Run:
    def run(view: View, subject: Any) -> Any:
        try:
            check = lambda reason: conform(reason or None, str | None, "A reason")  # noqa: E731
            return handle.read(view, (subject,), check, None, may_refuse=True)
        except Fault:
            raise
        except Refusal as refusal:
            return refusal.reason

    return run


def _options(handle: Handle, clause: Clause) -> Run:
    action, field = clause.target
    holds: Any = hints_of(action)[field]

    def run(view: View, *chosen: Any) -> Any:
        return handle.read(view, chosen, lambda values: conform(values, Sequence[holds], "The options", view), ())

    return run


def _adjust(handle: Handle, clause: Clause) -> Run:
    query: Query[..., Any] = clause.target
    hints, signature = hints_of(query.answer), inspect.signature(query.answer)

    def run(view: View, value: Any, *arguments: Any, **named: Any) -> Any:
        bound = signature.bind(view, *arguments, **named)
        bound.apply_defaults()
        arguments = tuple(bound.arguments.values())[1:]

        def check(result: Any) -> Any:
            unchanged = type(result) is type(value) and result == value
            return value if unchanged else conform(result, hints.get("return", Any), f"The {query.name}", view)

        return handle.read(view, (value, *arguments), check, value)

    return run


def _derive(handle: Handle, clause: Clause) -> Run:
    entry: Any = clause.target.entry

    def check(derived: Any) -> Any:
        at_most(10, len(conform(derived, Sequence[entry], "What is derived")), "kinds derived from one")
        return list(derived)

    def run(figures: Figures, kind: Any) -> Any:
        return handle.ask(figures.oversight, (figures, kind), check, ())

    return run


def _name(handle: Handle, clause: Clause) -> Run:
    def check(name: Any) -> Any:
        at_most(LONGEST_NAME, len(conform(name, str, "A name")), "characters in a name")
        return " ".join(name.split())

    return lambda view, piece: handle.read(view, (piece,), check, f"{clause.target.name} {piece}")


def _rank(handle: Handle, clause: Clause) -> Run:
    def check(rank: Any) -> Any:
        rank = plain(rank, "A rank")
        parts = conform(rank if type(rank) is tuple else (rank,), tuple[float | bool, ...], "A rank")
        return tuple(parts)

    def run(standing: Standing, oversight: Oversight) -> Any:
        return handle.ask(oversight, (standing,), check, ())

    return run


_GUARDS: dict[str, Callable[[Handle, Clause], Run]] = {
    "replace": _replace, "bar": _reason, "refuse": _reason, "options": _options, "adjust": _adjust,
    "derive": _derive, "name": _name, "rank": _rank,
}  # fmt: skip


def audience(script: Script, function: Function) -> Run:
    handle = Handle(script, function)

    def check(viewers: Any) -> Any:
        return viewers if isinstance(viewers, Crowd) else conform(viewers, Sequence[str], "An audience")

    return lambda view, about: handle.read(view, (about,), check, NOBODY)


def answer(script: Script, function: Function) -> Run:
    """The function behind a query. Only scripts ask a script's queries, and they cannot do without the answer."""
    handle = Handle(script, function)
    if len(function.hints) < 2:
        raise Breach("A query is a function of the game, declared with @rule.query above it")
    hints = {name: a_type(holds) for name, holds in function.hints.items()}
    names = [name for name in hints if name != "return"]
    signature = inspect.Signature([inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names])

    def run(view: View, *arguments: Any, **named: Any) -> Any:
        given = signature.bind(view, *arguments, **named).args[1:]
        result = handle.read(view, given, lambda value: conform(value, hints["return"], f"The {function.name}"), ABSENT)
        if result is not ABSENT:
            return result
        reason = f"It needs {script.rule.short_id}, which is suspended"
        raise Breach(reason) if view._state.oversight.running else Illegal(f"{reason}.")

    run.__name__, run.__doc__, run.__annotations__ = function.name, function.doc, {**hints, names[0]: View}
    run.__signature__ = signature  # type: ignore[attr-defined]
    return run
