"""The menus of the forms for new rules, and the list of what a script can name. The declarations make both."""

from collections.abc import Mapping
from typing import Any

from msgspec import NODEFAULT

from lawspeaker.engine import Action, Attribute, Malformed, View
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.changes import Change
from lawspeaker.engine.commands import tidy
from lawspeaker.engine.notation import OPAQUE, Maybe, Period, Words
from lawspeaker.procedure import rule_forms
from lawspeaker.procedure.rule_forms import kinds, sentences, triggers
from lawspeaker.procedure.rule_forms.writing import exported_as
from lawspeaker.web.composing.action_forms import Control

BY_THE_CLOCK = "every"
CONDITIONS, EFFECTS = range(2), range(3)
EFFECT_WORDS = {
    "add": "add {value} to {target}",
    "take": "take {value} from {target}",
    "set": "set {target} to {value}",
    "announce": 'announce "{value}"',
}


def kind_form(view: View, typed: Mapping[str, str]) -> dict[str, Any] | None:
    catalogues = {kinds.noun(catalogue): catalogue for catalogue in kinds.catalogues(view)}
    if not catalogues:
        return None
    noun = typed.get("catalogue", "") if typed.get("catalogue") in catalogues else next(iter(catalogues))
    entries = view[catalogues[noun]]
    altering = entries.get(typed.get("kind", ""))
    # What was typed for one kind must not linger when another is chosen.
    kept = typed if typed.get("filled") == f"{noun} {altering.id if altering else ''}" else {}
    controls = []
    for blank in kinds.blanks(view, catalogues[noun]):
        if blank.notation is not OPAQUE:
            value = getattr(altering, blank.name) if altering else blank.default
            words = "" if value is NODEFAULT or value is None else blank.notation.write(view, value).strip('"')
            required = blank.default is NODEFAULT and blank.name != "symbol" and not isinstance(blank.notation, Maybe)
            label = blank.name.replace("_", " ")
            control = Control(
                blank.name, label, blank.notation.control, required, kept.get(f"field-{blank.name}", words)
            )
            if (options := blank.notation.options(view)) is not None:
                control.menu = [(blank.notation.write(view, o), blank.notation.label(view, o)) for o in options]
            example = next((v for kind in entries.values() if (v := getattr(kind, blank.name)) is not None), None)
            control.example = "" if example is None else blank.notation.write(view, example).strip('"')
            controls.append(control)
    return {"nouns": catalogues, "noun": noun, "entries": entries.values(), "altering": altering, "controls": controls}


def trigger_form(view: View, typed: Mapping[str, str]) -> dict[str, Any]:
    events = {kind.declared.id: kind for kind in triggers.events(view)}
    chosen = typed.get("event") if typed.get("event") in events else BY_THE_CLOCK
    operands = sentences.operands(view, events.get(chosen or ""))
    by_rule: dict[str, list[tuple[str, str]]] = {}
    for event_id, kind in events.items():
        by_rule.setdefault(view.law.holders[kind.declared.rule].title, []).append((event_id, triggers.telling(kind)))

    def rows(prefix: str, numbers: range, *parts: str) -> list[dict[str, Any]]:
        return [{"n": n, **{part: typed.get(f"{prefix}-{part}-{n}", "") for part in parts}} for n in numbers]

    return {
        "events": sorted(by_rule.items()),
        "event": chosen,
        "by_the_clock": chosen == BY_THE_CLOCK,
        "period": typed.get("period", "1 day"),
        "title": typed.get("named", ""),
        "operands": [*(operand.name.replace("_", " ") for operand in operands), "d6"],
        "targets": [operand.name.replace("_", " ") for operand in operands if operand.cell],
        "comparisons": sentences.COMPARISONS,
        "verbs": EFFECT_WORDS,
        "conditions": rows("if", CONDITIONS, "operand", "comparison", "value"),
        "effects": rows("then", EFFECTS, "verb", "value", "target"),
    }


def filled_in(view: View, posted: Mapping[str, Any]) -> Change:
    """The change that a form stands for: the one that could have been typed."""
    typed = {name: " ".join(tidy(posted[name]).replace('"', "'").split()) for name in posted}
    action = _trigger(view, typed) if typed["form"] == "trigger" else _kind(view, typed)
    assert isinstance(action, Change)
    return action


def _kind(view: View, typed: Mapping[str, str]) -> Action:
    me, catalogue = view.viewer or "", kinds.CATALOGUES.read(view, typed.get("catalogue", ""))
    values = []
    for blank in kinds.blanks(view, kinds.named(view, catalogue)):
        words = typed.get(f"field-{blank.name}") or ("none" if isinstance(blank.notation, Maybe) else "")
        if words:
            values.append(
                f'{blank.name} = "{words}"' if isinstance(blank.notation, Words) else f"{blank.name} = {words}"
            )
    if typed.get("kind"):
        return rule_forms.AlterKind(me, catalogue, typed["kind"], ", ".join(values))
    return rule_forms.NewKind(me, catalogue, Words().read(view, typed.get("field-name", "")), None, ", ".join(values))


def _trigger(view: View, typed: Mapping[str, str]) -> Action:
    conditions = [
        " ".join(typed.get(f"if-{part}-{n}", "") for part in ("operand", "comparison", "value"))
        for n in CONDITIONS
        if typed.get(f"if-operand-{n}")
    ]
    effects = [
        EFFECT_WORDS[verb].format(value=typed[f"then-value-{n}"], target=typed.get(f"then-target-{n}", ""))
        for n in EFFECTS
        if typed.get(f"then-value-{n}") and (verb := typed.get(f"then-verb-{n}", "")) in EFFECT_WORDS
    ]
    if not effects or any(effect.endswith((" to ", " from ")) or effect.startswith("set  ") for effect in effects):
        raise Malformed("Give the rule at least one effect, and say what each one changes.")
    title = Words().read(view, typed["named"]) if typed.get("named") else None
    parts = " and ".join(effects), " and ".join(conditions), title
    if typed.get("event") == BY_THE_CLOCK:
        return rule_forms.Every(view.viewer or "", Period.hours_in(typed.get("period", "")), *parts)
    return rule_forms.When(view.viewer or "", triggers.EVENTS.read(view, typed.get("event", "")), *parts)


def reference(view: View) -> list[dict[str, Any]]:
    """Each module of the rules in force, with the events, attributes and queries that it declares."""
    modules = []
    for part in sorted(view.law.parts.values(), key=lambda part: (view.law.holders[part.id].number, part.id)):
        if not part.module or part.id.startswith("engine/") or not view.law.holders[part.id].shows_to(view.viewer):
            continue
        declared: list[tuple[Any, str, str]] = [
            *(
                (k, f"({', '.join(k.__struct_fields__)})", "action" if issubclass(k, Action) else "event")
                for k in part.events
            ),
            *((cell, "", _about(cell)) for cell in part.stored.values()),
            *((query, "()", "query") for query in part.queries),
            *((catalogue, "", f"catalogue of {catalogue.entry.__name__}") for catalogue in part.catalogues),
            *((parameter, "", "parameter") for parameter in part.parameters.values()),
        ]
        names = [(name + more, what) for thing, more, what in declared if (name := exported_as(part, thing))]
        package, _, module = part.module.rpartition(".")
        if names:
            modules.append(
                {"name": module, "import": f"from {package} import {module}", "names": names, "title": part.title}
            )
    return modules


def _about(stored: Any) -> str:
    secret = "" if stored.public else "secret "
    if isinstance(stored, Attribute):
        return f"{secret}attribute of each {getattr(stored.keys, 'name', 'key')}"
    return f"{secret}{'variable' if isinstance(stored, Cell) else 'pieces'}"
