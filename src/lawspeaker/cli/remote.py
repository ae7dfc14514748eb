"""Tokens, and reaching a game on another machine with one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated

import typer

from lawspeaker.cli.output import AsJson, print_json

if TYPE_CHECKING:
    from lawspeaker.client import Game

TokenText = Annotated[
    str | None, typer.Option("--token", envvar="LAWSPEAKER_TOKEN", help="Your token, for a game given by its address.")
]
User = Annotated[str, typer.Argument(help="The account's name.")]


def game_at(address: str, token: str | None, role: str | None) -> Game | None:
    """None for the plain name of a stored game."""
    if "/" not in address:
        return None
    parts = re.match(r"(https?://[^/?#]+)/(?:g|api/games)/([^/?#]+)", address.strip(), re.IGNORECASE)
    if parts is None:
        raise typer.BadParameter("A game's address looks like https://nomic.example.org/g/spring/", param_hint="NAME")
    from lawspeaker.client import Client

    return Client(parts[1].lower(), token).game(parts[2], role)


def token(
    user: User,
    label: Annotated[str, typer.Option("--name", help="A name to know it by.")] = "Made by the operator",
    game: Annotated[str | None, typer.Option(help="The one stored game that it is good for.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print a new token, with which a program can play as an account. The account is made if it is new."""
    from lawspeaker import storage

    storage.open_database()
    from lawspeaker.service import seating, sign_in
    from lawspeaker.service import tokens as issuing
    from lawspeaker.service.admission import Caller, seats_of
    from lawspeaker.service.hall import Hall, find

    only, hall = find(game) if game else None, Hall()
    account, _ = sign_in.account_named(user.strip())
    secret = issuing.make(account, label, only)
    for seat in seats_of(Caller(account)):
        if only in (None, seat.game):
            seating.stand_in(hall, seat, "made a token for the account of")
    if as_json:
        print_json({"token": secret})
    else:
        print(secret)


def tokens(
    user: User,
    revoke: Annotated[int | None, typer.Option(min=1, max=2**62, help="The number of one to revoke.")] = None,
    as_json: AsJson = False,
) -> None:
    """List an account's tokens, or revoke one."""
    from lawspeaker import storage

    storage.open_database()
    from lawspeaker.engine import Refusal
    from lawspeaker.service import reports
    from lawspeaker.service import tokens as issuing
    from lawspeaker.storage.models import Account

    account = Account.objects.filter(username__iexact=user.strip()).first()
    if account is None:
        raise Refusal(f'There is no account "{user}".')
    if revoke:
        issuing.revoke(account, revoke)
    held = [
        {"number": each.pk, "name": each.label, "game": each.game and each.game.name, "made": reports.moment(each.made)}
        for each in account.tokens.select_related("game").order_by("pk")
    ]
    if as_json:
        print_json(held)
        return
    for each in held:
        print(f"{each['number']:>5}  {each['made']}  {each['name']} ({each['game'] or 'all games'})")
    if not held:
        print(f"{account.username} has no token.")
