import pytest

from lawspeaker.engine import Illegal, Malformed, forms, report
from lawspeaker.procedure import choices
from tests.engine.hard_cases import mercenaries
from tests.small_games import START, reloaded, start, told


@pytest.fixture
def game():
    asked = start([mercenaries.rule])
    asked.submit("ann", "explore 7")
    return reloaded(asked)


def test_a_choice_survives_a_reload_and_comes_before_other_orders(game):
    with pytest.raises(Illegal, match="choice to make first"):
        game.submit("ann", "explore 8")
    with pytest.raises(Malformed, match='"hire"'):
        game.submit("ann", "choose hier")
    game.submit("ann", "choose hire")
    game.set_clock(step=100 * 3600)
    assert game.game[mercenaries.SOLDIERS, "ann"] == 11
    assert told(game, "ann") == ["You hire at 7."]


def test_the_default_is_taken_at_the_deadline(game):
    game.set_clock(step=48 * 3600 - 1)
    assert game.game[mercenaries.SOLDIERS, "ann"] == 10
    game.set_clock(step=1)
    assert game.game[mercenaries.SOLDIERS, "ann"] == 9


def test_only_its_player_is_asked(game):
    assert report.deadlines(game.view("ann")) == [("Hire or fight the mercenary at 7", START + 48 * 3600)]
    assert forms.options(game.view("ann"), choices.Choose) == ["hire", "fight"]
    assert report.deadlines(game.view("bob")) == []
    with pytest.raises(Illegal, match="nothing to choose"):
        game.submit("bob", "choose hire")
