"""The panels that a game's guide lays out, made ready for a page."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode
from zlib import crc32

from lawspeaker.boards.guide import Guide
from lawspeaker.boards.panel import Blank, Panel, Row, Seen
from lawspeaker.boards.picture import Picture, colour
from lawspeaker.boards.ways import MOST_BUTTONS
from lawspeaker.engine import Event, View, syntax
from lawspeaker.engine.audience import includes
from lawspeaker.service import reports
from lawspeaker.service.past import Past
from lawspeaker.web.composing import action_forms
from lawspeaker.web.visits import Visit


def story(visit: Visit, guide: Guide, picture: Picture) -> list[Panel]:
    """It reaches back by public lines, so that its length says nothing of what others did in secret."""
    if not guide.lines_recounted:
        return []
    view, past = visit.view, Past(visit.game, visit.view.catalogue)
    first = past.telling(max(visit.admin.public_lines - guide.lines_recounted, 1))
    episodes = [
        [
            Seen(event, stored.text)
            for stored in entry.events
            if includes(stored.audience, view.viewer)
            for event in view.unpack((stored.event,), Event)
        ]
        for entry in past.entries(first, past.head)
    ]
    panel = guide.recount([episode for episode in episodes if episode], picture)
    return [panel] if panel else []


def shown(visit: Visit, panels: Iterable[Panel]) -> list[dict[str, Any]]:
    address = f"{visit.url('command')}?{urlencode({'next': visit.request.path})}"
    found = []
    for panel in panels:
        rows = [_row(visit, row) for row in panel.rows]
        is_refused = any(row["form"] and row["form"]["is_refused"] for row in rows)
        standing = visit.view.law.holders.get(panel.rule)
        rule = standing and visit.url("rule", rule_id=standing.rule.id)
        found.append(vars(panel) | {"rule": rule, "rows": rows, "address": address, "is_refused": is_refused})
    return found


def _row(visit: Visit, row: Row) -> dict[str, Any]:
    view = visit.view
    buttons = [{"choice": choice, "command": syntax.write(view, choice.action)} for choice in row.choices]
    return vars(row) | {
        "colour": row.player and colour(view, row.player),
        "due": row.due and reports.moment(visit.admin.wall_time(row.due)),
        "buttons": buttons,
        "menu": len(buttons) > MOST_BUTTONS and _digest(row.choices),
        "form": row.blank and _form(view, row.blank, visit.typed),
    }


def _form(view: View, blank: Blank, typed: Mapping[str, str]) -> dict[str, Any]:
    notations = {field.name: field.notation for field in syntax.typed_fields(blank.kind)}
    given = {f"field-{name}": notations[name].write(view, value) for name, value in blank.given.items()}
    given["action"] = blank.kind.declared.id
    is_refused = given.items() <= typed.items()
    form = action_forms.form_for(view, blank.kind, typed if is_refused else given)
    # A field that may be left out, and has nothing to offer, is not asked.
    form.controls = [
        c for c in form.controls if c.name not in (*blank.given, *blank.ticks) and (c.required or c.menu != [])
    ]
    form.has_dependent_menus &= not (blank.given or blank.typed)
    for control in form.controls:
        if control.name in blank.typed:
            control.example = control.menu[0][0] if control.menu else ""
            control.menu, control.value = None, typed.get(f"field-{control.name}", "") if is_refused else ""
    return vars(blank) | {"given": given, "fields": form, "is_refused": is_refused, "id": _digest(given)}


def _digest(contents: object) -> str:
    """An id, by which a page that refreshes keeps what is being chosen or typed."""
    return f"{crc32(repr(contents).encode()):x}"
