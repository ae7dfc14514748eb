"""A game's secrets, as its own description lists them. The list owes nothing to the rules' `seen_by`."""

from pathlib import Path
from typing import Literal

import msgspec

from lawspeaker import games
from lawspeaker.engine import PLAYERS

FOLDER = Path(__file__).parent / "secrets"
SHARED = FOLDER / "_procedure.toml"


class Secret(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    kept_in: tuple[str, ...]  # ids of attributes, variables or kinds of piece
    known_to: Literal["nobody", "owner"]  # the owner is the player in a cell's key, or the owner of its piece
    sealed_by: tuple[str, ...] = ()  # ids of the commands that set it
    examples: tuple[str, ...] = ()  # different ways to type such a command, if no bot gives one
    drawn: bool = False  # whether chance sets it
    held_in: str | None = None  # the id of a cell with the same key that names the owner, where the piece has none
    public_when: str | None = None  # the id of a cell with the same key that is set once all may know


class Listing(msgspec.Struct, forbid_unknown_fields=True):
    secret: tuple[Secret, ...]


def secrets_of(game_name):
    path = FOLDER / f"{game_name}.toml"
    assert path.exists(), f"Every game must list its secrets, even if it has none. Write secrets/{path.name}."
    stored = {cell.id for rule in games.load(game_name).rules for part in rule.parts for cell in part.stored.values()}
    return (*_read(path), *(secret for secret in _read(SHARED) if stored.issuperset(secret.kept_in)))


def _read(path):
    return msgspec.toml.decode(path.read_bytes(), type=Listing).secret


def cells_kept_from(viewer, secret, admin):
    """The cells of this secret that the viewer may not know just now, as (table, key) to value."""
    tables = admin.snapshot().tables
    public = {key for key, value in tables.get(secret.public_when, ()) if value}
    public |= {key for key, holder in tables.get(secret.held_in, ()) if holder == viewer}
    return {
        (table, key): value
        for table in secret.kept_in
        for key, value in tables.get(table, ())
        if key not in public and not (secret.known_to == "owner" and viewer in _owners(admin.game, table, key))
    }


def _owners(game, table, key):
    kinds = game.law.stored[table].pieces
    for pieces, part in zip(kinds, key if len(kinds) > 1 else (key,), strict=False):
        if pieces is PLAYERS:
            yield part
        elif pieces and pieces.owner and game[pieces.owner, part]:
            yield game[pieces.owner, part]
