"""Starting a game from a ruleset that a group already has. Nothing is stored until the game starts."""

from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from lawspeaker import games, rulesets
from lawspeaker.engine import HOST, Malformed, Refusal
from lawspeaker.rulesets import Reading, exports, tables
from lawspeaker.service import founding, seating
from lawspeaker.service.moving_in import Belongings, about_voting
from lawspeaker.service.rates import Rate
from lawspeaker.storage.models import Account
from lawspeaker.web.visits import SignedIn, hall

READINGS = Rate("readings of a ruleset", 60, minutes=10)


def _table(label: str, header: str, help_text: str) -> forms.CharField:
    widget = forms.Textarea({"rows": 5, "class": "code", "spellcheck": "false"})
    return forms.CharField(label=label, initial=f"{header}\n", widget=widget, help_text=help_text, required=False)


class Settings(forms.Form):
    preset = forms.ChoiceField(
        label="The Admin's procedure",
        choices=lambda: [(name, f"{name}: {p.summary}") for name, p in games.load("nomic").presets.items()],
        help_text="Leave a box below empty to keep what this procedure does.",
    )
    threshold = forms.CharField(max_length=20, required=False, help_text="The share of Yes: half, 2/3, 60% or all.")
    of_all_voters = forms.BooleanField(label="Count that share of all voters, not of the votes cast", required=False)
    quorum = forms.CharField(max_length=9, required=False, help_text="How many must vote, besides the author.")
    period = forms.CharField(label="Voting period", max_length=20, required=False, help_text="Such as 48h or 7 days.")
    tally_by_hand = forms.BooleanField(label="We tally by hand: the Admin only records the votes", required=False)

    players = _table("Players", "name, points, offices", "A row for each, in order of play: Ann, 12, Judge; Clerk")
    players_file = forms.FileField(label="Or a CSV file of players", required=False)
    you = forms.CharField(
        label="Your name among them", max_length=60, required=False, help_text="Empty if you only host."
    )
    proposals = _table("Open proposals", "number, title, author, text", "Voting on each starts afresh.")
    proposals_file = forms.FileField(label="Or a CSV file of proposals", required=False)
    next_proposal = forms.IntegerField(label="Number of the next proposal", min_value=1, required=False)
    name = forms.CharField(label="Name of this game", max_length=50, required=False)
    is_public = forms.BooleanField(label="Anyone with its address may watch", required=False)

    def parts(self) -> dict[str, list[forms.BoundField]]:
        fields = list(self)
        return {"voting": fields[:6], "players": fields[6:9], "proposals": fields[9:12], "game": fields[12:]}


@login_required(login_url="sign-up")
def move_in(request: SignedIn) -> HttpResponse:
    if request.method != "POST":
        return render(request, "web/move_in/paste.html", {"largest": rulesets.LARGEST})
    pasted, is_first = request.POST.get("ruleset", ""), "shown" not in request.POST
    reading, problem, form = Reading(), "", Settings()
    try:
        READINGS.spend(request.user.pk)
        reading = _read(pasted, request)
        if not is_first:
            form = Settings(_with_uploaded_tables(request))
        if "start" in request.POST and request.POST.get("shown") != _digest(reading):
            raise Refusal("You have changed the rules. See how they are now understood, and then start the game.")
        if "start" in request.POST and form.is_valid():
            return _start(request, request.user, reading, form.cleaned_data)
    except Refusal as refusal:
        problem = refusal.reason
    if is_first and problem:
        context = {"largest": rulesets.LARGEST, "problem": problem, "ruleset": pasted}
        return render(request, "web/move_in/paste.html", context)
    editable = exports.write("md", "The rules", reading.rules, leftovers=reading.leftovers) if reading.rules else pasted
    return render(
        request,
        "web/move_in/check.html",
        {
            "problem": problem,
            "reading": reading,
            "ruleset": editable,
            "shown": _digest(reading),
            "about_voting": about_voting(reading.rules),
            "parts": (form if form.is_bound or is_first else Settings(request.POST)).parts(),
        },
    )


def _read(pasted: str, request: HttpRequest) -> Reading:
    files, folder = request.FILES.getlist("files"), request.FILES.getlist("folder")
    if sum(map(bool, (pasted.strip(), files, folder))) > 1:
        raise Malformed("Paste the rules, or choose files, or choose a folder: only one of the three.")
    if not (files := files or folder):
        return rulesets.read(pasted)
    rulesets.check_size(sum(file.size or 0 for file in files))
    paths = request.POST.get("paths", "").splitlines()  # which the page's script lists
    names = paths if folder and len(paths) == len(files) else [file.name or "" for file in files]
    named = dict(zip(names, files, strict=True))
    if len(named) < len(files):
        raise Malformed("Two of those files have the same name. Rename one.")
    wanted, others = rulesets.sift(names) if folder else (names, [])
    reading = rulesets.read_files({name: named[name].read() for name in wanted})
    reading.leftovers += others
    return reading


def _with_uploaded_tables(request: HttpRequest) -> Any:
    """A file's text goes in its box, where it can be corrected and need not be chosen again."""
    posted = request.POST.copy()
    for table in ("players", "proposals"):
        if isinstance(file := request.FILES.get(f"{table}_file"), UploadedFile):
            if len(posted.get(table, "").strip().splitlines()) > 1:
                raise Malformed(f"Either type the {table} or choose a file of them, not both.")
            posted[table] = rulesets.decoded(file.name or "The file", file.read(rulesets.LARGEST + 1))
    return posted


def _digest(reading: Reading) -> str:
    return sha256(repr(reading.rules).encode()).hexdigest()


def _start(request: HttpRequest, account: Account, reading: Reading, chosen: dict[str, Any]) -> HttpResponse:
    remarks: list[str] = []
    members = tables.members(chosen["players"], remarks)
    names = [member.name for member in members]
    own = [name for name in names if name.casefold() == chosen["you"].casefold()]
    if not names:
        raise Malformed("List the players, a row for each, under the row that names the columns.")
    if chosen["you"] and not own:
        raise Malformed(f'"{chosen["you"]}" is not among the players. Add a row for yourself.')
    settings = ("next_proposal", "threshold", "of_all_voters", "quorum", "period", "tally_by_hand")
    proposals = tables.open_proposals(chosen["proposals"], remarks)
    game = founding.found(
        hall,
        founding.free_name(account, chosen["name"], "nomic"),
        "nomic",
        names,
        preset=chosen["preset"],
        awaits_players=True,
        is_public=chosen["is_public"],
        move_in=Belongings(reading.rules, members, proposals, **{name: chosen[name] for name in settings}).move_in,
    )
    for seat in (HOST, *own):
        seating.claim(hall, game.seats.get(name=seat), account)
    welcome = "The game has moved in. Send each player their link; they are asked to ratify what you brought."
    messages.success(request, "\n".join([welcome, *remarks[:20]]))
    return redirect("host", name=game.name)
