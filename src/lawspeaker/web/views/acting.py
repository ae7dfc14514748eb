"""Giving commands: by a button, a typed line or a generated form."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from lawspeaker.engine import Admin, forms, syntax
from lawspeaker.service import seating
from lawspeaker.web.composing import action_forms
from lawspeaker.web.visits import Visit, game_page, hall


@require_POST
@game_page
def do(visit: Visit) -> HttpResponse:
    posted = visit.request.POST
    actor = visit.actor(posted.get("as_host"))

    def act(admin: Admin) -> None:
        view = admin.view(actor)
        if "action" in posted:
            admin.act(action_forms.read(view, forms.named(view, posted["action"]), posted))
        else:
            admin.submit(actor, posted.get("command", ""))

    told = hall.command(visit.game, actor, act)
    if posted.get("echo"):
        messages.success(visit.request, " ".join(line.text for line in told[:3]) or "Done.")
    return visit.back()


@require_safe
@game_page
def actions(visit: Visit) -> HttpResponse:
    view = visit.view
    usages = sorted((syntax.usage(kind), kind.declared.help) for kind in forms.available(view))
    seat = visit.player_seat
    handover = seating.invitation_link(seat, settings.PUBLIC_URL) if seat and seat.invitation else None
    return visit.page(
        "actions.html",
        handover=handover,
        forms=action_forms.forms_for(
            view, sorted(action_forms.standing_alone(view), key=action_forms.is_a_last_resort), visit.typed
        ),
        usages=usages,
    )


@require_safe
@game_page
def form(visit: Visit) -> HttpResponse:
    """The fields of one form again, with the menus that follow from what has been chosen."""
    typed = visit.request.GET
    view = visit.admin.view(visit.actor(typed.get("as_host")))
    fields = action_forms.form_for(view, forms.named(view, typed.get("action", "")), typed)
    return render(visit.request, "web/parts/fields.html", {"form": fields, "game": visit.game})
