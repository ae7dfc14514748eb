"""Orders a second of processor time in whole games among four bots, beside the `diplomacy` package's random play."""

import subprocess
import time
from pathlib import Path
from statistics import median

from lawspeaker import collect_seldom
from lawspeaker.games import load
from lawspeaker.simulation.batch import simulate
from lawspeaker.simulation.playing import play_on, seat_bots

PEERS = Path(__file__).parent / "peers"
PEERS_PYTHON = PEERS / ".venv" / "bin" / "python"
BATCHES = {"unicycle": ("classic", 50), "castle": ("full", 14), "risk": ("final", 8)}  # a preset, and games in a round


def ours(game: str, seed: int) -> float:
    preset, games = BATCHES[game]
    start = time.process_time()
    played = simulate(game, preset=preset, games=games, seed=seed, workers=1)
    assert not played.faults
    return played.orders / (time.process_time() - start)


def without_thinking(game: str, seed: int) -> float:
    """Bots' orders given again with no bot, to time the rules alone. For a game without sheets."""
    (preset, games), orders, seconds = BATCHES[game], 0, 0.0
    for each in range(seed * games, (seed + 1) * games):
        batches = play_on(seat_bots(load(game), preset, 4, each))
        given = [entry.commands for entries in batches for entry in entries if entry.cause == "command"]
        start, again = time.process_time(), seat_bots(load(game), preset, 4, each)
        again.bot = None
        for commands in given:
            again.act(*commands)
            again.entries.clear()
        seconds += time.process_time() - start
        orders += sum(map(len, given))
    return orders / seconds


def diplomacy(seconds: float) -> float:
    command = [PEERS_PYTHON, PEERS / "diplomacy_random.py", str(seconds)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def compare(rounds: int = 5) -> dict[str, float]:
    """Medians, by game. The peer is left out unless it is installed."""
    collect_seldom()  # as `lawspeaker simulate` does
    for game, (preset, _) in BATCHES.items():
        simulate(game, preset=preset, games=1, seed=0, workers=1)  # imports its rules
    measured = [
        {game: ours(game, seed) for game in BATCHES}
        | {"risk with no bot": without_thinking("risk", seed)}
        | ({"diplomacy": diplomacy(2)} if PEERS_PYTHON.exists() else {})
        for seed in range(1, rounds + 1)
    ]
    return {name: median(each[name] for each in measured) for name in measured[0]}


if __name__ == "__main__":
    for name, rate in compare().items():
        print(f"{name}: {rate:,.0f} orders a second")
