"""A whole view as plain data, whatever rules are in force."""

from collections.abc import Sequence
from typing import Any

from lawspeaker.engine import core, emergency, forms, syntax
from lawspeaker.engine.attributes import PLAYERS, Attribute, Cell, Pieces, Variable
from lawspeaker.engine.events import Event
from lawspeaker.engine.facts import Facts, whole_number
from lawspeaker.engine.journal import worded
from lawspeaker.engine.notation import OPAQUE, unquoted
from lawspeaker.engine.references import declarations
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.view import View


def whole(view: View, leaving_out: Pieces[Any] | None = None) -> dict[str, Any]:
    declared = [stored for stored in declarations(view) if stored is not leaving_out]
    players = [
        {"name": player, "bot": view[core.IS_BOT, player], **_particulars(view, PLAYERS, player)}
        for player in view.players
    ]
    pieces = {
        kind.name: [
            {"id": piece, "name": kind.label(view, piece), **_particulars(view, kind, piece)}
            for piece in view.all(kind)
        ]
        for kind in declared
        if isinstance(kind, Pieces)
    }
    values: dict[str, Any] = {}
    state = []
    for cell in declared:
        if isinstance(cell, Variable) and view.sees(cell, None):
            name = _free_name(values, cell)
            values[name] = _plain(view, cell, view[cell])
            state += [f"{name} {_said(view, cell, view[cell])}"] if _is_something(view[cell]) else []
        elif isinstance(cell, Attribute) and not isinstance(cell.keys, Pieces) and (cells := view.items(cell)):
            name = _free_name(values, cell)
            values[name] = {cell.keys.write(view, k): _plain(view, cell, v) for k, v in cells}
            state.append(
                f"{name} "
                + "; ".join(f"{unquoted(cell.keys.write(view, k))}: {_said(view, cell, v)}" for k, v in cells)
            )
    return {
        "game": view.catalogue.id,
        "viewer": view.viewer,
        "headline": headline(view),
        "outcome": view[core.OUTCOME],
        "winners": view[core.WINNERS],
        "seed_hash": view[core.SEED_HASH],
        "seed": view[core.REVEALED_SEED],
        "owed": owed(view),
        "deadlines": [{"text": text, "due": due} for text, due in deadlines(view)],
        "commands": [syntax.usage(kind) for kind in forms.available(view)],
        "rules": [rule(view, standing.rule) for standing in view.rules],
        "players": players,
        "places": dict(core.places(view)),
        "pieces": pieces,
        "values": values,
        "state": state,
    }


@remembered
def headline(view: View) -> str:
    outcome = view[core.OUTCOME]
    return f"Game over. {core.verdict(outcome, view[core.WINNERS])}" if outcome else core.headline(view)


@remembered
def owed(view: View) -> tuple[str, ...]:
    if view.viewer is None or view[core.OUTCOME]:
        return ()
    emergencies = emergency.unanswered(view, view.viewer)
    return (*(f"Vote on emergency {number}" for number in emergencies), *core.owed(view, view.viewer))


def rule(view: View, rule: Rule) -> dict[str, Any]:
    """A rule as it stands or, if it is not in force, as it would be enacted."""
    standing = view.law.rules.get(rule.id)
    if standing and not standing.shows_to(view.viewer):
        standing = None
    return {
        "id": rule.short_id,
        "qualified_id": rule.id,
        "number": standing and (whole_number(standing.cited_as) or standing.cited_as),
        "title": standing.title if standing else rule.title,
        "text": view.law.text(rule, standing),
        "in_force": standing is not None,
        "by_hand": bool(standing and not standing.is_enforced),
        "scripted": bool(standing and standing.rule.source and not standing.by_hand),
        "suspended": standing and standing.suspended,
        "parameters": view.law.parameters(rule, standing),
        "needs": [need if isinstance(need, str) else need.short_id for need in rule.needs],
        "proposals": standing.proposals if standing else (),
        **{
            name: fact for name, fact in (standing.facts if standing else Facts())._asdict().items() if name != "number"
        },
    }


@remembered
def deadlines(view: View) -> Sequence[tuple[str, float | None]]:
    """What is awaited, each with its game time, or None while it is stopped."""
    return [(awaiting(view, event), due) for event, due in view.timers(Event) if event.declared.awaited]


def awaiting(view: View, event: Event) -> str:
    """The words for an event that is on the clock."""
    template = event.declared.awaited or ""
    shown = [field for field in event.declared.fields if f"{{{field.name}}}" in template]
    labels = {field.name: field.notation.label(view, getattr(event, field.name)) for field in shown}
    return worded(template, event, labels)


def visible_attributes(view: View, pieces: Pieces[Any], piece: Any) -> list[Attribute[Any, Any]]:
    return [
        cell
        for cell in view.law.attributes_of.get(pieces, ())
        if isinstance(cell, Attribute)
        and cell.keys is pieces
        and cell.rule != core.rule.id
        and cell.name[0] != "_"
        and view.sees(cell, piece)
    ]


def _particulars(view: View, pieces: Pieces[Any], piece: Any) -> dict[str, Any]:
    """Its attributes as they are kept, and in words. Those of a piece that it has no use for go unsaid."""
    named: dict[str, Any] = {}
    words = []
    for cell in visible_attributes(view, pieces, piece):
        name, value = _free_name(named, cell), cell.shown(view, piece)
        named[name] = _plain(view, cell, value)
        if _is_something(value) and (pieces is PLAYERS or value != cell.default or (value and type(value) is int)):
            words.append(f"{name} {_said(view, cell, value)}")
    return {"attributes": named, "summary": ", ".join(words)}


def _is_something(value: Any) -> bool:
    return bool(value) or type(value) in (int, float)


def _said(view: View, cell: Cell[Any], value: Any) -> str:
    plain = _plain(view, cell, value)
    words = "; ".join(plain) if isinstance(plain, list) else cell.notation.label(view, value)
    return words.removeprefix(f"{cell.name} ")


def _free_name(taken: dict[str, Any], cell: Cell[Any]) -> str:
    return cell.id if cell.name in taken else cell.name


def _plain(view: View, cell: Cell[Any], value: Any) -> Any:
    """Stored commands are shown as they would be typed."""
    if cell.notation is OPAQUE and type(value) is tuple and all(type(p) is tuple and p for p in value):
        return syntax.write_stored(view, value) or value
    return value
