"""Accounts, sign-in links and invitations."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, password_validation, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lawspeaker.engine import HOST, Refusal
from lawspeaker.engine.seats import LONGEST_PLAYER_NAME, name_objection
from lawspeaker.service import seating, sign_in
from lawspeaker.service.hall import log
from lawspeaker.service.rates import Rate, TooOften
from lawspeaker.storage.models import Account, Seat
from lawspeaker.web.allowances import network_of
from lawspeaker.web.error_pages import dead_link, too_often
from lawspeaker.web.visits import SignedIn, hall

NAME_TAKEN = "Someone has that name. Choose another, or sign in."

NEW_ACCOUNTS = Rate("new accounts from your address", 100, minutes=60)
# The tightest counts a name and an address together, so that one stranger cannot lock a player out.
GUESSES = Rate("wrong passwords", 10, minutes=15)
GUESSES_FROM_A_NETWORK = Rate("wrong passwords from your address", 100, minutes=15)
GUESSES_AT_AN_ACCOUNT = Rate("wrong passwords for that name", 200, minutes=60)


class NewAccount(forms.Form):
    username = forms.CharField(label="Your name", max_length=LONGEST_PLAYER_NAME)
    password = forms.CharField(
        required=False,
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="Optional for now. You need one to come back from another browser.",
    )

    def clean_username(self) -> str:
        name = Account.normalize_username(" ".join(self.cleaned_data["username"].split()))
        if reason := name_objection(name, ()):
            raise forms.ValidationError(reason)
        if Account.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return str(name)

    def clean_password(self) -> str:
        if password := self.cleaned_data["password"]:
            password_validation.validate_password(password)
        return str(password)


class SignIn(LoginView):
    template_name = "web/sign_in.html"

    def post(self, request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
        network = network_of(request)
        name = Account.normalize_username(request.POST.get("username", "").strip()[:150]).upper().casefold()
        counts = {GUESSES_FROM_A_NETWORK: network, GUESSES: (name, network), GUESSES_AT_AN_ACCOUNT: name}
        try:
            # Counted before the password is tried, so that guesses sent together get no more tries.
            for rate, who in counts.items():
                rate.spend(who)
        except TooOften as refusal:
            log.warning("Refused a sign-in from %s: %s", network, refusal.reason)
            return too_often(request, refusal)
        response = super().post(request, *arguments, **named)
        if isinstance(response, HttpResponseRedirect):
            for rate, who in counts.items():
                rate.refund(who)
        return response


def arrive(request: HttpRequest, form: NewAccount, *, invited: bool = False) -> Account | None:
    """The visitor's account, made and signed in if they have just filled in the form."""
    if isinstance(request.user, Account):
        return request.user
    if not form.is_valid():
        return None
    if settings.BY_INVITATION and not invited:
        form.add_error("username", "This server is by invitation. Ask a game's host for a link to a seat.")
        return None
    try:
        NEW_ACCOUNTS.spend(network_of(request))
        account = Account.objects.create_user(
            form.cleaned_data["username"], password=form.cleaned_data["password"] or None
        )
    except TooOften as refusal:
        form.add_error("username", refusal.reason)
        return None
    except IntegrityError:
        form.add_error("username", NAME_TAKEN)
        return None
    login(request, account)
    return account


def sign_up(request: HttpRequest) -> HttpResponse:
    form = NewAccount(request.POST or None)
    if arrive(request, form):
        return redirect("new")
    return render(request, "web/sign_up.html", {"form": form})


def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    # A chat's link preview must not use the link up, so signing in takes a click.
    account = sign_in.holder(token)
    if account and request.method != "POST":
        return render(request, "web/sign_in_link.html", {"account": account})
    if account is None or not sign_in.spend(token):
        return dead_link(request, "That sign-in link has been used, or is too old. Ask the operator for another.")
    login(request, account)
    request.session["came_by_link"] = True
    return redirect("home")


@login_required
def password(request: SignedIn) -> HttpResponse:
    account = request.user
    knows_the_old = account.has_usable_password() and not request.session.get("came_by_link")
    form = (PasswordChangeForm if knows_the_old else SetPasswordForm)(account, request.POST or None)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, account)
        request.session.pop("came_by_link", None)
        messages.success(request, "Your password is set.")
        return redirect("home")
    return render(request, "web/account.html", {"form": form})


@require_POST
@login_required
def sign_out_elsewhere(request: SignedIn) -> HttpResponse:
    sign_in.sign_out_everywhere(request.user)
    update_session_auth_hash(request, request.user)
    messages.success(request, "You are signed out of every other browser.")
    return redirect("account")


def join(request: HttpRequest, token: str) -> HttpResponse:
    seat = Seat.objects.filter(invitation=token).select_related("game").first()
    if seat is None:
        return dead_link(request, "That invitation has been used. If it was by you, sign in to find the game.")
    form = NewAccount(request.POST or None, initial={"username": "" if seat.name == HOST else seat.name})
    if request.method == "POST" and (account := arrive(request, form, invited=True)):
        try:
            seating.claim(hall, seat, account)
        except Refusal as refusal:
            messages.error(request, refusal.reason)
            return redirect("home")
        return redirect("game", name=seat.game.name)
    return render(
        request, "web/join.html", {"seat": seat, "form": form, "title": hall.load_catalogue(seat.game.catalogue).title}
    )
