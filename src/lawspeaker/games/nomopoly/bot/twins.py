"""Steering its twins. An ally's laps are its own, and an ally can shop for it."""

from collections.abc import Iterator

from lawspeaker.games.nomopoly.bot.racing import AN_ERRAND
from lawspeaker.games.nomopoly.bot.seat import Seat
from lawspeaker.games.nomopoly.rules.board import boards, features, neighbours
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import gangs, unholy_alliance
from lawspeaker.games.nomopoly.rules.creatures.creatures import KEEPER, POSITION, Creature
from lawspeaker.games.nomopoly.rules.creatures.mafia import families, steering, turf
from lawspeaker.games.nomopoly.rules.creatures.mafia.steering import Steer
from lawspeaker.games.nomopoly.rules.creatures.unholy_alliance import ALLY

MANA_TO_ALLY = 100  # about three turns of upkeep, which is worth the wound at the end


def _within_reach(seat: Seat, twin: Creature) -> Iterator[tuple[Square, int]]:
    """Each square that it could be steered to, and by how many steps. Those backward are negative."""
    totals = steering.totals(seat.view, seat.me)
    for sign in (1, -1) if totals else ():
        path = neighbours.onward(seat.view, seat.view[POSITION, twin], sign * totals[-1])
        yield from ((path[total - 1], sign * total) for total in totals if path)


def _steer(seat: Seat, twin: Creature, steps: int) -> Steer:
    return Steer(seat.me, "forward" if steps > 0 else "backward", abs(steps), twin)


def winning_moves(seat: Seat) -> Iterator[Steer]:
    number = boards.number_of(seat.square)
    for twin in steering.ready(seat.view, seat.me) if seat.needs_only_a_twin and seat.knows(steering.rule) else ():
        yield from (_steer(seat, twin, n) for at, n in _within_reach(seat, twin) if boards.number_of(at) == number)


def alliance_moves(seat: Seat) -> Iterator[Steer]:
    view, me = seat.view, seat.me
    if not seat.knows(steering.rule):
        return
    ally = view[ALLY, me]
    wants_an_ally = not ally and seat.mana >= MANA_TO_ALLY and seat.knows(unholy_alliance.rule)
    for twin in steering.ready(view, me) if ally or wants_an_ally else ():
        if twin == ally:
            moves = [(_worth_to_an_ally(seat, square, steps), steps) for square, steps in _within_reach(seat, twin)]
            yield from (_steer(seat, twin, steps) for _, steps in sorted(moves)[-1:])
        elif wants_an_ally and boards.board_of(seat.square) == "m" and not _would_lose_the_war(seat, twin):
            yield from (_steer(seat, twin, steps) for at, steps in _within_reach(seat, twin) if at == seat.square)


def _would_lose_the_war(seat: Seat, twin: Creature) -> bool:
    """An ally leaves its gang, and the Don of the last gang wins."""
    view = seat.view
    others = [member for member, _ in view.items(gangs.GANG) if member != twin]
    is_decisive = view[families.AT_WAR] and view[gangs.GANG, twin] and len(others) < 2
    return bool(is_decisive) and [view[KEEPER, member] for member in others] != [seat.me]


def _worth_to_an_ally(seat: Seat, square: Square, steps: int) -> int:
    return steps + AN_ERRAND * (seat.view[features.FEATURE, square] in seat.wanted_features)


def gang_business(seat: Seat) -> Iterator[Steer]:
    """A twin with no gang heads for one's turf, and a member heads for a rival."""
    view = seat.view
    for twin in steering.ready(view, seat.me) if seat.knows(steering.rule) else ():
        gang = view[gangs.GANG, twin]
        for square, steps in _within_reach(seat, twin) if twin != view[ALLY, seat.me] else ():
            rivals = gang and any(view[gangs.GANG, other] != gang for other in gangs.members_on(view, square))
            if rivals or (not gang and turf.turf(view, square)):
                yield _steer(seat, twin, steps)
