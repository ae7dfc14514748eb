"""The page on which a proposal is put together."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lawspeaker import scripting
from lawspeaker.engine import HOST, Admin, Malformed, Refusal, View, commands, forms, syntax
from lawspeaker.engine.commands import Parts, tidy
from lawspeaker.engine.references import RULES
from lawspeaker.engine.standing import HOUSE
from lawspeaker.procedure import changes, proposals, revising
from lawspeaker.procedure.changes import Change
from lawspeaker.web.composing import action_forms, rule_menus
from lawspeaker.web.composing.drafts import Draft
from lawspeaker.web.views.drafting_tabs import TABS
from lawspeaker.web.visits import Visit, game_page, hall

UNTITLED = "Your rule in words"


@game_page
def editor(visit: Visit) -> HttpResponse:
    if visit.seat is None:
        raise Http404
    if visit.request.method == "POST":
        return _submit(visit) if "make" in visit.request.POST else _edit(visit)
    typed = visit.typed
    tab = visit.request.GET.get("tab", "")
    tab = tab if tab in TABS else "rules"
    view = visit.view
    draft = Draft(view, visit.seat)
    compared, problem = draft.outlook(UNTITLED)
    proposing = proposals.Propose.declared.id in view.law.events and visit.player_seat
    barred = view.bar(proposals.Propose, visit.actor()) if proposing else None
    return visit.page(
        "propose.html",
        tabs={key: label for key, (label, _) in TABS.items()},
        tab=tab,
        tab_template=f"web/propose/{tab}.html",
        draft=draft.descriptions(),
        sources=changes.sources_of(draft.changes),
        compared=compared,
        problem=problem,
        suggested_title=typed.get("title")
        or (compared[0][0] if len(compared) == 1 and compared[0][0] != UNTITLED and not compared[0][1] else ""),
        ways=_ways_to_make_it(visit),
        riders=action_forms.forms_for(view, commands.known_actions(view, proposals.Rider), typed),
        barred=barred and barred.reason,
        **TABS[tab][1](view, draft, {**visit.request.GET.dict(), **typed}),
    )


def _ways_to_make_it(visit: Visit) -> list[dict[str, Any]]:
    """Proposing and whatever else takes a list of changes: a decree, a fix, a dispute, a revision."""
    return [
        {
            "value": f"{kind.declared.id} {seat.name == HOST:d}{f' {number}' if number else ''}",
            "verb": f"revise proposal {number}" if number else syntax.verbs(kind)[0],
            "has_a_title": number is not None,
            "as_host": seat.name == HOST,
        }
        for seat in visit.seats
        for kind in forms.available(visit.admin.view(seat.name))
        if action_forms.takes_changes(kind)
        for number in (revising.revisable(visit.view, seat.name) if kind is revising.Revise else [None])
    ]


def _edit(visit: Visit) -> HttpResponse:
    posted, seat = visit.request.POST, visit.acting_seat()
    with hall.reading(visit.game) as admin:
        view = admin.view(seat.name)
        draft = Draft(view, seat)
        if posted.get("remove", "").isdecimal():
            draft.remove(int(posted["remove"][:9]))
        elif "action" in posted:
            change = action_forms.read(view, forms.named(view, posted["action"]), posted)
            if not isinstance(change, Change):
                raise Malformed("That is no part of a proposal.")
            draft.add([change])
        elif "form" in posted:
            draft.add([rule_menus.filled_in(view, posted)])
        elif "figures" in posted:
            draft.add(_changed_figures(view, posted))
        else:
            draft.add(Parts(Change).read(view, tidy(posted.get("add", ""))))
    return visit.back()


def _submit(visit: Visit) -> HttpResponse:
    posted = visit.request.POST
    action_id, as_host, revised = [*posted["make"].split(" "), "", ""][:3]
    actor, seat = visit.actor(as_host == "1"), visit.acting_seat()

    def make(admin: Admin) -> tuple[Draft, list[int]]:
        view = admin.view(actor)
        kind: Any = forms.named(view, action_id)
        draft, before = Draft(view, seat), view.all(proposals.PROPOSALS)[-1:]
        if not action_forms.takes_changes(kind) or (not draft.changes and syntax.typed_fields(kind)[-1].required):
            raise Refusal("Add at least one change first.")
        subject = syntax.read_field(view, syntax.typed_fields(kind)[0], revised or tidy(posted.get("title", "")))
        admin.act(kind(actor, subject, tuple(change.but(actor=actor) for change in draft.changes)))
        return draft, [number for number in view.all(proposals.PROPOSALS)[-1:] if number not in before]

    draft, made = hall.change(visit.game, make)
    draft.discard()
    return redirect(visit.url("proposal", number=made[0]) if made else visit.url("game"))


def _changed_figures(view: View, posted: Mapping[str, Any]) -> list[Change]:
    changed: list[Change] = []
    for name, typed in posted.items():
        if name.startswith("figure-") and typed.strip() != posted.get(f"was-{name.removeprefix('figure-')}"):
            words = {"parameter": name.removeprefix("figure-"), "value": tidy(typed)}
            change = syntax.build(view, changes.SetParameter, words)
            assert isinstance(change, Change)
            changed.append(change)
    if not changed:
        raise Refusal("No figure is different from what is in force.")
    return changed


@require_POST
@game_page
def check_script(visit: Visit) -> HttpResponse:
    """What is wrong with the script in an editor, by line."""
    posted = visit.request.POST
    with hall.reading(visit.game) as admin:
        view = admin.view(visit.actor())
        source, described = posted.get("source", ""), None
        try:
            rule = RULES.read(view, posted["field-rule"]) if posted.get("field-rule") else ""
            house_rule = rule if rule.startswith(HOUSE) else None
            problems = scripting.check(view, source, house_rule)
            described = None if problems else scripting.describe(view, source, house_rule)
        except Refusal as refusal:
            problems = [scripting.Problem(1, refusal.reason)]
    return render(visit.request, "web/parts/problems.html", {"problems": problems, "described": described})
