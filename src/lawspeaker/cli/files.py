"""The commands that move a game, or a whole server, to and from a file."""

from pathlib import Path
from typing import Annotated

import typer

from lawspeaker.cli.hosting import print_invitations
from lawspeaker.cli.opening import Name, open_game, open_hall
from lawspeaker.cli.output import AsJson, print_json

ToWrite = Annotated[Path, typer.Argument(help="The file to write.")]


def export(
    name: Name,
    file: ToWrite,
    viewer: Annotated[str | None, typer.Option("--as", help="Hold only what this player, or host, knows.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a game to one portable file: whole, with every secret, or as one viewer knows it."""
    hall, game, seat = open_game(name, viewer)
    from lawspeaker.service import exporting
    from lawspeaker.storage.files import written_whole

    with written_whole(file) as output:
        output.writelines(exporting.as_known_to(hall, game, seat) if seat else exporting.whole(hall, game))
    _wrote(file, f"what {seat} knows of the game" if seat else "the whole game, secrets included", as_json)


def import_(
    file: Annotated[Path, typer.Argument(help="A file from `export`, or from a game's download link.")],
    name: Annotated[str | None, typer.Option(help="The game's name here, if not the one that it had.")] = None,
    as_json: AsJson = False,
) -> None:
    """Store an exported game, and print a link that claims each seat."""
    hall = open_hall()
    from lawspeaker.service import importing

    with file.open(encoding="utf-8-sig") as opened:
        print_invitations(importing.bring_in(hall, opened, name), "Imported", as_json)


def backup(file: ToWrite, as_json: AsJson = False) -> None:
    """Copy every game and account to one file. Servers may go on running."""
    from lawspeaker import storage

    storage.open_database(migrate=False)
    from lawspeaker.storage import backups

    backups.back_up(file)
    _wrote(file, "every game and account, secrets included", as_json)


def restore(file: Annotated[Path, typer.Argument(help="A file from `backup`.")]) -> None:
    """Put a backup into an empty data folder or database."""
    from lawspeaker import storage

    storage.open_database(migrate=False)
    from lawspeaker.storage import backups

    backups.restore(file)
    print("Restored. The time since the backup will count as an outage.")


def _wrote(file: Path, holding: str, as_json: bool) -> None:
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        print(f"{file} holds {holding}.")
