"""The commands that need no stored game."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from lawspeaker.cli.output import AsJson, pairs, print_json, print_rule, progress

GameName = Annotated[str, typer.Argument(help="castle, risk, nomopoly, unicycle or nomic.")]
PresetName = Annotated[str | None, typer.Option(help="The starting rules. The game's first preset if left out.")]


def rules(game: GameName, preset: PresetName = None, as_json: AsJson = False) -> None:
    """List every rule that a game could enact."""
    from lawspeaker import games
    from lawspeaker.engine import Admin, report

    catalogue = games.load(game)
    view = Admin.found(catalogue, [f"p{seat}" for seat in range(catalogue.players[0])], preset=preset).view(None)
    listed = [report.rule(view, rule) for rule in catalogue.rules]
    if as_json:
        print_json(listed)
    else:
        for rule in listed:
            print_rule(rule)


def play(
    files: Annotated[list[Path], typer.Argument(help="Scenario files.")],
    history: Annotated[bool, typer.Option("--history", help="Print each game's public history.")] = False,
) -> None:
    """Run scenario files in memory, and check what they expect."""
    from lawspeaker.engine import counted
    from lawspeaker.simulation import scenario

    failed = False
    for path in files:
        try:
            played = scenario.play(path)
        except scenario.ScenarioFailed as failure:
            print(failure, file=sys.stderr)
            failed = True
            continue
        for line in played.admin.history(None) if history else ():
            print(line.text)
        print(f"{path}: {counted(played.expectations_met, 'expectation')} met")
    raise typer.Exit(failed)


def simulate(
    game: GameName,
    preset: PresetName = None,
    players: Annotated[int | None, typer.Option(help="Bots in each game.  [default: 4]")] = None,
    games: Annotated[int, typer.Option(min=1)] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 1,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes.  [default: one for each core]")] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is here.")
    ] = None,
    bot: Annotated[
        list[Path] | None,
        typer.Option(help="Your own Python file, to play the first seat. Repeat for the next."),
    ] = None,
    chaos: Annotated[
        bool, typer.Option("--chaos", help="Change the rules and the players at random, and look for faults.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Have bots play many games in memory."""
    import msgspec

    from lawspeaker.simulation import batch

    with progress("Playing", games) as show:
        summary = batch.simulate(
            game,
            preset=preset,
            players=players,
            games=games,
            seed=seed,
            workers=workers,
            chaos=chaos,
            bots=bot or (),
            cluster=cluster,
            progress=show,
        )
    if as_json:
        print_json(msgspec.to_builtins(summary))
    else:
        print(f"{summary.games} games and {summary.orders:,} orders in {summary.seconds:.1f} seconds")
        print(f"Endings: {pairs(summary.endings)}")
        print(f"Wins by seat: {', '.join(map(str, summary.wins_by_seat))}")
        idle = {
            "were never enacted": summary.never_enacted,
            "never fired": summary.never_fired,
            "were never repealed": summary.never_repealed,
        }
        for what, ids in idle.items():
            if ids is not msgspec.UNSET:
                print(f"Rules that {what}: {', '.join(ids) or 'none'}")
        print(f"Faults: {summary.faults}", *summary.fault_reports, sep="\n")
    if summary.faults:
        print(f"The rules' code failed {summary.faults} times.", file=sys.stderr)
        raise typer.Exit(1)
