"""A visitor at one game: who they are there, and what every page of it shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from zlib import crc32

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from lawspeaker.boards.guide import guide_for
from lawspeaker.boards.picture import colour
from lawspeaker.engine import HOST, Admin, Refusal, View, report
from lawspeaker.engine.journal import Line
from lawspeaker.procedure import judgements, proposals
from lawspeaker.service import cursors, overview, reports, talk
from lawspeaker.service.hall import Hall, Unavailable, stored_history
from lawspeaker.service.past import Past, eyes
from lawspeaker.service.rates import Rate, TooOften
from lawspeaker.service.standings import Course
from lawspeaker.storage.models import Account, Seat, StoredGame
from lawspeaker.web import allowances, business
from lawspeaker.web.board import offers
from lawspeaker.web.error_pages import notice, too_often

P = ParamSpec("P")
T = TypeVar("T")

hall = Hall()

LOOKS_BACK = Rate("looks at Why?, Replay and Standings", 1_200, minutes=10)


class SignedIn(HttpRequest):
    """A request that `login_required` has let in."""

    user: Account


@dataclass
class Visit:
    request: HttpRequest
    game: StoredGame
    player_seat: Seat | None
    host_seat: Seat | None
    admin: Admin = field(init=False)

    @property
    def seat(self) -> Seat | None:
        return self.player_seat or self.host_seat

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in (self.player_seat, self.host_seat) if seat]

    @property
    def viewer(self) -> str | None:
        return self.seat.name if self.seat else None

    @property
    def asker(self) -> object:
        """Whom a limit on rate counts against."""
        return self.request.user.pk or allowances.network_of(self.request)

    def actor(self, as_host: object = False) -> str:
        return self.acting_seat(as_host).name

    def acting_seat(self, as_host: object = False) -> Seat:
        seat = self.host_seat if as_host else self.seat
        if seat is None:
            raise Refusal("Only the host may do that." if as_host else "You are watching this game, not playing it.")
        return seat

    def url(self, page: str, **arguments: Any) -> str:
        return reverse(page, kwargs={"name": self.game.name, **arguments})

    @cached_property
    def home(self) -> str:
        return self.url("game")

    @property
    def is_a_refresh(self) -> bool:
        return self.request.headers.get("HX-Trigger") == "poll"

    def left_for_me(self, key: str) -> Any:
        """What a command left in the session for the page that follows it, which a refresh must not get first."""
        return None if self.is_a_refresh else self.request.session.pop(key, None)

    @cached_property
    def typed(self) -> dict[str, str]:
        """What was in a form that has just been refused, to fill it in again."""
        return self.left_for_me("refused") or {}

    def back(self) -> HttpResponse:
        """To the page that the form was on."""
        target = self.request.POST.get("next") or self.request.GET.get("next", "")
        return HttpResponseRedirect(target if url_has_allowed_host_and_scheme(target, None) else self.home)

    def holding_still(self, draw: Callable[[], T]) -> T:
        with hall.reading(self.game) as self.admin:
            return self.admin.read(self.viewer, lambda view: draw())

    def page_later(self, template: str, **context: Any) -> HttpResponse:
        return self.holding_still(lambda: self.page(template, **context))

    def looking_back(self) -> tuple[Past, str | None, int]:
        """The game so far, whose view of it the visitor gets, and its latest public line."""
        LOOKS_BACK.spend(self.asker)
        with hall.reading(self.game) as self.admin:
            return Past(self.game, self.admin.game.catalogue), eyes(self.admin, self.viewer), self.admin.public_lines

    def course(self) -> Course:
        LOOKS_BACK.spend(self.asker)
        return self.holding_still(lambda: Course(self.game, self.admin))

    # The rest is for drawing a page, while the game is held still.

    @property
    def view(self) -> View:
        return self.admin.view(self.viewer)

    def history(self, viewer: str | None, first: int, last: int | None = None) -> list[Line]:
        return stored_history(self.game, viewer, first, last)

    @cached_property
    def place(self) -> cursors.Cursor:
        return cursors.latest(self.game.pk, self.viewer, self.admin.public_lines)

    @cached_property
    def talk(self) -> dict[str, int]:
        return talk.counts(self.game, self.viewer)

    def cursor(self) -> str:
        """Changes when this viewer has something new to see, and says nothing of what others were told."""
        view = self.view
        state = crc32(repr((report.headline(view), report.owed(view), report.deadlines(view))).encode())
        return f"{self.place}.{sum(self.talk.values())}.{state}"

    def page(self, template: str, **context: Any) -> HttpResponse:
        admin, view = self.admin, self.view
        owed_as_host = report.owed(admin.view(HOST)) if self.host_seat and self.player_seat else ()
        if self.seat:
            overview.note_a_visit(self.seat, self.place)
        unread = talk.unread(self.seat, self.talk)
        frame: dict[str, Any] = {
            "typed": self.typed,
            "unread": unread.total(),
            "comments": {talk.proposal_in(key): (count, unread[key]) for key, count in self.talk.items()},
            "game": self.game,
            "home": self.home,
            "title": view.catalogue.title,
            "viewer": self.viewer,
            "colour": colour(view, self.viewer),
            "is_host": self.host_seat is not None,
            "is_playing": self.viewer in view.players,
            "cursor": self.cursor(),
            "headline": report.headline(view),
            "owed": [*report.owed(view), *owed_as_host],
            "deadlines": [] if self.game.awaits_players else reports.deadlines(admin, view),
            "clock_is_manual": admin.clock_is_manual,
            "prompts": offers.prompts(view),
            "open_cases": len(view.where(judgements.STAGE, "open")),
            "own_pages": guide_for(view).pages(),
            "has_offices": business.has_offices(view),
            "open_matters": len(proposals.open_ones(view)) + len(business.questions(view)),
        }
        if self.is_a_refresh:
            frame["messages"] = ()
        return render(self.request, f"web/{template}", frame | context)


Page = Callable[Concatenate[Visit, P], HttpResponseBase]


def game_page(page: Page[P]) -> Callable[..., HttpResponseBase]:
    """A page that is drawn while the game is held still, unless it is asked for by a poll and there is no news."""

    @wraps(page)
    def held_still(visit: Visit, /, *arguments: P.args, **named: P.kwargs) -> HttpResponseBase:
        def draw() -> HttpResponseBase:
            seen = visit.request.headers.get("Seen")
            return HttpResponse(status=204) if seen and seen == visit.cursor() else page(visit, *arguments, **named)

        return page(visit, *arguments, **named) if visit.request.method == "POST" else visit.holding_still(draw)

    return slow_game_page(held_still)


def slow_game_page(page: Page[P]) -> Callable[..., HttpResponseBase]:
    """Let in those who may see the game, and show refusals. Play goes on while the page is worked out."""

    @wraps(page)
    def visit(request: HttpRequest, name: str, *arguments: Any, **named: Any) -> HttpResponseBase:
        game = StoredGame.objects.filter(name=name).first()
        seats = list(game.seats.filter(account_id=request.user.pk)) if game and request.user.is_authenticated else []
        if game is None or not (seats or game.is_public):
            if request.user.is_authenticated:
                raise Http404
            return redirect_to_login(request.get_full_path())
        held = {seat.name == HOST: seat for seat in seats}
        visitor = Visit(request, game, held.get(False), held.get(True))
        try:
            if request.method == "POST":
                allowances.spend(request.user.pk)
            return page(visitor, *arguments, **named)
        except Unavailable:
            raise
        except Refusal as refusal:
            if request.method != "POST":
                if isinstance(refusal, TooOften):
                    return too_often(request, refusal)
                return notice(request, "That cannot be shown", str(refusal), 400)
            _explain(visitor, refusal)
            request.session["refused"] = request.POST.dict()
            return visitor.back()

    return visit


def unless_moved_on(view: View, posted: Mapping[str, Any]) -> None:
    """A game that runs on the calendar has no phases for an order to be late for."""
    if not view.catalogue.follows_calendar and posted.get("during") != report.headline(view):
        raise Refusal("The game moved on while you were choosing. Nothing was sent; have another look.")


def _explain(visit: Visit, refusal: Refusal) -> None:
    text = visit.request.POST.get("sheet") or visit.request.POST.get("command", "")
    place = f"Line {refusal.line} ({refusal.command}): " if refusal.line and "\n" in text.strip() else ""
    messages.error(visit.request, place + refusal.reason, extra_tags=rule_behind(visit, refusal))


def rule_behind(visit: Visit, refusal: Refusal) -> str:
    return visit.url("rule", rule_id=refusal.rule) if refusal.rule and "engine/" not in refusal.rule else ""
