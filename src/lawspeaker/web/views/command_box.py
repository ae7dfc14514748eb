"""The command box that every page of a game has."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from lawspeaker.engine import HOST, Admin, Refusal, Sender, commands, forms, syntax
from lawspeaker.procedure import sealed_orders
from lawspeaker.web.board.offers import Offer
from lawspeaker.web.board.sheets import Sheet
from lawspeaker.web.composing import action_forms
from lawspeaker.web.composing.completing import completions
from lawspeaker.web.visits import Visit, game_page, hall, rule_behind

MOST_TOLD = 8  # lines of what came of a command
MOST_USAGES = 3


@require_safe
@game_page
def complete(visit: Visit) -> HttpResponse:
    typed = visit.request.GET.get("text", "")
    views = [visit.admin.view(seat.name) for seat in visit.seats]
    found = [each for view in views for each in completions(view, forms.available(view), typed)]
    found.sort(key=lambda each: action_forms.is_a_last_resort(each.kind))
    offered = {typed[: each.keeps] + each.words + " ": each for each in reversed(found) if each.words}
    kinds = list(dict.fromkeys(each.kind for each in found)) if " " in typed.lstrip() else []
    return JsonResponse(
        {
            "offers": [
                {
                    "text": text,
                    "words": each.words,
                    "note": each.label or (each.kind.declared.help if each.words in syntax.verbs(each.kind) else ""),
                }
                for text, each in reversed(offered.items())
            ],
            "usages": [syntax.usage(kind) for kind in kinds[:MOST_USAGES]],
        }
    )


@require_POST
@game_page
def give(visit: Visit) -> HttpResponse:
    """Orders join the draft, as they do when clicked. A host who plays need not say which they speak as."""
    text, actor = visit.request.POST.get("command", ""), visit.actor()

    def act(admin: Admin) -> list[str]:
        view = admin.view(actor)
        actions = [typed.action for typed in commands.read(view, text)]
        are_orders = all(isinstance(action, sealed_orders.Order) for action in actions)
        if are_orders and visit.player_seat and sealed_orders.Send in forms.available(view):
            sheet = Sheet(admin, visit.player_seat)
            if len(actions) == 1:
                sheet.add(actions[0])
            else:
                sheet.replace("\n".join(syntax.write(view, order) for order in (*sheet.orders, *actions)))
            return [f"Added to your orders, which are not sent yet: {Offer.of(view, each).label}." for each in actions]
        sender = HOST if visit.host_seat and actions[0].declared.sender is Sender.HOST else actor
        before = len(admin.history(sender))
        admin.submit(sender, text)
        return [line.text for line in admin.history(sender)[before:]][:MOST_TOLD] or ["Done."]

    try:
        told = hall.change(visit.game, act)
    except Refusal as refusal:
        context = {"refusal": refusal.reason, "link": rule_behind(visit, refusal)}
        return render(visit.request, "web/parts/answer.html", context)
    response = render(visit.request, "web/parts/answer.html", {"told": told})
    response["HX-Trigger"] = "commanded"
    return response
