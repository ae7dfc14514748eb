"""What the benchmarks of a real server share: a fresh site on which the reference game is installed."""

import os
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from reference_game import CATALOGUE, IDLE_UNITS, PLAYERS

from lawspeaker.engine import Admin

T = TypeVar("T")

HERE = Path(__file__).parent
POSTGRES = os.environ.get("LAWSPEAKER_POSTGRES")  # set by .ci/with-postgres


class Server(NamedTuple):
    url: str
    pid: int

    def cpu_seconds(self) -> float:
        """Of all its threads, on Linux. Elsewhere it is not known."""
        stat = Path(f"/proc/{self.pid}/stat")
        ticks = stat.read_text().rpartition(")")[2].split()[11:13] if stat.exists() else ["nan"]
        return sum(map(float, ticks)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def running(command: list[Any], **options: Any) -> Iterator[Server]:
    """The command prints its address as the last word of its first line."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield Server(process.stdout.readline().split()[-1].rstrip("/"), process.pid)
        finally:
            process.terminate()


def new_postgres_database() -> str:
    import psycopg

    name = f"bench_{uuid.uuid4().hex}"
    with psycopg.connect(f"{POSTGRES}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{POSTGRES}/{name}"


class Site:
    def __init__(self, home: Path, database: str) -> None:
        # The reference game is published as any other package would publish one.
        package = home / "packages" / "reference_game-1.dist-info"
        package.mkdir(parents=True)
        (package / "METADATA").write_text("Name: reference-game\nVersion: 1\n")
        (package / "entry_points.txt").write_text("[lawspeaker.games]\nreference = reference_game:CATALOGUE\n")
        path = os.pathsep.join(filter(None, (str(package.parent), str(HERE), os.environ.get("PYTHONPATH"))))
        self.environment = os.environ | {"LAWSPEAKER_HOME": str(home), "DATABASE_URL": database, "PYTHONPATH": path}

    def inside(self, work: Callable[..., T], *arguments: Any) -> T:
        """Call a function in a new process that has this site's database open."""
        with ProcessPoolExecutor(1, get_context("spawn"), _open, (self.environment,)) as process:
            return process.submit(work, *arguments).result()

    def serving(self) -> Any:
        command = [Path(sys.executable).with_name("lawspeaker"), "serve", "--port", "0"]
        return running(command, env=self.environment)


@contextmanager
def new_site(*, postgres: bool = False) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as home:
        yield Site(Path(home), new_postgres_database() if postgres else "")


def _open(environment: dict[str, str]) -> None:
    from lawspeaker import storage

    os.environ.update(environment)
    sys.path.append(environment["PYTHONPATH"].split(os.pathsep)[0])
    storage.open_database("lawspeaker.web.settings")


def seat_players(hall: Any, game: Any, players: list[str]) -> list[str]:
    """Give each seat to an account of its own, and return their tokens."""
    from lawspeaker.service import seating, sign_in, tokens

    accounts = [sign_in.account_named(f"{player}-{game.pk}")[0] for player in players]
    for player, account in zip(players, accounts, strict=True):
        seating.claim(hall, seating.seat_named(game, player), account)
    return [tokens.make(account, "benchmark") for account in accounts]


def reference_games(count: int, idle_units: int) -> dict[str, list[str]]:
    """Store some, and return each one's tokens."""
    from lawspeaker.service.hall import Hall

    hall, games = Hall(), {}
    for _ in range(count):
        admin = Admin.found(hall.load_catalogue(CATALOGUE.id), PLAYERS, parameters={IDLE_UNITS: idle_units})
        game = hall.found(uuid.uuid4().hex, admin, None)
        games[game.name] = seat_players(hall, game, PLAYERS)
    return games
