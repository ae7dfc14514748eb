"""The processor time that a preview takes: its verdict, and a hundred pairs of bots' games."""

import resource
import sys
import time
from pathlib import Path
from statistics import median

from lawspeaker import scripting
from lawspeaker.engine import Admin
from lawspeaker.engine.commands import Parts
from lawspeaker.procedure import changes
from lawspeaker.simulation.previews import workers
from lawspeaker.simulation.previews.case import Case, case_of
from lawspeaker.simulation.previews.glance import glance

SCRIPTS = Path(__file__).parent.parent / "examples" / "scripts"
PLAYERS = ("Ann", "Bob", "Cy", "Di")
TRIALS = {
    "unicycle": "add 50 to to_place of Ann",
    "castle": "enact elves",
    "risk": "set voting.vote_hours 48",
    "nomopoly": "add 5000 to money of Ann",
    "nomic": "lottery.py",
}


def case_for(game: str, words: str) -> tuple[Case, float]:
    """With the time for which it holds the real game."""
    admin = Admin.found(scripting.load_game(game), PLAYERS, seed=1, clock_rate=0)
    admin.catch_up()
    if words.endswith(".py"):
        draft = changes.with_script((), (SCRIPTS / words).read_text(encoding="utf-8"), "Ann")
    else:
        draft = Parts(changes.Change).read(admin.view("Ann"), words)
    start = time.process_time()
    return case_of(admin, "Ann", draft), time.process_time() - start


def used_by_workers() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def waiting(game: str, pairs: int) -> float:
    """Seconds by the clock, from asking until the last pair is played, with workers that have yet to start."""
    start, cores = time.perf_counter(), workers.usual_workers()
    case, _ = case_for(game, TRIALS[game])
    with workers.pool(cores) as pool:
        preview = workers.play_games(pool, cores, case, pool.submit(glance, case, pairs).result())
        assert preview.pairs_played == pairs
        return time.perf_counter() - start


def measure(game: str, wanted: int) -> str:
    case, held = case_for(game, TRIALS[game])
    verdicts = []
    for _ in range(5):
        start = time.process_time()
        preview = glance(case, wanted)
        verdicts.append(time.process_time() - start)
    start = used_by_workers()
    with workers.pool(1) as pool:
        pool.submit(glance, case, 0).result()
    cold = used_by_workers() - start
    with workers.pool(workers.usual_workers()) as pool:
        played = workers.play_games(pool, workers.usual_workers(), case, preview).pairs_played if wanted else 0
    games = used_by_workers() - start - cold
    return f"{1000 * held:.1f} ms | {median(verdicts):.2f} s | {cold:.2f} s | {played} in {games:.0f} s"


def main() -> None:
    """Give the number of pairs, and the games, to measure less."""
    print("| Game | Proposal | Game held | Verdict | With a worker's start | Pairs of games |")
    for game in sys.argv[2:] or TRIALS:
        print(
            f"| `{game}` | `{TRIALS[game]}` | {measure(game, int(sys.argv[1]) if sys.argv[1:] else 100)} |", flush=True
        )


if __name__ == "__main__":
    main()
