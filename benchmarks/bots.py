"""Orders a second of processor time in whole games among four bots, beside the `diplomacy` package's random play."""

import subprocess
import time
from pathlib import Path
from statistics import median

from lawspeaker import collect_seldom
from lawspeaker.simulation.batch import simulate

PEERS = Path(__file__).parent / "peers"
PEERS_PYTHON = PEERS / ".venv" / "bin" / "python"
BATCHES = {"unicycle": ("classic", 50), "castle": ("full", 14), "risk": ("final", 8)}  # a preset, and games in a round


def ours(game: str, seed: int) -> float:
    preset, games = BATCHES[game]
    start = time.process_time()
    played = simulate(game, preset=preset, games=games, seed=seed, workers=1)
    assert not played.faults
    return played.orders / (time.process_time() - start)


def diplomacy(seconds: float) -> float:
    command = [PEERS_PYTHON, PEERS / "diplomacy_random.py", str(seconds)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def compare(rounds: int = 5) -> dict[str, float]:
    """Medians, by game. The peer is left out unless it is installed."""
    collect_seldom()  # as `lawspeaker simulate` does
    for game, (preset, _) in BATCHES.items():
        simulate(game, preset=preset, games=1, seed=0, workers=1)  # imports its rules
    measured = [
        {game: ours(game, seed) for game in BATCHES} | ({"diplomacy": diplomacy(2)} if PEERS_PYTHON.exists() else {})
        for seed in range(1, rounds + 1)
    ]
    return {name: median(each[name] for each in measured) for name in measured[0]}


if __name__ == "__main__":
    for name, rate in compare().items():
        print(f"{name}: {rate:,.0f} orders a second")
