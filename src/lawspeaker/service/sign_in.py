"""Signing in by a one-time link, and signing out everywhere."""

import time

from django.core.exceptions import ValidationError
from django.db.models import F

from lawspeaker.engine import Malformed
from lawspeaker.engine.codec import digest
from lawspeaker.service import seating, uptime
from lawspeaker.service.hall import Hall
from lawspeaker.storage import news
from lawspeaker.storage.models import Account, LoginLink, new_token

LASTS = 24 * 3600  # seconds


def account_named(username: str) -> tuple[Account, bool]:
    """The account, and whether it had to be made."""
    account = Account.objects.filter(username__iexact=username).first()
    if account:
        return account, False
    account = Account(username=username)
    account.set_unusable_password()
    try:
        account.full_clean()
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
    account.save()
    return account, True


def existing_account(username: str) -> Account:
    account = Account.objects.filter(username__iexact=username.strip()).first()
    if account is None:
        raise Malformed(f'There is no account "{username.strip()}".')
    return account


def link_for(hall: Hall, account: Account) -> str:
    for seat in account.seats.select_related("game"):
        seating.stand_in(hall, seat, "made a sign-in link for the account of")
    token = new_token()
    LoginLink.objects.filter(expires__lt=time.time()).delete()
    LoginLink.objects.create(digest=digest(token), account=account, expires=time.time() + LASTS)
    return f"{uptime.public_url()}/sign-in/{token}"


def sign_out_everywhere(account: Account) -> None:
    Account.objects.filter(pk=account.pk).update(sign_outs=F("sign_outs") + 1)
    LoginLink.objects.filter(account=account).delete()
    account.refresh_from_db()
    news.spread()


def lock_out(username: str) -> None:
    account = existing_account(username)
    account.set_unusable_password()
    account.save(update_fields=("password",))
    account.tokens.all().delete()
    sign_out_everywhere(account)


def holder(token: str) -> Account | None:
    link = LoginLink.objects.filter(digest=digest(token), expires__gt=time.time()).first()
    return link.account if link else None


def spend(token: str) -> bool:
    """True for the one caller who gets to use the link."""
    deleted, _ = LoginLink.objects.filter(digest=digest(token)).delete()
    return deleted > 0
