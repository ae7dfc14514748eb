"""A player's address and notices, the links in our letters, and a game's mail page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from lawspeaker.engine import Refusal
from lawspeaker.mail import channels, configuration, inbox, letters, mailboxes
from lawspeaker.storage.mail import Channel, Frequency, Mailbox, Subscription
from lawspeaker.storage.models import Account
from lawspeaker.web.error_pages import dead_link, notice
from lawspeaker.web.views import feeds
from lawspeaker.web.visits import SignedIn, Visit, game_page, hall


class AddressForm(forms.Form):
    address = forms.EmailField(label="E-mail address", max_length=254, help_text="No other player ever sees it.")


class NoticesForm(forms.Form):
    frequency = forms.ChoiceField(label="Send me notices", choices=Frequency.choices, widget=forms.RadioSelect)


class GameForm(forms.Form):
    frequency = forms.ChoiceField(
        label="Notices of this game",
        choices=[("", "As for my other games"), *Frequency.choices],
        widget=forms.RadioSelect,
        required=False,
    )
    mailing_list = forms.EmailField(
        required=False,
        max_length=254,
        help_text="If the game is played on a list, its address. What you send there then counts without a "
        "confirmation, when your signature survives.",
    )


@login_required
def account_page(request: SignedIn) -> HttpResponse:
    account = request.user
    mailbox = Mailbox.objects.filter(account=account).first() if account.email else None
    address = AddressForm(request.POST if "address" in request.POST else None)
    notices = NoticesForm(request.POST if "frequency" in request.POST else None)
    if address.is_valid():
        try:
            mailboxes.ask_to_verify(account, address.cleaned_data["address"])
            return _saved(request, f"A link is on its way to {address.cleaned_data['address']}. Open it here.")
        except Refusal as refusal:
            address.add_error("address", refusal.reason)
    elif mailbox and notices.is_valid():
        mailboxes.set_frequency(mailbox, notices.cleaned_data["frequency"])
        return _saved(request, "That is saved, for all your games but any that you have set to Never.")
    elif "remove" in request.POST:
        mailboxes.set_address(account, "")
        return _saved(request, "Your address is removed.")
    notices = NoticesForm(initial={"frequency": mailbox and mailbox.frequency})
    return render(
        request, "web/mail/account.html", {"address": address, "notices": notices, "set_up": configuration.is_set_up()}
    )


@login_required
def verify(request: SignedIn, token: str) -> HttpResponse:
    account = request.user
    address = mailboxes.address_in(account, token)
    if address is None:
        return dead_link(request, "That link has been used, is too old, or is for another account.")
    if request.method != "POST":
        return _ask(request, "Confirm your address", f"Mail for {account.username} will go to {address}.", "Confirm")
    try:
        mailboxes.set_address(account, address)
    except Refusal as refusal:
        messages.error(request, refusal.reason)
        return redirect("mail")
    return _saved(request, "Your address is confirmed.")


@csrf_exempt  # a mail service posts here with no cookie (RFC 8058), and the token is the proof
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    mailbox = Mailbox.objects.filter(unsubscribe_token=token).first()
    if mailbox is None:
        return dead_link(request, "That link was for an address that gets no more mail from here.")
    if request.method != "POST":
        return _ask(request, "Stop notices", "You will get no more notices from any game on this server.", "Stop them")
    mailboxes.set_frequency(mailbox, Frequency.OFF)
    return notice(request, "Notices are off", "You can turn them on again from your account's page.")


def confirm(request: HttpRequest, token: str) -> HttpResponse:
    message = inbox.held(token)
    if message is None:
        return dead_link(request, "That message has been confirmed already, or is too old. Send it again if need be.")
    if request.method != "POST":  # a mail service may open the link to scan it
        words = f"This came to {message.subscription.game.name} in your name. If it is not yours, just close this page."
        try:
            actions = "\n".join(inbox.would_do(hall, message))
        except Refusal as refusal:
            return notice(request, "It can no longer be carried out", str(refusal))
        return _ask(request, "Did you send this?", words, "Yes, carry it out", quoted=actions)
    outcome = inbox.confirm(hall, message)
    if outcome.refusal:
        return notice(request, "It was refused", str(outcome.refusal))
    return notice(request, "It is carried out", "An answer that says what happened is on its way to you.")


@game_page
def in_a_game(visit: Visit) -> HttpResponse:
    request, account = visit.request, visit.request.user
    subscription = None
    if visit.seat and isinstance(account, Account) and account.email and configuration.is_set_up():
        subscription = mailboxes.subscription_of(account, visit.game)
    if request.method == "POST":
        if "channel" in request.POST:
            _set_channel(visit, request.POST["channel"].strip())
        elif subscription:
            _set_notices(request, subscription)
        else:
            raise Http404
        return redirect(visit.url("game-mail"))
    channel = Channel.objects.filter(game=visit.game).first()
    return visit.page(
        "mail/game.html",
        set_up=configuration.is_set_up(),
        form=subscription and GameForm(initial=vars(subscription)),
        open_address=configuration.tagged(visit.game.name),
        reply_address=subscription and configuration.tagged(letters.reply_tag(subscription)),
        feed=feeds.address(visit.game, visit.seat),
        service=channel and _service(channel),
        is_failing=channel and channel.failures,
    )


def _set_notices(request: HttpRequest, subscription: Subscription) -> None:
    if "renew" in request.POST:
        mailboxes.renew_secret(subscription)
        messages.success(request, "You have a new reply address, and the old one proves nothing.")
        return
    form = GameForm(request.POST)
    if not form.is_valid():
        raise Refusal("That is not the address of a list.")
    Subscription.objects.filter(pk=subscription.pk).update(**form.cleaned_data, not_before=0)
    messages.success(request, "That is saved.")


def _set_channel(visit: Visit, typed: str) -> None:
    visit.actor(as_host=True)
    if typed:
        channels.connect(hall, visit.game, typed)
    else:
        Channel.objects.filter(game=visit.game).delete()
    messages.success(visit.request, "The latest event is on its way there." if typed else "Nothing more is posted.")


def _service(channel: Channel) -> str:
    try:
        return channels.destination(channel.address)[0]
    except Refusal:
        return "a channel that the operator no longer allows"


def _saved(request: HttpRequest, words: str) -> HttpResponse:
    messages.success(request, words)
    return redirect("mail")


def _ask(request: HttpRequest, heading: str, words: str, button: str, **more: Any) -> HttpResponse:
    return render(request, "web/mail/ask.html", {"heading": heading, "words": words, "button": button, **more})
