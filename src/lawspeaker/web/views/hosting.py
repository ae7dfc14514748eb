"""The host's page: seats, who may watch, the pace, and the host's powers."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from lawspeaker.boards.picture import colour
from lawspeaker.engine import HOST, Action, Admin, Malformed, Refusal, View, commands, core, forms, syntax
from lawspeaker.procedure import admin as powers
from lawspeaker.procedure import admin_review, changes, edits, pause, players
from lawspeaker.service import seating
from lawspeaker.web.composing import action_forms
from lawspeaker.web.views.home import PACES
from lawspeaker.web.visits import Visit, game_page, hall

WITH_CONTROLS: dict[str, type[Action]] = {
    "admit": players.Admit,
    "reopen": players.Reopen,
    "invite": players.InviteHost,
    "pause": pause.Pause,
    "resume": pause.Resume,
    "decree": powers.Decree,
    "revert": admin_review.Revert,
}


@game_page
def page(visit: Visit) -> HttpResponse:
    if visit.host_seat is None:
        raise Http404
    if visit.request.method == "POST":
        return _change(visit)
    view, typed = visit.admin.view(HOST), visit.typed
    seats = [seat for seat in seating.open_seats(visit.game) if seat.name in (*view.players, HOST)]
    available, turn = forms.available(view), view.catalogue.turn_hours
    may = {name: kind.declared.id for name, kind in WITH_CONTROLS.items() if kind in available}
    others = [kind for kind in action_forms.standing_alone(view) if kind not in WITH_CONTROLS.values()]
    has_a_pace = "decree" in may and turn and turn.rule in view.law.holders and not view.catalogue.follows_calendar
    return visit.page(
        "host.html",
        invitations=[
            ("Another host" if seat.name == HOST else seat.name, seating.invitation_link(seat, settings.PUBLIC_URL))
            for seat in seats
        ],
        seats=_seats(visit, view),
        may=may,
        address=settings.PUBLIC_URL + visit.url("game"),
        paces=PACES if has_a_pace else {},
        pace=turn and has_a_pace and (round(view[turn] * 60), turn.notation.label(view, view[turn])),
        edit="decree" in may and action_forms.form_for(view, edits.Edit, typed),
        undoing=_line(visit, visit.request.GET.get("undo", "")),
        needs_approval=bool(view[core.HOST_SEATS]) and len(core.people(view)) > 1,
        forms=action_forms.forms_for(view, others, typed),
        hosts=seating.hosts(visit.game),
        own_seat=visit.host_seat,
        told=[line for line in visit.history(HOST, visit.admin.public_lines - 200) if not line.public],
    )


def _change(visit: Visit) -> HttpResponse:
    posted, game, own = visit.request.POST, visit.game, visit.acting_seat(as_host=True)
    if "dismiss" in posted:
        dismissed = [seat for seat in seating.hosts(game) if str(seat.pk) == posted["dismiss"]]
        for seat in dismissed:
            seating.dismiss(hall, seat, by=own)
        if own in dismissed:
            return redirect(visit.url("game") if visit.player_seat else "home")
    elif "public" in posted:
        seating.let_anyone_watch(hall, game, posted["public"] == "yes")
    elif "pace" in posted:
        _decree(visit, lambda view: _paced(view, game.preset, posted["pace"]))
    elif "action" in posted:
        _decree(visit, lambda view: [action_forms.read(view, edits.Edit, posted)])
    else:
        seating.start(hall, game)
    return visit.back()


def _decree(visit: Visit, drafted: Callable[[View], list[Any]]) -> None:
    def give(admin: Admin) -> None:
        view = admin.view(HOST)
        words = "; ".join(syntax.write(view, change) for change in drafted(view))
        reason = commands.tidy(visit.request.POST.get("reason", ""))
        admin.act(
            syntax.build(view, forms.named(view, powers.Decree.declared.id), {"reason": reason, "changes": words})
        )

    told = hall.command(visit.game, HOST, give)
    messages.success(visit.request, " ".join(line.text for line in told[:3]))


def _paced(view: View, preset: str, minutes: str) -> list[Action]:
    """The changes that give the starting rules the time limits that they would have had at this pace."""
    if minutes not in map(str, PACES):
        raise Malformed("Choose a pace from the list.")
    limits = view.catalogue.paced(view.catalogue.presets[preset], int(minutes) / 60)
    found: dict[object, Action] = {
        parameter: changes.SetParameter(HOST, f"{standing.rule.id}.{name}", parameter.notation.write(view, hours))
        for standing in view.rules
        for name, parameter in standing.rule.all_parameters.items()
        if (hours := limits.get(parameter)) is not None and hours != view[parameter]
    }
    if not found:
        raise Refusal("The game goes at that pace already.")
    return list(found.values())


def _seats(visit: Visit, view: View) -> list[dict[str, Any]]:
    holders = {seat.name: seat.account for seat in visit.game.seats.select_related("account")}
    return [
        {"name": name, "colour": colour(view, name), "holder": holders.get(name), "is_bot": view[core.IS_BOT, name]}
        for name in view.players
    ]


def _line(visit: Visit, number: str) -> object:
    if not number.isdecimal() or len(number) > 15:
        return None
    return next(iter(visit.history(None, int(number), int(number))), None)
