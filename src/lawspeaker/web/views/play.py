"""A game's main page: the board, with orders given by clicking it."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from lawspeaker.boards.guide import Guide, guide_for
from lawspeaker.boards.picture import Picture
from lawspeaker.engine import Action, Admin, Refusal, View, commands, forms, syntax
from lawspeaker.engine.law import GOVERNING
from lawspeaker.procedure import proposals, sealed_orders
from lawspeaker.procedure.by_hand import Adjust, Transfer
from lawspeaker.procedure.choices import Choose
from lawspeaker.procedure.sealed_orders import Order
from lawspeaker.web import action_forms, offers, panels
from lawspeaker.web.aiming import Aiming, has_a_control
from lawspeaker.web.clicks import Clicks
from lawspeaker.web.offers import Offer
from lawspeaker.web.sheets import Sheet
from lawspeaker.web.views import acting, commanding
from lawspeaker.web.visits import Visit, game_page, hall, unless_moved_on

RECENT_LINES = 60


@require_safe
@game_page
def board(visit: Visit) -> HttpResponse:
    typed = acting.remembered(visit)
    view = visit.view
    available = forms.available(view)
    seat = visit.player_seat
    sheet = Sheet(visit.admin, seat) if seat and sealed_orders.Send in available else None
    picture: Picture | None = view.catalogue.board(view) if view.catalogue.board else None
    guide = guide_for(view)
    orders = [Offer.of(view, order) for order in sheet.orders] if sheet else []
    unclickable = [k for k in available if issubclass(k, Order) and not (picture and offers.is_clickable(picture, k))]
    context = {
        "sheet": sheet,
        "orders": orders,
        "total": dict(sum((Counter(order.price) for order in orders), Counter())),
        "order_forms": acting.forms_for(view, [k for k in unclickable if _has_a_use(view, k)], typed),
        "typed": typed,
        "standings": panels.standings(view),
        "other_state": panels.other_state(view, picture),
        "timely_forms": acting.forms_for(view, _timely(view, picture, guide), typed),
        "voting": [panels.proposal(view, number) for number in proposals.open_ones(view)],
        "questions": panels.questions(view),
        "may_propose": proposals.Propose in available,
        "lines": visit.latest_lines(RECENT_LINES)[::-1],
    }
    if picture and guide:
        context |= Aiming(visit, guide, picture).context() | commanding.context(visit, guide)
    elif picture:
        context |= Clicks(visit, view, picture, orders).context()
    return visit.page("play.html", **context)


@require_POST
@game_page
def orders(visit: Visit) -> HttpResponse:
    """Change the sheet, or send it. A click that is no order, such as siting a castle, is carried out at once."""
    posted, actor, seat = visit.request.POST, visit.actor(), visit.seat
    assert seat is not None

    def change(admin: Admin) -> Sheet | None:
        """Returns the sheet if something has reached the game itself."""
        view = admin.view(actor)
        unless_moved_on(view, posted)
        sheet = Sheet(admin, seat)
        if "action" in posted or "add" in posted:
            action = _chosen(view, posted)
            if not isinstance(action, Order):
                admin.act(action)
                return sheet
            sheet.add(action)
        elif "remove" in posted:
            sheet.remove(posted["remove"])
        elif "command" in posted:
            sheet.replace(posted["command"])
        else:
            sheet.send()
            return sheet
        return None

    try:
        done = hall.change(visit.game, change)
    except Refusal:
        acting.remember(visit)
        raise
    if done and "send" in posted:
        done.discard()
    return redirect(visit.url("game")) if done else visit.back()


def _chosen(view: View, posted: Mapping[str, Any]) -> Action:
    if "action" in posted:
        return action_forms.read(view, action_forms.named(view, posted["action"]), posted)
    action = commands.read(view, posted["add"])[0].action
    field, name = offers.name_field(action), commands.tidy(posted.get("name", "")).strip()
    return action.but(**{field.name: syntax.read_field(view, field, name)}) if field and name else action


def _timely(view: View, picture: Picture | None, guide: Guide | None) -> list[type[Action]]:
    """The actions of this game's own rules, other than orders, that have no button or click of their own."""
    return [
        kind
        for kind in acting.standing_alone(view)
        if syntax.typed_fields(kind)
        and (kind in (Adjust, Transfer, Choose) or not kind.declared.rule.startswith(GOVERNING))
        and not (picture and (has_a_control(guide, picture, kind) if guide else offers.is_clickable(picture, kind)))
        and _has_a_use(view, kind)
    ]


def _has_a_use(view: View, kind: type[Action]) -> bool:
    return not syntax.typed_fields(kind) or forms.options(view, kind) != []
