"""Reaching the game that a command names: one that is stored here, or one on a server."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from lawspeaker.client import Game
    from lawspeaker.service.hall import Hall
    from lawspeaker.storage.models import StoredGame

Name = Annotated[str, typer.Argument(help="The stored game's name.")]
NameOrAddress = Annotated[str, typer.Argument(help="A stored game's name, or its address on a server.")]
Viewer = Annotated[str | None, typer.Option("--as", help="A player, or host. A spectator if left out.")]
TokenText = Annotated[
    str | None, typer.Option("--token", envvar="LAWSPEAKER_TOKEN", help="Your token, for a game given by its address.")
]


def open_hall() -> Hall:
    """Call it before importing anything that uses the database."""
    from lawspeaker import storage

    storage.open_database()
    from lawspeaker.service.hall import Hall

    return Hall()


def open_game(
    name: str, who: str | None = None, deed: str = "looked at the game as"
) -> tuple[Hall, StoredGame, str | None]:
    """With the name of the seat that `who` means. If an account holds that, the players are told of the deed."""
    hall = open_hall()
    from lawspeaker.service import seating
    from lawspeaker.service.hall import find

    game = find(name)
    if who is None:
        return hall, game, None
    seat = seating.seat_named(game, who)
    seating.stand_in(hall, seat, deed)
    return hall, game, seat.name


def game_at(address: str, token: str | None, role: str | None) -> Game | None:
    """None for the plain name of a stored game."""
    if "/" not in address:
        return None
    parts = re.match(r"(https?://[^/?#]+)/(?:g|api/games)/([^/?#]+)", address.strip(), re.IGNORECASE)
    if parts is None:
        raise typer.BadParameter("A game's address looks like https://nomic.example.org/g/spring/", param_hint="NAME")
    from lawspeaker.client import Client

    return Client(parts[1].lower(), token).game(parts[2], role)
