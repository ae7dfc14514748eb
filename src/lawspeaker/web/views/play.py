"""A game's main page: the board, with orders given by clicking it."""

from collections import Counter

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from lawspeaker.boards.guide import guide_for
from lawspeaker.boards.picture import Picture
from lawspeaker.engine import Action, Admin, View, forms, syntax
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.procedure import bots, proposals, sealed_orders
from lawspeaker.procedure.by_hand import Adjust, Transfer
from lawspeaker.procedure.choices import Choose
from lawspeaker.procedure.sealed_orders import Order
from lawspeaker.web import business
from lawspeaker.web.board import guided, tables
from lawspeaker.web.board.aiming import Aiming
from lawspeaker.web.board.offers import Offer
from lawspeaker.web.board.sheets import Sheet
from lawspeaker.web.composing import action_forms
from lawspeaker.web.views import commanding
from lawspeaker.web.visits import Visit, game_page, hall, unless_moved_on

RECENT_LINES = 60
YOUNG_UNTIL = 150  # lines of history, while the page still offers to explain the game


@require_safe
@game_page
def board(visit: Visit) -> HttpResponse:
    view, typed = visit.view, visit.typed
    available = forms.available(view)
    seat = visit.player_seat
    sheet = Sheet(visit.admin, seat) if seat and sealed_orders.Send in available else None
    drafted = bots.with_sheet(view, sheet.orders) if sheet else view
    picture: Picture | None = view.catalogue.board(drafted) if view.catalogue.board else None
    guide = guide_for(drafted)
    story = guided.story(visit, guide, picture) if picture else ()
    own_panels = guided.shown(visit, guide.panels())
    aiming = Aiming(visit, guide, picture, sheet.orders if sheet else ()) if picture else None
    orders = [Offer.of(view, order) for order in sheet.orders] if sheet else []
    unclickable = [kind for kind in available if issubclass(kind, Order) and _needs_a_form(view, aiming, kind)]
    plain = [kind(visit.viewer or "") for kind in unclickable if not syntax.typed_fields(kind)]
    context = {
        "primer": view.catalogue.how_to_play if visit.admin.public_lines < YOUNG_UNTIL else "",
        "sheet": sheet,
        "orders": orders,
        "total": dict(sum((Counter(order.price) for order in orders), Counter())),
        "order_forms": action_forms.forms_for(view, [kind for kind in unclickable if syntax.typed_fields(kind)], typed),
        "plain_orders": [Offer.of(view, order) for order in plain if sheet and order not in sheet.orders],
        "panels": own_panels,
        "story": guided.shown(visit, story),
        "standings": tables.standings(view),
        "other_state": tables.other_state(view, picture),
        "timely_forms": action_forms.forms_for(view, _timely(view, aiming), typed),
        "voting": [business.proposal(view, number) for number in proposals.open_ones(view)],
        "questions": business.questions(view),
        "may_propose": proposals.Propose in available,
        "lines": visit.history(visit.viewer, visit.admin.public_lines - RECENT_LINES + 1)[::-1],
    }
    if aiming:
        context |= aiming.context() | commanding.context(visit, guide)
    return visit.page("play.html", **context)


@require_safe
@game_page
def own_page(visit: Visit, page: str) -> HttpResponse:
    """One that the game's guide lays out."""
    guide = guide_for(visit.view)
    if page not in guide.pages():
        raise Http404
    shown = guided.shown(visit, guide.page(page))
    return visit.page("panels/page.html", panels=shown, own_page=page, **commanding.context(visit, guide))


@require_POST
@game_page
def orders(visit: Visit) -> HttpResponse:
    """Change the sheet, or send it."""
    posted, seat = visit.request.POST, visit.acting_seat()

    def change(admin: Admin) -> Sheet:
        view = admin.view(seat.name)
        unless_moved_on(view, posted)
        sheet = Sheet(admin, seat)
        if "action" in posted or "add" in posted:
            sheet.add(commanding.chosen(view, posted, "add"))
        elif "remove" in posted:
            sheet.remove(posted["remove"])
        elif "sheet" in posted:
            sheet.replace(posted["sheet"])
        elif "send" in posted:
            sheet.send()
        return sheet

    sheet = hall.change(visit.game, change)
    if "send" in posted:
        sheet.discard()
    return visit.back()


def _timely(view: View, aiming: Aiming | None) -> list[type[Action]]:
    """The actions of this game's own rules, other than orders, that have no button or click of their own."""
    are_offered = guide_for(view).offers_every_action
    return [
        kind
        for kind in action_forms.standing_alone(view)
        if syntax.typed_fields(kind)
        and (kind in (Adjust, Transfer, Choose) or not (are_offered or kind.declared.rule.startswith(GOVERNING)))
        and _needs_a_form(view, aiming, kind)
    ]


def _needs_a_form(view: View, aiming: Aiming | None, kind: type[Action]) -> bool:
    if aiming and aiming.has_a_control(kind):
        return False
    return not syntax.typed_fields(kind) or forms.options(view, kind) != []
