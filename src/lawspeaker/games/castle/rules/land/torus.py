"""Opposite edges of the board touch, both for moving and for territory. So do opposite corners."""

from lawspeaker.boards.grid import Grid
from lawspeaker.engine import Rule, View
from lawspeaker.games.castle.rules.land import board

rule = Rule("castle/torus", "The edges meet", needs=[board.rule])


@rule.adjust(board.grid)
def opposite_edges_touch(game: View, grid: Grid) -> Grid:
    return grid.wrapped()
