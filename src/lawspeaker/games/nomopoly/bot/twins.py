"""Steering its twins. An ally's laps are its own, and an ally can shop for it."""

from collections.abc import Iterator
from heapq import nlargest

from lawspeaker.games.nomopoly.bot.racing import AN_ERRAND
from lawspeaker.games.nomopoly.bot.seat import Seat
from lawspeaker.games.nomopoly.rules.board import boards, features
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import gangs, unholy_alliance
from lawspeaker.games.nomopoly.rules.creatures.creatures import KEEPER, Creature
from lawspeaker.games.nomopoly.rules.creatures.mafia import families, steering, turf
from lawspeaker.games.nomopoly.rules.creatures.mafia.steering import Steer
from lawspeaker.games.nomopoly.rules.creatures.unholy_alliance import ALLY

MANA_TO_ALLY = 100  # about three turns of upkeep, which is worth the wound at the end


def _ready(seat: Seat) -> list[Creature]:
    return steering.ready(seat.view, seat.me) if seat.knows(steering.rule) else []


def winning_moves(seat: Seat) -> Iterator[Steer]:
    number = boards.number_of(seat.square)
    for twin in _ready(seat) if seat.needs_only_a_twin else ():
        yield from (steer for at, steer in steering.ways(seat.view, seat.me, twin) if boards.number_of(at) == number)


def alliance_moves(seat: Seat) -> Iterator[Steer]:
    view, me = seat.view, seat.me
    ally = view[ALLY, me]
    wants_an_ally = not ally and seat.knows(unholy_alliance.rule) and seat.mana >= MANA_TO_ALLY
    for twin in _ready(seat) if ally or wants_an_ally else ():
        ways = steering.ways(view, me, twin)
        if twin == ally:
            yield from (steer for _, steer in nlargest(1, ways, key=lambda way: _worth_to_an_ally(seat, *way)))
        elif wants_an_ally and boards.board_of(seat.square) == "m" and not _would_lose_the_war(seat, twin):
            yield from (steer for square, steer in ways if square == seat.square)


def _would_lose_the_war(seat: Seat, twin: Creature) -> bool:
    """An ally leaves its gang, and the Don of the last gang wins."""
    view = seat.view
    others = [member for member, _ in view.items(gangs.GANG) if member != twin]
    is_decisive = view[families.AT_WAR] and view[gangs.GANG, twin] and len(others) < 2
    return bool(is_decisive) and [view[KEEPER, member] for member in others] != [seat.me]


def _worth_to_an_ally(seat: Seat, square: Square, steer: Steer) -> tuple[int, int]:
    return steer.gain + AN_ERRAND * (seat.view[features.FEATURE, square] in seat.wanted_features), steer.gain


def gang_business(seat: Seat) -> Iterator[Steer]:
    """A twin with no gang heads for one's turf, and a member heads for a rival."""
    view = seat.view
    for twin in _ready(seat):
        gang = view[gangs.GANG, twin]
        for square, steer in steering.ways(view, seat.me, twin) if twin != view[ALLY, seat.me] else ():
            rivals = gang and any(view[gangs.GANG, other] != gang for other in gangs.members_on(view, square))
            if rivals or (not gang and turf.turf(view, square)):
                yield steer
