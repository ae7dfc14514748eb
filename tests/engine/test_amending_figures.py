"""A rule that sets another's figure, and one that brings its need with it."""

import pytest

from lawspeaker.engine import Illegal, Rule
from tests.small_games import decree, start

tax = Rule("test/tax", "Tax", text="The tax is {rate}.")
RATE = tax.parameter("rate", 10)
war = Rule("test/war", "War", text="In war the tax is {rate}.", needs=[tax])
war.sets(RATE, 30)
peace = Rule("test/peace", "Peace", text="In peace the tax is {rate}.", brings=[tax])
peace.sets(RATE, 5)


def rates(*decrees):
    game, seen = start([tax], [war, peace]), []
    for changes in decrees:
        decree(game, changes)
        seen.append(game.game[RATE])
        assert game.game.law.text(tax, game.game.law.rules[tax.id]) == f"The tax is {seen[-1]}."
    return seen


def test_the_later_rule_wins_and_its_repeal_restores_the_earlier():
    assert rates("enact war", "enact peace", "repeal peace", "repeal war") == [30, 5, 30, 10]


def test_a_figure_that_a_proposal_set_gives_way_and_returns_in_any_order_of_repeal():
    assert rates("set tax.rate 12", "enact war", "set war.rate 40", "repeal war") == [12, 30, 40, 12]
    assert rates("set tax.rate 12", "enact war", "enact peace", "repeal war", "repeal peace") == [12, 30, 5, 5, 12]


def test_a_rule_that_is_left_to_the_players_sets_nothing():
    assert rates("set tax.rate 12", "enact war", "reword war (by hand): Pay more.") == [12, 30, 12]


def test_a_need_that_is_brought_comes_first_and_stays_needed():
    game = start([], [tax, peace])
    decree(game, "enact peace")
    assert [standing.rule for standing in game.game.rules[-2:]] == [tax, peace]
    with pytest.raises(Illegal, match="Repeal them together"):
        decree(game, "repeal tax")
