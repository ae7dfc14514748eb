"""The front page, and starting a game."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lawspeaker import games
from lawspeaker.engine import Catalogue, Refusal
from lawspeaker.engine.commands import tidy
from lawspeaker.service import founding, overview
from lawspeaker.storage.models import Account
from lawspeaker.web.views.accounts import NewAccount, arrive
from lawspeaker.web.visits import SignedIn, hall

PACES = {5: "5 minutes", 15: "15 minutes", 60: "1 hour", 480: "8 hours", 1440: "1 day", 2880: "2 days", 5760: "4 days"}
# For a game that follows the calendar, in seconds.
DAYS = {
    86400: "A day: a game of many months",
    28800: "8 hours",
    3600: "1 hour: a game of a few weeks",
    300: "5 minutes",
    60: "1 minute",
    20: "20 seconds: a game of an evening",
    5: "5 seconds: a scramble of half an hour",
}
FIRST_GAME = "castle"
BOTS = 3  # in a game that is started at once
QUICK_DAY = 20  # seconds, in such a game if it follows the calendar


def _presets(*, featured: bool) -> list[tuple[str, list[tuple[str, str]]]]:
    """Grouped by game."""
    groups = [
        (
            c.title,
            [
                (f"{c.id} {name}", f"{name.capitalize()}: {p.summary}")
                for name, p in c.presets.items()
                if p.featured == featured
            ],
        )
        for c in map(games.load, games.names())
    ]
    return [(title, presets) for title, presets in groups if presets]


def _minutes_a_turn(catalogue: Catalogue, preset: str | None, seconds_a_day: int) -> float:
    # At a turn an hour, its speed is the number of its own hours in a turn.
    return catalogue.speed(catalogue.presets[catalogue.preset_name(preset)], 1) / 24 * seconds_a_day / 60


class NewGame(forms.Form):
    preset = forms.ChoiceField(
        label="Game", choices=lambda: _presets(featured=True), widget=forms.RadioSelect, initial="castle classic"
    )
    other_preset = forms.ChoiceField(
        label="Or start from another point in a game's history",
        choices=lambda: [("", "No, as chosen above"), *_presets(featured=False)],
        required=False,
    )
    name = forms.CharField(label="Name of this game", max_length=50, required=False)
    friends = forms.CharField(
        label="Friends to invite",
        required=False,
        max_length=3000,
        help_text="Their names, with commas between. You get a link for each, and the clock waits for them.",
    )
    bots = forms.IntegerField(min_value=0, max_value=20, initial=2)
    pace = forms.TypedChoiceField(label="Time for a turn", choices=PACES.items(), coerce=int, initial=1440)
    day = forms.TypedChoiceField(
        label="Length of a day, in a game that follows the calendar",
        choices=DAYS.items(),
        coerce=int,
        initial=QUICK_DAY,
        required=False,
        help_text="Turns, votes and choices are all timed in the game's days, and its clock runs while you are away.",
    )
    plays = forms.BooleanField(label="I play, as well as host", required=False, initial=True)
    is_public = forms.BooleanField(label="Anyone with its address may watch", required=False)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        on_a_calendar = [name for name in games.names() if games.load(name).follows_calendar]
        self.fields["day"].widget.attrs["data-games"] = " ".join(on_a_calendar)

    def clean_friends(self) -> list[str]:
        return [name.strip() for name in re.split(r"[,;\n]", tidy(self.cleaned_data["friends"])) if name.strip()]

    def clean(self) -> dict[str, Any]:
        if other := self.cleaned_data.pop("other_preset", ""):
            self.cleaned_data["preset"] = other
        day, (name, _, preset) = self.cleaned_data.pop("day", None), self.cleaned_data.get("preset", "").partition(" ")
        if day and name and (catalogue := games.load(name)).follows_calendar:
            self.cleaned_data["pace"] = _minutes_a_turn(catalogue, preset, day)
        return self.cleaned_data


def home(request: HttpRequest, form: NewAccount | None = None) -> HttpResponse:
    catalogues = [each for each in map(games.load, games.names()) if each.bot]
    if not isinstance(request.user, Account):
        return render(request, "web/welcome.html", {"form": form or NewAccount(), "catalogues": catalogues})
    groups: dict[str, list[overview.Glance]] = {"Waiting on you": [], "Under way": [], "Finished": []}
    for glance in overview.glances(hall, request.user):
        heading = "Waiting on you" if glance.owed else "Finished" if glance.is_over else "Under way"
        groups[heading].append(glance)
    shown = {heading: glances for heading, glances in groups.items() if glances}
    return render(request, "web/home.html", {"groups": shown, "catalogues": catalogues})


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    form = NewAccount(request.POST)
    account = arrive(request, form)
    if account is None:
        return home(request, form)
    try:
        catalogue = games.load(request.POST.get("game", FIRST_GAME))
        bots = min(BOTS, catalogue.players[-1] - 1)
        pace = _minutes_a_turn(catalogue, None, QUICK_DAY) if catalogue.follows_calendar else max(PACES)
        return _start(
            account, name="", preset=catalogue.id, friends=[], bots=bots, pace=pace, plays=True, is_public=False
        )
    except Refusal as refusal:
        messages.error(request, refusal.reason)
        return redirect("new")


@login_required(login_url="sign-up")
def new_game(request: SignedIn) -> HttpResponse:
    form = NewGame(request.POST or None)
    if form.is_valid():
        try:
            return _start(request.user, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, refusal.reason)
    return render(request, "web/new.html", {"form": form})


def _start(
    account: Account,
    *,
    name: str,
    preset: str,
    friends: list[str],
    bots: int,
    pace: float,
    plays: bool,
    is_public: bool,
) -> HttpResponse:
    catalogue, _, preset = preset.partition(" ")
    game = founding.host(
        hall,
        account,
        catalogue,
        preset or None,
        name,
        friends,
        bots=bots,
        turn_hours=pace / 60,
        plays=plays,
        is_public=is_public,
    )
    return redirect("host" if friends else "game", name=game.name)
