"""The operator's commands for accounts and their tokens."""

import sys
from typing import Annotated

import typer

from lawspeaker.cli.opening import open_hall
from lawspeaker.cli.output import AsJson, print_json

User = Annotated[str, typer.Argument(help="The account's name.")]


def login_link(user: User) -> None:
    """Print a link that signs someone in, once, within a day. The account is made if it is new."""
    hall = open_hall()
    from lawspeaker.service import sign_in

    account, is_new = sign_in.account_named(user.strip())
    if is_new:
        print(f'There was no account "{account.username}", so it has been made.', file=sys.stderr)
    print(sign_in.link_for(hall, account))


def sign_out(user: User) -> None:
    """Lock whoever holds an account out of it, until you give its owner a login-link."""
    open_hall()
    from lawspeaker.service import sign_in

    sign_in.lock_out(user)
    print("Its sessions, links, tokens and password no longer work.")


def token(
    user: User,
    label: Annotated[str, typer.Option("--name", help="A name to know it by.")] = "Made by the operator",
    game: Annotated[str | None, typer.Option(help="The one stored game that it is good for.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print a new token, with which a program can play as an account. The account is made if it is new."""
    hall = open_hall()
    from lawspeaker.service import seating, sign_in
    from lawspeaker.service import tokens as issuing
    from lawspeaker.service.hall import find

    only = find(game) if game else None
    account, _ = sign_in.account_named(user.strip())
    secret = issuing.make(account, label, only)
    for seat in account.seats.select_related("game"):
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
    open_hall()
    from lawspeaker.service import reports, sign_in
    from lawspeaker.service import tokens as issuing

    account = sign_in.existing_account(user)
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
