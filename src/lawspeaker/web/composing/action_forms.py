"""A form for any action, from its typed fields. Menus are filled one field at a time."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lawspeaker.engine import Action, Attribute, View, commands, forms, syntax
from lawspeaker.engine.commands import Parts
from lawspeaker.engine.events import Field
from lawspeaker.engine.house import normalised
from lawspeaker.procedure import edits, players
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.sealed_orders import Order
from lawspeaker.web.composing import edit_menus
from lawspeaker.web.composing.edit_menus import LONGEST_MENU


@dataclass
class Control:
    name: str
    label: str
    kind: str
    required: bool
    value: str
    menu: list[tuple[str, str]] | None = None
    example: str = ""


@dataclass
class Form:
    id: str
    verb: str
    title: str
    help: str
    controls: list[Control]
    has_dependent_menus: bool
    source: str | None  # for an action that takes a script


def form_for(view: View, kind: type[Action], typed: Mapping[str, Any] | None = None) -> Form:
    if kind in (edits.Edit, edits.Add):
        controls = _for_editing(view, typed or {}, adding=kind is edits.Add)
        return Form(kind.declared.id, syntax.verbs(kind)[0], _title(kind), kind.declared.help, controls, True, None)
    controls = []
    chosen: list[Any] = []
    for at, field in enumerate(syntax.typed_fields(kind)):
        words = (typed or {}).get(f"field-{field.name}", "")
        control = Control(field.name, field.name.replace("_", " "), field.notation.control, field.required, words)
        options = forms.options(view, kind, chosen) if len(chosen) == at else field.notation.options(view)
        if options is not None and len(options) <= LONGEST_MENU:
            by_words = {field.notation.write(view, option): option for option in options}
            control.menu = [(words, field.notation.label(view, option)) for words, option in by_words.items()]
            if words not in by_words:
                control.value = next(iter(by_words), "") if field.required else _default(view, field)
            if control.value in by_words:
                chosen.append(by_words[control.value])
        controls.append(control)
    dependent = any(forms.offering(view, kind, control.name) for control in controls[1:])
    source = (typed or {}).get("source", "") if takes_a_script(kind) else None
    return Form(kind.declared.id, syntax.verbs(kind)[0], _title(kind), kind.declared.help, controls, dependent, source)


def forms_for(view: View, kinds: list[type[Action]], typed: dict[str, str]) -> list[Form]:
    return [form_for(view, kind, typed if typed.get("action") == kind.declared.id else None) for kind in kinds]


def standing_alone(view: View) -> list[type[Action]]:
    """The actions open to a viewer that need neither a sheet of orders nor the proposal page."""
    return [
        kind
        for kind in forms.available(view)
        if not (issubclass(kind, Order) or kind.declared.gathers or takes_changes(kind))
    ]


def is_a_last_resort(kind: type[Action]) -> bool:
    return kind.declared.rule.startswith("engine/") or kind in (players.HandOver, players.Resign)


def takes_changes(kind: type[Action]) -> bool:
    return any(
        isinstance(field.notation, Parts) and field.notation.family is Change for field in syntax.typed_fields(kind)
    )


def _title(kind: type[Action]) -> str:
    """The words before its first field, such as "call for judgement"."""
    words = re.split(r"[\[{:]", kind.declared.syntax[0])[0].strip()
    return re.sub(r" (?:a|as|at|for|from|in|of|on|the|to|until|with)$", "", words)


def _for_editing(view: View, typed: Mapping[str, Any], *, adding: bool) -> list[Control]:
    def control(name: str, label: str, kind: str, menu: edit_menus.Menu | None) -> Control:
        words = typed.get(f"field-{name}", "")
        return Control(name, label, kind, True, words if not menu or words in dict(menu) else menu[0][0], menu)

    cells = edit_menus.cells(view, numbers_only=adding)
    what = control("attribute", "what", "choice", [(words, edit_menus.label(words, c)) for words, c in cells.items()])
    controls, cell = [what], cells.get(what.value)
    if isinstance(cell, Attribute):
        label = f"which {edit_menus.about(cell) or 'one'}"
        controls.append(control("key", label, "text", edit_menus.menu(view, cell.keys)))
    if adding:
        return [*controls, control("amount", "how much to add", "number", None)]
    return [*controls, control("value", "new value", "text", edit_menus.menu(view, cell.notation) if cell else None)]


def read(view: View, kind: type[Action], typed: Mapping[str, Any]) -> Action:
    words = {field.name: commands.tidy(_words(typed, field.name)) for field in syntax.typed_fields(kind)}
    action = syntax.build(view, kind, {name: text for name, text in words.items() if text.strip()})
    source = typed.get("source", "")
    return action.but(source=normalised(source)) if takes_a_script(kind) and source.strip() else action


def _words(typed: Mapping[str, Any], name: str) -> str:
    """What was typed in a field, or the boxes that were ticked for it."""
    ticked = [words for key, words in typed.items() if key.startswith(f"tick-{name}-")]
    return str(typed.get(f"field-{name}", ", ".join(ticked)))


def takes_a_script(kind: type[Action]) -> bool:
    return "source" in kind.__struct_fields__


def _default(view: View, field: Field) -> str:
    return field.notation.write(view, field.default) if field.default else ""
