"""How long a preview takes: its verdict, and a hundred pairs of bots' games."""

import resource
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
TRIALS = (
    ("unicycle", "add 50 to to_place of Ann"),
    ("castle", "enact elves"),
    ("castle", "meteor.py"),
    ("risk", "set voting.vote_hours 48"),
    ("nomic", "lottery.py"),
)


def case_for(game: str, words: str) -> tuple[Case, float]:
    """With the time for which it holds the real game."""
    admin = Admin.found(scripting.load_game(game), PLAYERS, seed=1, clock_rate=0)
    admin.catch_up()
    if words.endswith(".py"):
        draft = changes.with_script((), (SCRIPTS / words).read_text(encoding="utf-8"), "Ann")
    else:
        draft = Parts(changes.Change).read(admin.view("Ann"), words)
    start = time.perf_counter()
    return case_of(admin, "Ann", draft), time.perf_counter() - start


def seconds_of_processor() -> float:
    used = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(each.ru_utime + each.ru_stime for each in used)


def measure(game: str, words: str) -> str:
    case, held = case_for(game, words)
    verdicts = []
    with workers.pool(1) as pool:
        for _ in range(6):
            start = time.perf_counter()
            preview = pool.submit(glance, case, 100).result()
            verdicts.append(time.perf_counter() - start)
    start, used = time.perf_counter(), seconds_of_processor()
    with workers.pool(2) as pool:
        workers.play_games(pool, 2, case, preview)
    games, used = time.perf_counter() - start, seconds_of_processor() - used
    first, later = verdicts[0], median(verdicts[1:])
    return f"{1000 * held:.1f} ms | {later:.2f} s | {first:.2f} s | {games:.1f} s | {used:.1f} s"


def main() -> None:
    print("| Game | Proposal | Game held | Verdict | With a new worker | Bots' games | Their processor time |")
    for game, words in TRIALS:
        print(f"| `{game}` | `{words}` | {measure(game, words)} |", flush=True)


if __name__ == "__main__":
    main()
