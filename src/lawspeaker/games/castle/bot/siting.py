"""Where to put the castle."""

from random import Random

from lawspeaker.engine import Action, View
from lawspeaker.games.castle.rules.land import board, castles
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.procedure import bots

ELBOW_ROOM = 4  # steps from the nearest castle, past which one site is as good as another


def pick(view: View, chance: Random) -> list[Action]:
    """A random one of the squares with the most land and room. Picks are sealed, so rivals may still land close."""
    grid = board.grid(view)
    standing = [castle for _, castle in view.items(castles.CASTLE) if castle]

    def worth(square: Square) -> tuple[int, int]:
        room = min((grid.distance(square, castle) for castle in standing), default=ELBOW_ROOM)
        return min(room, ELBOW_ROOM), len(grid.sides(square))

    squares = sorted(chance.sample(grid.squares, len(grid.squares)), key=worth, reverse=True)
    sites = (castles.Site(view.viewer or "", square) for square in squares)
    return next(([site] for site in sites if bots.allowed(view, site)), [])
