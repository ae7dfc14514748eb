"""The commands that start a stored game, and see to its seats."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lawspeaker.cli import moving_in
from lawspeaker.cli.in_memory import PresetName
from lawspeaker.cli.opening import Name, NameOrAddress, TokenText, game_at, open_game, open_hall
from lawspeaker.cli.output import AsJson, print_json

if TYPE_CHECKING:
    from lawspeaker.storage.models import StoredGame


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
    hall = open_hall()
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
    how = "While `lawspeaker serve` runs, each link claims one seat, once:" if links else "No seat is open."
    print(f'{deed} "{stored.name}". {how}')
    for seat, link in links.items():
        print(f"  {seat:<{max(map(len, links))}}  {link}")


def invitations(name: Name, as_json: AsJson = False) -> None:
    """Print the links to a game's open seats, a new host's among them."""
    print_invitations(open_game(name)[1], "The seats of", as_json)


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
        hall, game, _ = open_game(name)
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
