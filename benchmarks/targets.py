"""Every target for speed, measured beside the peers in one run, as one table. `make bench` installs the peers."""

import argparse
import time
from collections.abc import Callable, Iterator
from math import ceil
from statistics import median
from typing import NamedTuple

import bots
import engine
import interfaces
import previews
import scale
import served
from serving import new_site

from lawspeaker.simulation.batch import simulate


class Row(NamedTuple):
    work: str
    figure: str
    target: str
    verdict: str


def at_most(work: str, figure: float, target: float, unit: str, detail: str = "") -> Row:
    shown = f"{figure:,.0f}" if figure >= 10 else f"{figure:.2f}"
    return Row(work, f"{shown}{unit}{detail}", f"{target:,}{unit}", "met" if figure <= target else "**missed**")


def beside(work: str, ours: float, peers: float | None, times: int, unit: str) -> Row:
    if peers is None:
        return Row(work, f"{ours:,.0f} {unit}", f"{times} times the peer", "no peer is installed")
    figure = f"{ours:,.0f} {unit}: {ours / peers:.1f} times the peer's {peers:,.0f}"
    return Row(work, figure, f"{times} times", "met" if ours >= times * peers else "**missed**")


def in_process() -> Iterator[Row]:
    figures = engine.compare(rounds=5, seconds=1)
    for size, units in engine.SIZES.items():
        work = f"Reference move in process, {units:,} idle units"
        yield beside(work, figures[size], (figures["boardgame_io"] or {}).get(size), 4, "a second")


def served_and_stored() -> Iterator[Row]:
    figures = served.compare(games=25, rounds=3, seconds=2, alone=False)
    for (size, units), times in zip(served.SIZES.items(), (3, 10), strict=True):
        work = f"Reference move served and stored, {units:,} idle units"
        yield beside(work, figures[size], served.best_peer(figures, size), times, "a second")


def bot_play() -> Iterator[Row]:
    figures = bots.compare()
    for game in bots.BATCHES:
        yield beside(f"Bots' orders in `{game}`, one core", figures[game], figures.get("diplomacy"), 2, "a second")
    alone = beside(
        "Such orders in `risk`, with no bot", figures["risk with no bot"], figures.get("diplomacy"), 2, "a second"
    )
    yield alone._replace(target="none", verdict="")


def whole_games() -> Iterator[Row]:
    played = simulate("nomopoly", preset="full", games=24, workers=2)
    rate = 60 * played.games / played.seconds
    verdict = "met" if rate >= 100 and not played.faults else "**missed**"
    yield Row("Games of `nomopoly` `full`, two cores", f"{rate:.0f} a minute", "100 a minute", verdict)


def growth() -> Iterator[Row]:
    figure = scale.old_and_new(100_000)["old_to_new"]
    yield at_most("A served move after 100,000 entries, over one in a new game", figure, 1.2, " times")
    figure = engine.slowing(engine.new_game(200), engine.new_game(2000))
    yield at_most("A move with 2,000 pieces, over one with 200", figure, 1.2, " times")


def other_rules() -> Iterator[Row]:
    figure = engine.slowing(engine.new_game(0), engine.new_game(0, other_rules=100))
    yield at_most("A move with 100 rules that it does not concern, over one with none", figure, 1.05, " times")


def old_game() -> Iterator[Row]:
    parts = (interfaces.opening, interfaces.pages, interfaces.looking_back)
    opening, pages, past = interfaces.measure(100_000, parts)
    yield at_most("Opening a game of 100,000 entries cold", opening["Opening it cold"][0], 300, " ms")
    for work, spans, target in (("Its slowest page", pages, 50), ("A point in its past", past, 200)):
        figure, slowest = max((sorted(each)[ceil(0.95 * len(each)) - 1], what) for what, each in spans.items())
        once, longest = max((max(each), what) for what, each in spans.items())
        detail = f" ({slowest}). The longest of all took {once:,.0f} ms ({longest})"
        yield at_most(f"{work}, at the 95th percentile", figure, target, " ms", detail)


def preview_games() -> Iterator[Row]:
    for game, target in (("unicycle", 5), ("castle", 20)):
        yield at_most(f"A preview's first 100 pairs of games of `{game}`", previews.waiting(game, 100), target, " s")


def idle_server() -> Iterator[Row]:
    figures = scale.many_games(1000, 500, seconds=20)
    yield at_most("1,000 stored games and 500 sockets: memory", figures["idle_megabytes"], 300, " MB")
    yield at_most("The same: share of a core when idle", figures["idle_percent_of_a_core"], 2, "%")


def command_line() -> Iterator[Row]:
    with new_site() as site:
        site.inside(interfaces.store_a_game, "game", 1000)
        for words, target in ((["--help"], 150), (["do", "game", "--as", "Bob", "roll d6"], 600)):
            spans = interfaces.milliseconds(lambda words=words: interfaces.run(*words, env=site.environment), 7)
            yield at_most(f"`lawspeaker {words[0]}`", median(spans), target, " ms")


PARTS: dict[str, Callable[[], Iterator[Row]]] = {
    "engine": in_process,
    "served": served_and_stored,
    "bots": bot_play,
    "nomopoly": whole_games,
    "growth": growth,
    "other-rules": other_rules,
    "old-game": old_game,
    "previews": preview_games,
    "idle": idle_server,
    "commands": command_line,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(PARTS)}; all of them if left out")
    chosen = parser.parse_args().rows or list(PARTS)
    if unknown := [name for name in chosen if name not in PARTS]:
        parser.error(f"There is no row called {unknown[0]}. The rows are {', '.join(PARTS)}.")
    start = time.perf_counter()
    print("| Work | Figure | Target | |\n|---|---|---|---|", flush=True)
    for name in chosen:
        for row in PARTS[name]():
            print(f"| {' | '.join(row)} |", flush=True)
    print(f"\nMeasured in {time.perf_counter() - start:.0f} seconds.")


if __name__ == "__main__":
    main()
