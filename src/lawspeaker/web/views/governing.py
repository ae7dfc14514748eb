"""Cases and ratification, and offices and elections."""

from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from lawspeaker.boards.guide import guide_for
from lawspeaker.engine import Action, Attribute, Event, forms, syntax
from lawspeaker.engine.references import declarations, known_rules, stored_named
from lawspeaker.procedure import elections, judgements, offices, polls, ratification, standing_votes, words
from lawspeaker.procedure.judgements import CASES
from lawspeaker.procedure.offices import OFFICES
from lawspeaker.service import reports
from lawspeaker.web import business
from lawspeaker.web.board import guided, tables
from lawspeaker.web.composing import action_forms
from lawspeaker.web.views import commanding
from lawspeaker.web.visits import Visit, game_page

CASES_A_PAGE = 30
DEADLINES: tuple[type[Event], ...] = (elections.NominationsClose, elections.PollCloses, standing_votes.ElectionDay)


@require_safe
@game_page
def disputes(visit: Visit) -> HttpResponse:
    view, typed = visit.view, visit.typed
    cases, asked = view.all(CASES)[::-1], visit.request.GET
    linked = next((at // CASES_A_PAGE + 1 for at, case in enumerate(cases) if str(case) == asked.get("case")), None)
    page = Paginator(cases, CASES_A_PAGE).get_page(asked.get("page", linked))
    available, calling = forms.available(view), judgements.Call.declared.id
    if "rule" in asked and not typed:
        typed = {"action": calling, "field-rules": asked["rule"]}
    return visit.page(
        "disputes.html",
        cases=[_case(visit, case) for case in page],
        page=page,
        call=action_forms.form_for(view, judgements.Call, typed) if judgements.Call in available else None,
        ratify=ratification.MoveToRatify.declared.id if ratification.MoveToRatify in available else None,
        ratifying=[business.proposal(view, number) for number in ratification.under_way(view)],
    )


def _case(visit: Visit, case: int) -> dict[str, Any]:
    view = visit.view
    shown, known = reports.case(view, case), known_rules(view)
    answers = []
    for seat in visit.seats if shown["stage"] in ("open", "judged") else ():
        own = visit.admin.view(seat.name)
        for kind in (judgements.Judge, judgements.Recuse, judgements.Appeal):
            if kind in forms.available(own) and case in (forms.options(own, kind) or ()):
                form = action_forms.form_for(own, kind, {"field-case": str(case)})
                form.controls = form.controls[1:]
                answers.append({"form": form, "as_host": seat is visit.host_seat})
    titles = {standing.rule.id: f"{standing.cited_as}. {standing.title}" for standing in view.rules}
    cited = [(id, titles.get(id) or (known[id].title if id in known else id)) for id in view[judgements.CITES, case]]
    return shown | {"cited": cited, "answers": answers}


@require_safe
@game_page
def office_list(visit: Visit) -> HttpResponse:
    view = visit.view
    if not business.has_offices(view):
        raise Http404
    guide = guide_for(view)
    in_words = [(thing, stored_named(view, cell)) for cell, thing in words.tracked(view) if thing.shape == "office"]
    return visit.page(
        "offices.html",
        offices=[_office(visit, office) for office in view[OFFICES]],
        kept_by_hand=[(thing.name.replace("_", " "), view[cell], thing.described()) for thing, cell in in_words],
        panels=guided.shown(visit, guide.page("offices")),
        **commanding.context(visit, guide),
        filled_under=view.law.holders.get(polls.rule.id),
    )


def _office(visit: Visit, office: str) -> dict[str, Any]:
    view, me = visit.view, visit.viewer or ""
    deadlines = [timer for kind in DEADLINES for timer in view.timers(kind)]
    timers = [(e, due) for e, due in deadlines if getattr(e, "office", office) == office]

    def command(action: Action) -> str | None:
        return syntax.write(view, action) if business.may(view, action) else None

    seen = {voter: view[polls.CHOICE, (office, voter)] for voter in view.players}
    is_secret = not all(view.sees(polls.CHOICE, (office, voter)) for voter in view.players)
    totals = Counter(seen.values())
    own_cells = (offices.rule.id, elections.rule.id)
    cells = [
        c for c in declarations(view) if isinstance(c, Attribute) and c.keys is OFFICES and c.rule not in own_cells
    ]
    return reports.office(view, office) | {
        "facts": [tables.fact(view, cell, view[cell, office]) for cell in cells if view[cell, office] != cell.default],
        "deadlines": [
            {
                "text": "Until" if hasattr(event, "office") else "The next count",
                "due": due and reports.moment(visit.admin.wall_time(due)),
            }
            for event, due in timers
        ],
        "stand": command(elections.Stand(me, office)),
        "step_down": command(offices.StepDown(me, office)),
        "is_secret": is_secret,
        "poll": [
            {
                "name": candidate,
                "command": command(polls.Elect(me, candidate, office)),
                "is_mine": seen.get(me) == candidate,
                "votes": None if is_secret else totals[candidate],
            }
            for candidate in polls.candidates(view, office)
        ],
    }
