"""The commands that play a game, and look at it."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lawspeaker.cli.opening import Name, NameOrAddress, TokenText, Viewer, game_at, open_game
from lawspeaker.cli.output import AsJson, print_game, print_json, print_line, print_rule

if TYPE_CHECKING:
    from lawspeaker.engine import Admin
    from lawspeaker.engine.journal import Line

LONGEST_INPUT = 1_000_000  # characters read; the engine's own limits are lower
LONGEST_WAIT = 100_000  # hours
LONGEST_STEP = 1_000  # hours of a wait that are stored at once, since SQLite has one writer for all games


def do(
    name: NameOrAddress,
    actor: Annotated[str | None, typer.Option("--as", help="A player, or host.")] = None,
    command: Annotated[
        str | None, typer.Argument(help="A command or a sheet of orders. - reads standard input.")
    ] = None,
    mail: Annotated[Path | None, typer.Option(help="A saved e-mail to take the actions from instead.")] = None,
    script: Annotated[Path | None, typer.Option(help="A rule script to attach.")] = None,
    token: TokenText = None,
    as_json: AsJson = False,
) -> None:
    """Give a command, or a sheet of orders, as a player or as the host."""
    distant = game_at(name, token, actor)
    if actor is None and not distant:
        raise typer.BadParameter("Say whose command it is: a player's, or the host's.", param_hint="--as")
    if mail and distant:
        raise typer.BadParameter("Only the operator can vouch for a mail, on the server itself.", param_hint="--mail")
    if mail and actor is not None and command is None and not script:
        _print_lines(_do_by_mail(name, actor, mail), as_json)
        return
    if mail or command is None:
        raise typer.BadParameter("Give either a command or --mail. A script goes with a command.")
    text = sys.stdin.read(LONGEST_INPUT) if command == "-" else command
    source = None
    if script:
        with script.open(encoding="utf-8-sig") as file:
            source = file.read(LONGEST_INPUT)
    if distant:
        _print_told(distant.do(text, source), as_json)
        return
    hall, game, seat = open_game(name, actor, "acted as")
    assert seat is not None
    offered = game.seats.filter(name=seat, account__isnull=False).exclude(invitation="")
    was_on_offer = offered.exists()
    _print_lines(hall.submit(game, seat, text, source), as_json)
    if not (was_on_offer or as_json) and (handed_over := offered.first()):
        from lawspeaker.service import seating

        print(f"Whoever uses this link takes the seat: {seating.invitation_link(handed_over)}")


def _do_by_mail(name: str, actor: str, path: Path) -> list[Line]:
    from lawspeaker.mail.message import LARGEST

    with path.open("rb") as file:
        raw = file.read(LARGEST + 1)
    hall, game, seat = open_game(name, actor, "acted as")
    from lawspeaker.mail import inbox

    assert seat is not None
    return inbox.vouched_for(hall, game, seat, raw)


def wait(
    name: Name, time: Annotated[str, typer.Argument(help="Such as 96h, 30m or 4d.")], as_json: AsJson = False
) -> None:
    """Move a manual clock on."""
    hall, game, _ = open_game(name)
    from lawspeaker.engine import Refusal
    from lawspeaker.engine.notation import Period
    from lawspeaker.engine.values import HOUR

    hours = Period.hours_in(time)
    if not 0 <= hours <= LONGEST_WAIT:
        raise Refusal(f"The clock moves only forwards, by at most {LONGEST_WAIT:,} hours at a time.")

    def step(admin: Admin) -> list[Line]:
        if not admin.clock_is_manual or game.awaits_players:
            raise Refusal(f'"{game.name}" runs on the real clock. Start a game with --manual-clock to use `wait`.')
        admin.set_clock(step=min(hours, LONGEST_STEP) * HOUR)
        return admin.history(None)

    lines = hall.change(game, step)
    while (hours := hours - LONGEST_STEP) > 0:
        lines += hall.change(game, step)
    _print_lines(lines, as_json)


def show(
    name: NameOrAddress,
    viewer: Viewer = None,
    rules: Annotated[bool, typer.Option("--rules", help="Print the text of the rules in force instead.")] = False,
    token: TokenText = None,
    as_json: AsJson = False,
) -> None:
    """Print all that one viewer can see of a game."""
    if distant := game_at(name, token, viewer):
        whole: dict[str, Any] = dict(distant.view())
    else:
        hall, game, seat = open_game(name, viewer)
        from lawspeaker.service import reports

        with hall.reading(game) as admin:
            whole = admin.read(seat, lambda view: reports.whole(game, admin, view))
    if as_json:
        print_json(whole)
    elif rules:
        for rule in whole["rules"]:
            print_rule(rule)
    else:
        print_game(whole)


def log(name: NameOrAddress, viewer: Viewer = None, token: TokenText = None, as_json: AsJson = False) -> None:
    """Print one viewer's history of a game."""
    if distant := game_at(name, token, viewer):
        _print_told(list(distant.history()), as_json, timed=True)
        return
    hall, game, seat = open_game(name, viewer)
    _print_lines(hall.history(game, seat), as_json, timed=True)


def verify(name: Name, as_json: AsJson = False) -> None:
    """Audit a game's hashes and dice, and replay its commands."""
    hall, game, _ = open_game(name)
    from lawspeaker.service import auditing

    counts = auditing.verify(game, hall.load_catalogue(game.catalogue))
    if as_json:
        print_json(counts)
    else:
        print(
            "The game is sound. Entries checked: {entries}. Draws of the dice checked: {draws}. Entries replayed: "
            "{replayed}. Not replayed, as they hold no command or predate a rule's revision: {not_replayed}.".format(
                **counts
            )
        )


def _print_lines(lines: list[Line], as_json: bool, timed: bool = False) -> None:
    from lawspeaker.service import reports

    _print_told([reports.line(line) for line in lines], as_json, timed)


def _print_told(told: list[Any], as_json: bool, timed: bool = False) -> None:
    if as_json:
        print_json(told)
    else:
        for line in told:
            print_line(line, timed=timed)
