"""The Lair and the mines, in what a player is shown and in the copies made for them."""

import pytest

from lawspeaker.engine import Admin, forms
from lawspeaker.engine.imagining import imagine
from lawspeaker.games.castle import CATALOGUE
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import moving
from lawspeaker.games.castle.rules.economy import chocolate, itemization, items
from lawspeaker.games.castle.rules.economy.mines_and_dwarves import MINE
from lawspeaker.games.castle.rules.land import board, castles
from lawspeaker.games.castle.rules.wilds import dragon

RAIDERS = ((10, 1), (10, 2), (10, 3), (10, 4), (10, 5), (10, 6))
FAR_MINES = ((1, 6), (1, 7), (1, 8), (1, 9))


def sited(*picks, seed=1):
    """The picks are the Lair, the five mines and the six Raiders."""
    admin = Admin.found(CATALOGUE, ["Green", "Red"], preset="full", seed=seed, clock_rate=0)
    admin.dice.scripted_picks = picks
    admin.submit("Green", "castle 4,2")
    admin.submit("Red", "castle 8,6")
    return admin


def with_one_mine_found():
    admin = sited((7, 9), (5, 3), *FAR_MINES, *RAIDERS)
    admin.submit("Green", "move 1 to 5,3")
    admin.submit("Red", "hold")
    return admin


@pytest.mark.parametrize("seed", range(10))
def test_the_hidden_things_lie_apart_on_unclaimed_land(seed):
    game = sited(seed=seed).game
    hidden = {game[dragon.LAIR], *(square for square, _ in game.items(MINE))}
    assert len(hidden) == 6
    assert hidden <= set(castles.unclaimed(game))
    assert len(units.occupied_squares(game)) == 2 + 6


def test_where_they_lie_changes_nothing_that_a_player_is_shown():
    def shown(admin):
        view = admin.view("Green")
        history = [line.text for line in admin.history("Green")]
        return history, board.marks(view), view.items(MINE), forms.options(view, moving.Move, [1])

    assert shown(sited((5, 3), (3, 3), *FAR_MINES, *RAIDERS)) == shown(sited((7, 9), (1, 5), *FAR_MINES, *RAIDERS))


def test_only_found_mines_and_loose_items_are_marked():
    admin = with_one_mine_found()

    def drop_two_blocks(game):
        for _ in range(2):
            game[itemization.LIES_AT, items.make(game, chocolate.BLOCK)] = (2, 2)

    admin.intervene(drop_two_blocks)
    assert {(mark.square, mark.meaning) for mark in board.marks(admin.view("Red"))} == {
        ((5, 3), "A mine with 15 gold left"),
        ((2, 2), "Lying loose: 2 x Chocolate Block"),
    }


def test_a_players_copy_keeps_the_found_mine_and_invents_the_rest():
    admin = with_one_mine_found()
    layouts = [dict(imagine(admin, "Red", seed).game.items(MINE)) for seed in range(5)]
    assert all(len(mines) == 5 and mines[5, 3] == 15 for mines in layouts)
    assert len({frozenset(mines) for mines in layouts}) == 5
