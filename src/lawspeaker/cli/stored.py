"""The commands that name a stored game. Whoever can run them is the operator."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lawspeaker.cli import moving_in
from lawspeaker.cli.in_memory import PresetName
from lawspeaker.cli.output import AsJson, print_game, print_json, print_line, print_rule
from lawspeaker.cli.remote import TokenText, game_at

if TYPE_CHECKING:
    from lawspeaker.engine import Admin
    from lawspeaker.engine.journal import Line
    from lawspeaker.service.hall import Hall
    from lawspeaker.storage.models import StoredGame

Name = Annotated[str, typer.Argument(help="The stored game's name.")]
NameOrAddress = Annotated[str, typer.Argument(help="A stored game's name, or its address on a server.")]
Viewer = Annotated[str | None, typer.Option("--as", help="A player, or host. A spectator if left out.")]

LONGEST_INPUT = 1_000_000  # characters read; the engine's own limits are lower
LONGEST_WAIT = 100_000  # hours
LONGEST_STEP = 1_000  # hours of a wait that are stored at once, since SQLite has one writer for all games


def new(
    name: Name,
    game: Annotated[str, typer.Option(help="castle, risk, nomopoly, unicycle or nomic.")],
    players: Annotated[str, typer.Option(help="Their names in seat order, with commas between.")] = "",
    preset: PresetName = None,
    bots: Annotated[int, typer.Option(min=0, max=99, help="Further seats, which bots play.")] = 0,
    pace: Annotated[str | None, typer.Option(help="The time for a turn, such as 10m or 2d.")] = None,
    figures: Annotated[
        list[str] | None, typer.Option("--set", help="A starting figure, such as round-limit=30.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Fix the dice. Players are told that you did.")] = None,
    manual_clock: Annotated[bool, typer.Option("--manual-clock", help="Time passes only by `wait`.")] = False,
    ruleset: Annotated[Path | None, typer.Option(help="The game's own rules: a file, or a folder of them.")] = None,
    roster: Annotated[Path | None, typer.Option(help="A CSV of players: name, points, offices.")] = None,
    proposals: Annotated[Path | None, typer.Option(help="A CSV of open ones: number, title, author, text.")] = None,
    next_proposal: Annotated[int | None, typer.Option(min=1, help="The number of the next proposal.")] = None,
    threshold: Annotated[str, typer.Option(help="The share of Yes that passes: half, 2/3, 60% or all.")] = "",
    of_all_voters: Annotated[bool, typer.Option("--of-all-voters", help="Not just of the votes cast.")] = False,
    quorum: Annotated[str, typer.Option(help="How many must vote, besides the author.")] = "",
    period: Annotated[str, typer.Option(help="The time for a vote, such as 48h or 7d.")] = "",
    tally_by_hand: Annotated[bool, typer.Option("--tally-by-hand", help="The Admin only records votes.")] = False,
    ratify: Annotated[bool | None, typer.Option(help="Put it all to a vote. Usual with a roster or proposals.")] = None,
    as_json: AsJson = False,
) -> None:
    """Start a stored game, and print a link that claims each seat."""
    hall = _hall()
    from lawspeaker.engine.commands import tidy
    from lawspeaker.engine.notation import Period
    from lawspeaker.rulesets import Reading, tables
    from lawspeaker.service import founding
    from lawspeaker.service.moving_in import Belongings

    people = [player.strip() for player in tidy(players).split(",") if player.strip()]
    turn_hours = Period.hours_in(pace) if pace else None
    if not (people or roster):
        raise typer.BadParameter("Name the players with --players or --roster.")
    reading = moving_in.read_ruleset(ruleset) if ruleset else Reading()
    members = tables.members(moving_in.table_in(roster), reading.remarks)
    open_ones = tables.open_proposals(moving_in.table_in(proposals), reading.remarks)
    voting = (threshold, of_all_voters, quorum, period, tally_by_hand)
    ratify = bool(roster or proposals) if ratify is None else ratify
    belongings = Belongings(reading.rules, members, open_ones, next_proposal, *voting, ratify)
    stored = founding.found(
        hall,
        name,
        game,
        people or [member.name for member in members],
        preset=preset,
        bots=bots,
        turn_hours=turn_hours,
        figures=figures or (),
        seed=seed,
        manual_clock=manual_clock,
        move_in=belongings.move_in,
    )
    if not as_json:
        moving_in.print_summary(reading)
    print_invitations(stored, "Started", as_json, **moving_in.report_on(reading) if ruleset or reading.remarks else {})


def print_invitations(stored: StoredGame, deed: str, as_json: bool, **more: object) -> None:
    from lawspeaker.service import seating

    links = {seat.name: seating.invitation_link(seat) for seat in seating.open_seats(stored)}
    if as_json:
        print_json({"name": stored.name, "links": links, **more})
        return
    print(f'{deed} "{stored.name}". While `lawspeaker serve` runs, each link claims one seat, once:')
    for seat, link in links.items():
        print(f"  {seat:<{max(map(len, links))}}  {link}")


def invitations(name: Annotated[str, typer.Argument(help="A stored game.")], as_json: AsJson = False) -> None:
    """Print the links to a game's open seats, a new host's among them."""
    print_invitations(_open(name, None, "looked at the game as")[1], "The open seats of", as_json)


def hosts(
    name: NameOrAddress,
    dismiss: Annotated[str | None, typer.Option(metavar="USER", help="End that account's time as a host.")] = None,
    token: TokenText = None,
    as_json: AsJson = False,
) -> None:
    """List the accounts that host a game, the longest serving first. To step down, dismiss yourself."""
    if distant := game_at(name, token, None):
        names = distant.dismiss(dismiss) if dismiss else distant.hosts()
    else:
        hall, game, _ = _open(name)
        from lawspeaker.service import seating

        if dismiss:
            seat = seating.host_named(game, dismiss)
            seating.dismiss(hall, seat, by=seat)
            seating.stand_in(hall, seat, "acted as")
        names = seating.host_names(game)
    if as_json:
        print_json(names)
    else:
        print("\n".join(names) or "No account hosts it yet. `lawspeaker invitations` prints the host's link.")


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
    hall, game, seat = _open(name, actor, "acted as")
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
    hall, game, seat = _open(name, actor, "acted as")
    from lawspeaker.mail import inbox

    assert seat is not None
    return inbox.vouched_for(hall, game, seat, raw)


def wait(
    name: Name, time: Annotated[str, typer.Argument(help="Such as 96h, 30m or 4d.")], as_json: AsJson = False
) -> None:
    """Move a manual clock on."""
    hall, game, _ = _open(name)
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
        hall, game, seat = _open(name, viewer)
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
    hall, game, seat = _open(name, viewer)
    _print_lines(hall.history(game, seat), as_json, timed=True)


def verify(name: Name, as_json: AsJson = False) -> None:
    """Audit a game's hashes and dice, and replay its commands."""
    hall, game, _ = _open(name)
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


def _hall() -> Hall:
    from lawspeaker import storage

    storage.open_database()
    from lawspeaker.service.hall import Hall

    return Hall()


def _open(
    name: str, who: str | None = None, deed: str = "looked at the game as"
) -> tuple[Hall, StoredGame, str | None]:
    hall = _hall()
    from lawspeaker.service import seating
    from lawspeaker.service.hall import find

    game = find(name)
    if who is None:
        return hall, game, None
    seat = seating.seat_named(game, who)
    seating.stand_in(hall, seat, deed)
    return hall, game, seat.name


def _print_lines(lines: list[Line], as_json: bool, timed: bool = False) -> None:
    from lawspeaker.service import reports

    _print_told([reports.line(line) for line in lines], as_json, timed)


def _print_told(told: list[Any], as_json: bool, timed: bool = False) -> None:
    if as_json:
        print_json(told)
    else:
        for line in told:
            print_line(line, timed=timed)
