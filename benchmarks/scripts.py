"""What a script costs: checking it, calling it, and stopping one that runs away."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from statistics import median

from lawspeaker import scripting
from lawspeaker.engine import HOST, Admin, Illegal
from lawspeaker.games.nomic.rules.points import POINTS

EXAMPLES = Path(__file__).parent.parent / "examples" / "scripts"
POKE = """
from lawspeaker.engine import Action, Game, Rule
from lawspeaker.games.nomic.rules.points import POINTS
rule = Rule("poke", "Poke")
@rule.action("poke")
class Poke(Action):
    pass
def deeper(depth: int) -> int:
    return deeper(depth + 1)
@rule.carry_out(Poke)
def it_pokes(game: Game, poke: Poke) -> None:
    {}
"""
RUNAWAYS = ("while True: pass", "for n in range(10**12): pass", "deeper(0)", "'a' * 10**10", "while True: game.now")


def example(name: str) -> str:
    return (EXAMPLES / f"{name}.py").read_text(encoding="utf-8")


def game_with(statement: str) -> Admin:
    admin = Admin.found(scripting.load_game("nomic"), ["Ann"], clock_rate=0)
    admin.submit(HOST, "decree Benchmark", POKE.format(statement))
    return admin


def milliseconds(work: Callable[[], object], times: int) -> float:
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        with suppress(Illegal):
            work()
        taken.append(time.perf_counter() - start)
    return 1000 * median(taken)


def poking(statement: str, times: int) -> float:
    admin = game_with(statement)
    poke = admin.game.law.events["house/poke.Poke"]("Ann")  # type: ignore[call-arg]
    taken = milliseconds(lambda: admin.act(poke), times)  # type: ignore[arg-type]
    assert admin.game[POINTS, "Ann"] or admin.faults
    return taken


def voting_and_buying(seats: int) -> float:
    """For each command of ten rounds, in which someone proposes, and the others vote and buy a ticket."""
    players = [f"P{seat}" for seat in range(seats)]
    admin = Admin.found(scripting.load_game("nomic"), players, seed=1, clock_rate=0)
    gifts = "; ".join(f"add {20 + seat} to points of {player}" for seat, player in enumerate(players))
    admin.submit(HOST, f"decree Benchmark: repeal winning; {gifts}")
    for name in ("reward", "lottery", "underdog"):
        admin.submit(HOST, "decree Benchmark", example(name))
    start = time.perf_counter()
    for number in range(1, 11):
        admin.submit(players[0], f"propose Hat{number}: text Wear {number} hats.")
        for player in players[1:]:
            admin.submit(player, f"vote yes {number}")
            admin.submit(player, "buy ticket")
        admin.set_clock(step=48 * 3600)
    assert not admin.faults
    return 1000 * (time.perf_counter() - start) / (10 * (2 * seats - 1))


def main() -> None:
    view, lottery, serial = game_with("pass").view(None), example("lottery"), count()
    figures = {
        "check lottery.py": milliseconds(lambda: scripting.check(view, f"{lottery}# {next(serial)}"), 20),
        "a command that reads and writes a new value": poking("game[POINTS, poke.actor] -= 1", 500),
        "the same with ten reads more": poking("game[POINTS, 'Ann'] -= len([game.now for n in range(10)])", 200),
        "a command whose steps repeat an earlier one's": poking(
            "game[POINTS, 'Ann'] = min(game[POINTS, 'Ann'], -1)", 500
        ),
        **{f"a command among {seats} players and three scripts": voting_and_buying(seats) for seats in (5, 50)},
        **{f"stop `{statement}`": poking(statement, 1) for statement in RUNAWAYS},
    }
    for what, taken in figures.items():
        print(f"{taken:8.2f} ms  {what}")


if __name__ == "__main__":
    main()
