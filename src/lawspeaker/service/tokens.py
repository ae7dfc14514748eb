"""Tokens, with which a program plays as an account."""

import secrets
import time

from lawspeaker.engine import Malformed, Refusal, codec
from lawspeaker.engine.commands import tidy
from lawspeaker.service.admission import Caller, Stranger
from lawspeaker.storage import news
from lawspeaker.storage.models import Account, StoredGame, Token

MOST_TOKENS = 50  # for one account
LONGEST_LABEL = 60
PREFIX = "lawspeaker_"  # so that one is known for what it is, wherever it turns up


def make(account: Account, label: str, game: StoredGame | None = None) -> str:
    """The token itself, which cannot be had again."""
    label = " ".join(tidy(label).split())
    if not 0 < len(label) <= LONGEST_LABEL:
        raise Malformed(f"Give the token a name of up to {LONGEST_LABEL} characters, to know it by.")
    if account.tokens.count() >= MOST_TOKENS:
        raise Refusal(f"One account may have {MOST_TOKENS} tokens. Revoke one first.")
    secret = PREFIX + secrets.token_urlsafe(32)
    account.tokens.create(label=label, game=game, digest=codec.digest(secret), made=time.time())
    return secret


def revoke(account: Account, number: int) -> None:
    deleted, _ = account.tokens.filter(pk=number).delete()
    if not deleted:
        raise Refusal(f"{account.username} has no token number {number}.")
    news.spread()


def bearer(authorization: str) -> Caller:
    """Whoever sent this Authorization header."""
    scheme, _, secret = authorization.strip().partition(" ")
    tokens = Token.objects.filter(digest=codec.digest(secret.strip()), account__is_active=True)
    token = tokens.select_related("account").first()
    if scheme.lower() != "bearer" or token is None:
        raise Stranger("That token is not known here. It may have been revoked.")
    return Caller(token.account, token)
