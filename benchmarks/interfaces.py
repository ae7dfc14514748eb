"""Milliseconds that a player waits, in a new stored game of CastleNomic and in an old, crowded one."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from lawspeaker import storage

OLD_GAME = {"commands": 20_000, "proposals": 300, "units": 400}


def milliseconds(work, times=15):
    spans = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        spans.append(time.perf_counter() - start)
    return median(spans) * 1000


def measure(name, commands=0, proposals=0, units=0):
    from django.test import Client

    from lawspeaker.service import founding, seating
    from lawspeaker.service.hall import Hall
    from lawspeaker.web.visits import hall

    def age(admin):
        for number in range(proposals):
            admin.submit("Ann", f'propose "Idea {number}": set vote_hours {number + 1}')
            admin.submit("Ann", f"withdraw {number + 1}")
        admin.submit("Ann", "castle 2,2")
        admin.submit("Bob", "castle 7,7")
        for number in range(units):
            player, x = ("Ann", 1 + number % 4) if number % 2 else ("Bob", 6 + number % 4)
            admin.submit("host", f"decree More: place knight for {player} at {x},{1 + number // 4 % 10}")
        for _ in range(commands):
            admin.submit("Bob", "roll 2d6")

    game = founding.found(hall, name, "castle", ["Ann", "Bob"], preset="full", manual_clock=True, seed=1)
    hall.change(game, age)
    browser = Client(SERVER_NAME="localhost")
    browser.post(f"/join/{seating.seat_named(game, 'Ann').invitation}", {"username": name})

    def page(path):
        assert browser.get(f"/g/{name}/{path}").status_code == 200

    def turn():
        for command in ("hold", "pass"):
            for player in ("Ann", "Bob"):
                hall.submit(game, player, command)

    do = [Path(sys.executable).with_name("lawspeaker"), "do", name, "--as", "Bob", "roll d6"]
    return {
        "A command, stored durably": milliseconds(lambda: hall.submit(game, "Bob", "roll d6")),
        "A whole turn: two sheets, the results, two passes": milliseconds(turn, 5),
        "Opening the game cold": milliseconds(lambda: Hall().change(game, bool)),
        "The board, with a unit selected": milliseconds(lambda: page("?at=2,2")),
        "The rulebook": milliseconds(lambda: page("rules")),
        "The proposals": milliseconds(lambda: page("proposals")),
        "The history": milliseconds(lambda: page("history")),
        "The forms for new rules": milliseconds(lambda: page("propose?tab=forms")),
        "`lawspeaker do`": milliseconds(lambda: subprocess.run(do, check=True, capture_output=True), 5),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["LAWSPEAKER_HOME"] = home
        os.environ.pop("DATABASE_URL", None)
        storage.open_database("lawspeaker.web.settings")
        new, old = measure("new"), measure("old", **OLD_GAME)
    print("| Milliseconds | New game | Old game |\n|---|---|---|")
    for work in new:
        print(f"| {work} | {new[work]:.1f} | {old[work]:.1f} |")
