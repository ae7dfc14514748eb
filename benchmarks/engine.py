"""Moves a second in the reference game, in process, beside boardgame.io's reducer.

`make bench` installs the peer and runs this. Without the peer, only our own figures are given.
"""

import argparse
import json
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import Any

from reference_game import IDLE_UNITS, PLAYERS, Attack, with_other_rules

from lawspeaker.engine import Admin

PEERS = Path(__file__).parent / "peers"
SIZES = {"moves_per_second": 0, "moves_per_second_with_2000_units": 2000}


def new_game(idle_units: int, other_rules: int = 0) -> Admin:
    return Admin.found(with_other_rules(other_rules), PLAYERS, parameters={IDLE_UNITS: idle_units})


def moves_per_second(admin: Admin, seconds: float) -> float:
    moves, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        admin.entries.clear()  # as a store does once it has written them
        for origin in range(40):
            admin.act(Attack(PLAYERS[origin % 4], origin, origin + 1))
        moves += len(admin.entries)
    return moves / (time.perf_counter() - start)


def slowing(plain: Admin, laden: Admin) -> float:
    """How many times as long a move takes in the second game. They take many short turns."""
    return median(moves_per_second(plain, 0.01) / moves_per_second(laden, 0.01) for _ in range(100))


def ours(idle_units: int, seconds: float) -> float:
    return moves_per_second(new_game(idle_units), seconds)


def boardgame_io(idle_units: int, seconds: float) -> float:
    command = ["node", "boardgame_io.js", str(idle_units), str(seconds)]
    return float(subprocess.run(command, cwd=PEERS, check=True, stdout=subprocess.PIPE).stdout)


def compare(rounds: int, seconds: float) -> dict[str, Any]:
    has_peer = shutil.which("node") and (PEERS / "node_modules" / "boardgame.io").is_dir()
    engines = [ours, boardgame_io] if has_peer else [ours]
    # Rounds take turns, so that a busy spell on the machine falls on both sides.
    measured = [
        {(engine, name): engine(units, seconds) for name, units in SIZES.items() for engine in engines}
        for _ in range(rounds)
    ]
    figures = {
        engine: {name: round(median(each[engine, name] for each in measured)) for name in SIZES} for engine in engines
    }
    peer = figures.get(boardgame_io)
    ratios = peer and {name: round(figures[ours][name] / peer[name], 2) for name in SIZES}
    return {**figures[ours], "boardgame_io": peer, "ratio": ratios}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rounds", type=int, default=5, help="the figures are medians of this many rounds")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each measurement")
    options = parser.parse_args()
    figures = compare(options.rounds, options.seconds)
    peer, ratios = figures["boardgame_io"], figures["ratio"]
    if options.json:
        print(json.dumps(figures, indent=2))
        return
    for name, units in SIZES.items():
        beside = f"; boardgame.io {peer[name]:,}; ratio {ratios[name]}" if peer and ratios else ""
        print(f"{units:>5} idle units: {figures[name]:,} moves/s{beside}")
    if not peer:
        print("boardgame.io is not installed. `make bench` installs it.")


if __name__ == "__main__":
    main()
