"""The rulebook, the proposals and the history."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from lawspeaker import scripting
from lawspeaker.engine import report
from lawspeaker.engine.references import known_rules
from lawspeaker.procedure import proposals
from lawspeaker.web import panels
from lawspeaker.web.visits import Visit, game_page

LINES_A_PAGE = 200
PROPOSALS_A_PAGE = 30


@require_safe
@game_page
def rulebook(visit: Visit) -> HttpResponse:
    view = visit.view
    in_force = [report.rule(view, standing.rule) for standing in view.rules]
    others = [rule for rule in view.catalogue.rules if rule not in [standing.rule for standing in view.rules]]
    return visit.page("rules.html", rules=in_force, catalogue=[report.rule(view, rule) for rule in others])


@require_safe
@game_page
def rule(visit: Visit, rule_id: str) -> HttpResponse:
    view = visit.view
    known = known_rules(view)
    if rule_id not in known:
        return visit.page("rule.html", gone=rule_id)
    shown = report.rule(view, known[rule_id])
    by_short_id = {rule.short_id: rule for rule in known.values()}
    return visit.page(
        "rule.html",
        rule=shown,
        source=scripting.source_of(view, known[rule_id]),
        needs=[by_short_id[need] for need in shown["needs"] if need in by_short_id],
    )


@require_safe
@game_page
def proposal_list(visit: Visit) -> HttpResponse:
    view = visit.view
    open_ones = proposals.open_ones(view)
    closed = sorted(set(view.all(proposals.PROPOSALS)).difference(open_ones), reverse=True)
    page = Paginator(closed, PROPOSALS_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.page(
        "proposals.html",
        voting=[panels.proposal(view, number) for number in open_ones],
        closed=[panels.proposal(view, number) for number in page],
        questions=panels.questions(view),
        page=page,
    )


@require_safe
@game_page
def proposal(visit: Visit, number: int) -> HttpResponse:
    view = visit.view
    if not view.exists(proposals.PROPOSALS, number):
        raise Http404
    return visit.page(
        "proposal.html", proposal=panels.proposal(view, number), compared=view[proposals.COMPARISONS, number]
    )


@require_safe
@game_page
def history(visit: Visit) -> HttpResponse:
    newest_first = range(visit.admin.public_lines, 0, -1)
    page = Paginator(newest_first, LINES_A_PAGE).get_page(visit.request.GET.get("page"))
    lines = visit.history(visit.viewer, first=page[len(page) - 1], last=page[0])
    return visit.page("history.html", lines=lines[::-1], page=page)
