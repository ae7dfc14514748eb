"""One chaos game, checked as it goes. It stops at its first fault, since all that follows is suspect."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from lawspeaker.engine import Admin, Bot, Fault, core, invariants
from lawspeaker.engine.audit import Discrepancy
from lawspeaker.engine.journal import Entry
from lawspeaker.simulation import pages
from lawspeaker.simulation.chaos.moves import Moves
from lawspeaker.simulation.chaos.twin import Twin
from lawspeaker.simulation.coverage import Coverage

MOVES = 200
WITH_PEOPLE = 0.3  # of games. Their seats count as people's, for the rules that treat bots apart.
TWIN_EVERY = 200  # commands and timers
INVARIANTS_EVERY = 10  # moves, and after every change to the rules or the players
LONGEST_MOVE = 10  # seconds of processor time


class _Stuck(BaseException):
    """No `Exception`, so that nothing takes it for the failure of one clause and plays on."""


def play_in_chaos(admin: Admin, bot: Bot, seed: int, coverage: Coverage, *, thorough: bool) -> Iterator[list[Entry]]:
    """Gives the entries of each move. A thorough game is the same game, with every check made after each move."""
    chance, game = Random(f"chaos {seed}"), admin.game
    admin.bot = None
    for player in game.players if chance.random() < WITH_PEOPLE else ():
        admin.announce(core.SeatOpened(player))
    moves, twin = Moves(admin, bot, chance), Twin(admin)
    for move in range(1, MOVES + 1):
        start, law, seats = len(admin.entries), game.law, game.players
        with _noting_faults(admin):
            (moves.wind_up if move == MOVES else moves.make_one)()
            moves.seat_newcomers()
            over = game[core.OUTCOME] is not None
            last = over or move == MOVES
            with coverage.looking_away():
                broken = [*invariants.misfits(game, (c for entry in admin.entries[start:] for c in entry.changes))]
                if thorough or last or move % INVARIANTS_EVERY == 0 or game.law is not law or game.players != seats:
                    broken += invariants.breaches(game)
                admin.faults += map(Fault, broken)
                if thorough or last or len(admin.entries) - twin.head >= TWIN_EVERY:
                    twin.compare(replaying_from=start)
                if last or move % (MOVES // 2) == 0:
                    pages.draw(admin)
        yield admin.entries[start:]
        if admin.faults or over:
            return


@contextmanager
def _noting_faults(admin: Admin) -> Iterator[None]:
    noted = len(admin.faults)
    try:
        with _time_limit():
            yield
    except Discrepancy as discrepancy:
        admin.faults.append(Fault(f"The twin that was rebuilt from the stored form is another game: {discrepancy}"))
    except (Exception, _Stuck) as error:
        if len(admin.faults) == noted:
            admin.faults.append(Fault("A move could not be made or shown"))
            admin.faults[-1].__cause__ = error


@contextmanager
def _time_limit() -> Iterator[None]:
    """Only a main thread can be interrupted, and not on Windows."""
    if threading.current_thread() is not threading.main_thread() or not hasattr(signal, "setitimer"):
        yield
        return

    def interrupt(*_: object) -> None:
        raise _Stuck(f"it took more than {LONGEST_MOVE} seconds")

    usual = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_MOVE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)
