"""Orders that take effect at once, what came of them, and checking a word before it is spent."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from lawspeaker.boards.guide import Guide, guide_for
from lawspeaker.boards.picture import colour
from lawspeaker.engine import Action, Admin, Malformed, View, commands, forms, syntax
from lawspeaker.engine.journal import Happening
from lawspeaker.web.board import offers
from lawspeaker.web.composing import action_forms
from lawspeaker.web.visits import Visit, game_page, hall, unless_moved_on

MOST_TOLD = 8  # of the last things that one order led to


@require_POST
@game_page
def give(visit: Visit) -> HttpResponse:
    posted, actor = visit.request.POST, visit.actor()

    def act(admin: Admin) -> list[dict[str, Any]]:
        view, before = admin.view(actor), len(admin.entries)
        unless_moved_on(view, posted)
        action = chosen(view, posted, "command")
        admin.act(action)
        own = [each for entry in admin.entries[before:] if action in entry.commands for each in entry.happenings]
        return _told(guide_for(admin.view(actor)), own)

    visit.request.session[_key(visit)] = hall.change(visit.game, act)
    return visit.back()


def chosen(view: View, posted: Mapping[str, Any], button: str) -> Action:
    """The action of a form, or of a button with any name that was typed beside it."""
    if "action" in posted:
        return action_forms.read(view, forms.named(view, posted["action"]), posted)
    action = commands.read(view, posted.get(button, ""))[0].action
    field, name = offers.name_field(action), commands.tidy(posted.get("name", "")).strip()
    return action.but(**{field.name: syntax.read_field(view, field, name)}) if field and name else action


def _told(guide: Guide, happenings: Sequence[Happening]) -> list[dict[str, Any]]:
    told = []
    for happening in happenings:
        if line := happening.line(0, guide.view.viewer):
            throws = [
                {"side": throw.side, "colour": colour(guide.view, throw.player), "dice": throw.dice}
                for throw in guide.throws(happening.event)
            ]
            told.append({"text": line.text, "throws": throws})
    return told[-MOST_TOLD:]


def _key(visit: Visit) -> str:
    return f"told in {visit.game.name}"


def context(visit: Visit, guide: Guide) -> dict[str, Any]:
    rack, (heading, results) = guide.rack(), guide.results()
    return {
        "results": {"heading": heading, "lines": [(colour(guide.view, r.player), r.is_gain, r.words) for r in results]},
        "told": visit.left_for_me(_key(visit)),
        "rack": rack
        and {
            "title": rack.title,
            "tiles": rack.tiles,
            "id": rack.kind.declared.id,
            "verb": syntax.verbs(rack.kind)[0],
            "field": syntax.typed_fields(rack.kind)[0].name,
            "is_open": rack.kind in forms.available(guide.view),
            "barred": guide.view.bar(rack.kind, visit.viewer or ""),
        },
    }


@require_safe
@game_page
def check_word(visit: Visit) -> HttpResponse:
    view, typed = visit.view, visit.request.GET
    guide = guide_for(view)
    if not (rack := guide.rack()):
        raise Http404
    verdicts: Sequence[tuple[bool, str]] = ()
    if typed.get(f"field-{syntax.typed_fields(rack.kind)[0].name}", "").strip():
        try:
            verdicts = guide.verdicts(action_forms.read(view, rack.kind, typed))
        except Malformed as refusal:
            verdicts = [(False, refusal.reason)]
    return render(visit.request, "web/map/verdicts.html", {"verdicts": verdicts})
