"""A remembered answer is never stale, and never crosses from one viewer to another."""

from itertools import islice

import pytest

from lawspeaker import games
from lawspeaker.engine import amending
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.state import State
from lawspeaker.games import load
from lawspeaker.games.castle.rules.economy.resources import GOLD, STARTING_GOLD
from lawspeaker.games.castle.rules.land.castles import PICK
from lawspeaker.simulation.playing import play_on, seat_bots


@pytest.fixture
def game():
    return seat_bots(load("castle"), "full", 4, seed=1).game


def test_it_is_worked_out_again_only_after_a_write_an_undoing_or_a_new_law(game):
    asked = []

    @remembered(GOLD)
    def gain(view, player):
        asked.append(player)
        return view[GOLD, player] - view[STARTING_GOLD]

    assert [gain(game, "Bot1"), gain(game.view("Bot2"), "Bot1")] == [0, 0]
    assert len(asked) == 1
    mark = game._mark()
    game[GOLD, "Bot1"] += 5
    assert gain(game, "Bot1") == gain(game, player="Bot1") == 5
    game._roll_back(mark)
    assert gain(game, "Bot1") == 0
    asked.clear()
    amending.compile_law(game)
    assert gain(game, "Bot1") == 0
    assert asked == ["Bot1"]
    game[GOLD, "Bot1"] += 1
    assert gain(game, "Bot1") == 1


def test_an_answer_from_a_secret_is_not_shared(game):
    pick_of = remembered(PICK)(lambda view, player: view[PICK, player])
    game[PICK, "Bot1"] = ((4, 2), "Keep")
    assert pick_of(game, "Bot1") == pick_of(game.view("Bot1"), "Bot1") == ((4, 2), "Keep")
    assert pick_of(game.view("Bot2"), "Bot1") is None


@pytest.mark.parametrize(("game", "preset"), [("castle", "full"), ("risk", "final")])
def test_a_game_is_the_same_with_nothing_remembered(game, preset, monkeypatch):
    """It would not be if a function read a table that it does not name."""

    def played():
        batches = islice(play_on(seat_bots(games.load(game), preset, 4, 1)), 60)
        return [(entry.changes, [h.text for h in entry.happenings]) for batch in batches for entry in batch]

    remembering = played()
    monkeypatch.setattr(State, "keep_answers", lambda *_: None)
    assert played() == remembering
    assert len(remembering) > 100
