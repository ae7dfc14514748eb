"""What a viewer may do now, and the values to offer for each field, one field at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from lawspeaker.engine import commands, core, syntax
from lawspeaker.engine.clauses import Binding
from lawspeaker.engine.errors import Malformed, unknown
from lawspeaker.engine.events import Action, Field
from lawspeaker.engine.values import checked
from lawspeaker.engine.view import View


def available(view: View) -> list[type[Action]]:
    """The kinds of action that no rule bars this viewer from just now."""
    viewer = view.viewer
    if viewer is None or view[core.OUTCOME]:
        return []
    return [kind for kind in commands.known_actions(view) if view.bar(kind, viewer) is None]


def options(view: View, kind: type[Action], chosen: Sequence[Any] = ()) -> list[Any] | None:
    """Values for the field after those `chosen`, or None if it must be typed freely.

    Once a value would complete the action, only those that the rules allow are offered. The parts of
    a proposal are not narrowed so, since they may lean on each other.
    """
    fields = syntax.typed_fields(kind)
    field = fields[len(chosen)]
    clauses = offering(view, kind, field.name)
    offered: Sequence[Any] | None
    if clauses:
        offered = list(dict.fromkeys(v for clause in clauses for v in clause.run(view, view.viewer, *chosen)))
    else:
        offered = field.notation.options(view)
    if offered is None:
        return None
    if not kind.stands_alone or any(later.required for later in fields[len(chosen) + 1 :]):
        return list(offered)
    return [value for value in offered if not _is_illegal(view, completed(view, kind, (*chosen, value)))]


def _is_illegal(view: View, action: Action) -> bool:
    try:
        return view.objection(action) is not None
    except Malformed:
        return False  # it is only unfinished: an optional field is needed after all


def offering(view: View, kind: type[Action], field: str) -> list[Binding]:
    return [clause for base in kind.__mro__ for clause in view.law.clauses("options", (base, field))]


def completed(view: View, kind: type[Action], values: Sequence[Any]) -> Action:
    named = {field.name: value for field, value in zip(syntax.typed_fields(kind), values, strict=False)}
    return kind(view.viewer or "", **named)


def named(view: View, action_id: str) -> type[Action]:
    """A command, or a part of one, that shows to this viewer."""
    kind = view.law.events.get(action_id)
    if kind and issubclass(kind, Action) and view.law.holders[kind.declared.rule].shows_to(view.viewer):
        return kind
    raise Malformed(f'The rules in force have no command "{action_id[:200]}".')


def from_data(view: View, kind: type[Action], data: Mapping[str, Any]) -> Action:
    """The viewer's action, from values as its schema has them. They are read as their words would be."""
    fields = {field.name: field for field in syntax.typed_fields(kind)}
    words = {}
    for name, value in data.items():
        if name not in fields:
            raise unknown("field", name[:60], fields)
        words[name] = words_for(view, fields[name], value)
    return syntax.build(view, kind, words)


def words_for(view: View, field: Field, value: Any) -> str:
    if field.notation.takes_rest:
        return commands.tidy(checked(value, str))
    held = checked(value, field.holds)
    try:
        return commands.tidy(field.notation.write(view, held))
    except (LookupError, StopIteration, ValueError, ArithmeticError):
        raise Malformed(f"That is no {field.name.replace('_', ' ')} in this game.") from None


def schema(kind: type[Action]) -> dict[str, Any]:
    """The JSON Schema of an action's fields. Nested commands are given as their text."""
    fields = syntax.typed_fields(kind)
    return {
        "title": kind.__name__,
        "description": kind.declared.help,
        "type": "object",
        "properties": {
            field.name: msgspec.json.schema(str if field.notation.takes_rest else field.holds) for field in fields
        },
        "required": [field.name for field in fields if field.required],
        "additionalProperties": False,
    }
