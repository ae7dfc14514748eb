"""Milliseconds that a person waits, through each interface, in stored games of CastleNomic of several ages."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from serving import new_site

from lawspeaker.engine import Admin, core
from lawspeaker.procedure import proposals

PLAYERS = ("Ann", "Bob")
ENTRIES_A_PROPOSAL = 100
ENTRIES_A_UNIT = 250
PAGES = (
    "", "?at=2,2", "actions", "rules", "rules?q=castle", "rules/castle/voting", "proposals", "proposals?page=3",
    "proposals/1", "propose", "propose?tab=forms", "disputes", "talk", "history", "history?page=3", "standings",
    "mail", "feed", "host",
)  # fmt: skip
ROUTES = ("", "/status", "/history", "/actions", "/rules", "/proposals", "/proposals/1", "/rulebook", "/standings")
COMMAND = Path(sys.executable).with_name("lawspeaker")

Spans = dict[str, list[float]]


def milliseconds(work: Callable[[], object], times: int) -> list[float]:
    spans = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        spans.append(1000 * (time.perf_counter() - start))
    return spans


def run(*words: object, **options: object) -> None:
    subprocess.run([COMMAND, *map(str, words)], check=True, stdout=subprocess.DEVNULL, **options)


def take_a_turn(submit: Callable[[str, str], object]) -> None:
    for command in ("hold", "pass"):
        for player in PLAYERS:
            submit(player, command)


def store_a_game(name: str, entries: int) -> None:
    """Each hundred entries have a turn and a proposal that passes. The rest are rolls of the dice."""
    from lawspeaker.service import founding, seating, sign_in
    from lawspeaker.service.hall import Hall

    def play_on(admin: Admin) -> None:
        for player in PLAYERS:
            admin.submit(player, "hold")
        admin.submit("Ann", f'propose "Idea {game.head}": set vote_hours {24 + game.head % 47}')
        admin.submit("Bob", f"vote yes on {admin.game.all(proposals.PROPOSALS)[-1]}")
        for player in PLAYERS:
            admin.submit(player, "pass")
        for number in range(game.head // ENTRIES_A_UNIT, (game.head + ENTRIES_A_PROPOSAL) // ENTRIES_A_UNIT):
            player, x = ("Ann", 1 + number % 4) if number % 2 else ("Bob", 6 + number % 4)
            admin.submit("host", f"decree More: place knight for {player} at {x},{1 + number // 4 % 10}")
        while len(admin.entries) < ENTRIES_A_PROPOSAL:
            admin.submit("Bob", "roll 2d6")
        assert not admin.game[core.OUTCOME]

    hall = Hall()
    game = founding.found(hall, name, "castle", PLAYERS, preset="full", manual_clock=True, seed=1, is_public=True)
    hall.submit(game, "Ann", "castle 2,2")
    hall.submit(game, "Bob", "castle 7,7")
    while game.head < entries:
        hall.change(game, play_on)
    account, _ = sign_in.account_named(name)
    game.seats.filter(name="host").update(account=account)
    seating.claim(hall, seating.seat_named(game, "Ann"), account)


def opening(name: str) -> Spans:
    """The first time includes importing the game's rules."""
    from lawspeaker.service.hall import Hall, find

    return {"Opening it cold": milliseconds(lambda: Hall().change(find(name), bool), 1)}


def fetching(name: str, paths: dict[str, Iterable[str]]) -> Spans:
    from django.test import Client

    from lawspeaker.service import sign_in, tokens
    from lawspeaker.web.server import tune_python

    account, _ = sign_in.account_named(name)
    browser = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {tokens.make(account, 'benchmark')}"})
    browser.force_login(account)

    def fetch(path: str) -> None:
        assert browser.get(path).status_code == 200, path

    tune_python()  # as in a server that is running already
    fetch(f"/g/{name}/")
    return {what: [milliseconds(partial(fetch, path), 1)[0] for path in each] for what, each in paths.items()}


def pages(name: str) -> Spans:
    return fetching(name, {f"page `/{page}`": [f"/g/{name}/{page}"] * 20 for page in PAGES})


def routes(name: str) -> Spans:
    return fetching(name, {f"API `{route or '/'}`": [f"/api/games/{name}{route}"] * 5 for route in ROUTES})


def looking_back(name: str) -> Spans:
    from lawspeaker.service.hall import Hall, find

    latest, chance = Hall().change(find(name), lambda admin: admin.public_lines), Random(1)
    pages = {"the game at an earlier line": "replay?line={}", "why a line came about": "history/{}"}
    paths = {what: [page.format(chance.randint(1, latest)) for _ in range(20)] for what, page in pages.items()}
    paths["the chart of the standings"] = ["standings?number="] * 20
    paths["the rules on a date"] = ["rules?as_of=2999-01-01"] * 20
    return fetching(name, {what: [f"/g/{name}/{path}" for path in each] for what, each in paths.items()})


def moving(name: str) -> Spans:
    from lawspeaker.service.hall import Hall, find

    submit = partial(Hall().submit, find(name))
    return {
        "A command, stored durably": milliseconds(lambda: submit("Bob", "roll d6"), 50),
        "A whole turn": milliseconds(lambda: take_a_turn(submit), 5),
    }


def commands(name: str) -> Spans:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "game.jsonl"
        given = {
            "do": (name, "--as", "Bob", "roll d6"),
            "show": (name,),
            "log": (name,),
            "rulebook": (name,),
            "verify": (name,),
            "export": (name, file),
            "import": (file, "--name", f"{name}-again"),
            "backup": (Path(folder) / "backup",),
        }
        return {f"`lawspeaker {verb}`": milliseconds(partial(run, verb, *words), 1) for verb, words in given.items()}


def measure(entries: int, parts: Iterable[Callable[[str], Spans]]) -> list[Spans]:
    """Each part has a new process."""
    with new_site() as site:
        site.inside(store_a_game, "aged", entries)
        return [site.inside(part, "aged") for part in parts]


def main() -> None:
    """Give the ages, in entries, to measure others."""
    ages = [int(age) for age in sys.argv[1:]] or [1_000, 10_000, 100_000]
    parts = (opening, pages, routes, looking_back, moving, commands)
    columns = [{what: spans for part in measure(age, parts) for what, spans in part.items()} for age in ages]
    print("| Milliseconds |", *(f"{age:,} entries |" for age in ages))
    print("|---" * (1 + len(ages)) + "|")
    for what in columns[0]:
        print(f"| {what[0].upper()}{what[1:]} |", *(f"{median(column[what]):,.1f} |" for column in columns))


if __name__ == "__main__":
    main()
