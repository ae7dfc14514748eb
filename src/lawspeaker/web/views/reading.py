"""The proposals, the history, and how to play."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from lawspeaker.procedure import proposals
from lawspeaker.service import talk
from lawspeaker.web import business
from lawspeaker.web.views import talking
from lawspeaker.web.visits import Visit, game_page

LINES_A_PAGE = 200
PROPOSALS_A_PAGE = 30


@require_safe
@game_page
def proposal_list(visit: Visit) -> HttpResponse:
    view = visit.view
    open_ones = proposals.open_ones(view)
    closed = sorted(set(view.all(proposals.PROPOSALS)).difference(open_ones), reverse=True)
    page = Paginator(closed, PROPOSALS_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.page(
        "proposals.html",
        voting=[business.proposal(view, number) for number in open_ones],
        closed=[business.proposal(view, number) for number in page],
        questions=business.questions(view),
        page=page,
    )


@require_safe
@game_page
def proposal(visit: Visit, number: int) -> HttpResponse:
    view = visit.view
    if not view.exists(proposals.PROPOSALS, number):
        raise Http404
    return visit.page(
        "proposal.html",
        proposal=business.proposal(view, number),
        compared=view[proposals.COMPARISONS, number],
        **talking.conversation(visit, f"{talk.ABOUT}{number}"),
    )


@require_safe
@game_page
def history(visit: Visit) -> HttpResponse:
    newest_first = range(visit.admin.public_lines, 0, -1)
    page = Paginator(newest_first, LINES_A_PAGE).get_page(visit.request.GET.get("page"))
    lines = visit.history(visit.viewer, first=page[len(page) - 1], last=page[0])
    since = visit.request.GET.get("since", "")[:15]
    return visit.page("history.html", lines=lines[::-1], page=page, since=int(since) if since.isdecimal() else None)


@require_safe
@game_page
def how_to_play(visit: Visit) -> HttpResponse:
    return visit.page("help.html", how_to_play=visit.view.catalogue.how_to_play)
