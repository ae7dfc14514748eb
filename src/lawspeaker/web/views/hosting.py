"""The host's page: invitations, starting the clock, and the host's powers."""

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from lawspeaker.engine import HOST
from lawspeaker.service import seating
from lawspeaker.web.views import acting
from lawspeaker.web.visits import Visit, game_page, hall


@game_page
def page(visit: Visit) -> HttpResponse:
    if visit.host_seat is None:
        raise Http404
    if visit.request.method == "POST":
        dismissed = [seat for seat in seating.hosts(visit.game) if str(seat.pk) == visit.request.POST.get("dismiss")]
        for seat in dismissed:
            seating.dismiss(hall, seat, by=visit.host_seat)
        if visit.host_seat in dismissed:
            return redirect(visit.url("game") if visit.player_seat else "home")
        if "dismiss" not in visit.request.POST:
            seating.start(hall, visit.game)
        return visit.back()
    typed = acting.remembered(visit)
    view = visit.admin.view(HOST)
    seats = [seat for seat in seating.open_seats(visit.game) if seat.name in (*view.players, HOST)]
    return visit.page(
        "host.html",
        invitations=[(seat.name, seating.invitation_link(seat, settings.PUBLIC_URL)) for seat in seats],
        forms=acting.forms_for(view, acting.standing_alone(view), typed),
        hosts=seating.hosts(visit.game),
        own_seat=visit.host_seat,
        typed=typed,
        told=[line for line in visit.history(HOST, visit.admin.public_lines - 200) if not line.public],
    )
