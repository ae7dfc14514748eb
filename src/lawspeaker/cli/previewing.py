"""The command that tries a proposal."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lawspeaker.cli.opening import Name, Viewer, open_game
from lawspeaker.cli.output import AsJson, print_json, print_section, progress, wrapped

if TYPE_CHECKING:
    from lawspeaker.simulation.previews.case import Case
    from lawspeaker.simulation.previews.findings import Games, Preview
    from lawspeaker.simulation.previews.statistics import Comparison


def preview(
    name: Name,
    number: Annotated[int, typer.Argument(help="An open proposal's number.")],
    viewer: Viewer = None,
    pairs: Annotated[int | None, typer.Option(min=0, max=10_000, help="Pairs of bots' games.  [default: 100]")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes.  [default: one for each core]")
    ] = None,
    scenario: Annotated[Path | None, typer.Option(help="Write a file here that reproduces any fault.")] = None,
    as_json: AsJson = False,
) -> None:
    """Try an open proposal on a copy of the game, as one viewer knows it."""
    hall, game, seat = open_game(name, viewer)
    import msgspec

    from lawspeaker.service.previews import take_case
    from lawspeaker.simulation.previews.glance import glance
    from lawspeaker.simulation.previews.statistics import FEWEST_PAIRS

    case = take_case(hall, game, seat, number)
    found = glance(case, FEWEST_PAIRS if pairs is None else pairs)
    if not as_json:
        _print_effects(found)
    if not found.is_finished:
        found = _with_games(case, found, workers)
    if scenario and found.troubles:
        scenario.write_text(found.troubles[0].scenario, encoding="utf-8")
    if as_json:
        print_json(msgspec.to_builtins(found))
        return
    if found.games:
        _print_section("Bots' games", _games_in_words(found.games))
    troubles = [f"{t.when}: {t.what}{'' if t.is_new else ' That happens without it too.'}" for t in found.troubles]
    replay = f"To see it: lawspeaker play {scenario}" if scenario else "Add --scenario FILE for a file that shows it."
    _print_section("What went wrong", troubles and [*troubles, replay])
    _print_section("Notes", found.notes)
    print(f"\nVerdict: {found.verdict}", wrapped(found.headline, "  "), sep="\n")


def _with_games(case: Case, found: Preview, count: int | None) -> Preview:
    from lawspeaker.simulation.previews import workers

    count = count or workers.usual_workers()
    with workers.pool(count) as pool, progress("Bots are playing it", found.pairs_wanted) as show:

        def go_on(played: int) -> bool:
            show(played)
            return True

        return workers.play_games(pool, count, case, found, go_on)


def _print_effects(found: Preview) -> None:
    print(f'If proposal {found.proposal}, "{found.title}", passes')
    _print_section("The rules", [*found.rules, *found.relations])
    _print_section("The game", found.board)
    _print_section("The Admin would say", found.announcements)
    sys.stdout.flush()


def _print_section(heading: str, lines: list[str]) -> None:
    print_section(heading, [line.replace("\n", " ") for line in lines])


def _games_in_words(games: Games) -> list[str]:
    lines = [games.summary, *(_compared(f"{each.name} wins", each, "{:.0%}", 100) for each in games.chances)]
    if games.no_winner and (games.no_winner.before.value or games.no_winner.after.value):
        lines.append(_compared("Nobody wins", games.no_winner, "{:.0%}", 100))
    if games.length:
        lines.append(_compared(f"{games.length.name.capitalize()} left", games.length, "{:.1f}", 1))
    lines += [f'"{each.title}" acted in {each.games} of {games.pairs} games.' for each in games.firing]
    return [*lines, games.caveat]


def _compared(what: str, each: Comparison, form: str, scale: int) -> str:
    before, after = (f"{form} ({form} to {form})".format(e.value, e.low, e.high) for e in (each.before, each.after))
    change = "{:+.0f} ({:+.0f} to {:+.0f})".format(
        *(scale * x for x in (each.change.value, each.change.low, each.change.high))
    )
    return f"{what}: {before} without it, {after} with it; {change if each.is_clear else 'no clear effect'}."
