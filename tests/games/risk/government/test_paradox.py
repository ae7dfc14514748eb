"""Rules that set each other off without end are a paradox. A fault in their code is not."""

from dataclasses import replace

import pytest

from lawspeaker.engine import EVERYONE, Event, Illegal, Rule
from lawspeaker.games.risk import CATALOGUE
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.government import play_on, turns
from lawspeaker.procedure import ending
from tests.games.risk.positions import start

echoes = Rule("test/echoes", "Echoes", text="")
at_dawn = Rule("test/at-dawn", "Echoes at dawn", text="", needs=[echoes])
broken = Rule("test/broken", "Broken", text="")
TRAPPED = replace(CATALOGUE, rules=[*CATALOGUE.rules, echoes, at_dawn, broken])


@echoes.event(seen_by=EVERYONE)
class Echo(Event):
    pass


@echoes.after(units.Place)
@at_dawn.after(Echo)
@at_dawn.after(turns.Began)
def it_echoes(game, event):
    game.happen(Echo())


@broken.after(turns.Began)
def it_fails(game, began):
    raise ValueError


def result(admin):
    return admin.game[ending.OUTCOME], admin.game[ending.WINNERS]


def test_a_loop_in_an_order_wins_for_the_player_on_turn():
    admin = start(changes="enact echoes, at-dawn; edit reserve of Ann to 1", catalogue=TRAPPED)
    with pytest.raises(Illegal, match="without end"):
        admin.submit("Ann", "place on 8")
    assert result(admin) == ("paradox", ("Ann",))


def test_a_loop_as_a_turn_starts_wins_for_the_player_whose_turn_it_was_to_be():
    admin = start(changes="enact echoes, at-dawn", catalogue=TRAPPED)
    admin.submit("Ann", "end turn")
    assert result(admin) == ("paradox", ("Bob",))


def test_playing_on_repeals_the_newest_rule_in_the_loop():
    admin = start(changes="enact play-on, echoes, at-dawn, money", catalogue=TRAPPED, players=("Ann", "Bob", "Cy"))
    admin.submit("Ann", "end turn")
    assert (admin.game[play_on.WINNERS], admin.game[turns.ON_TURN], result(admin)) == (("Bob",), "Bob", (None, ()))
    assert [standing.rule.short_id for standing in admin.game.rules[12:]] == ["play-on", "echoes", "money"]


def test_a_fault_wins_nothing_and_a_repair_lets_play_go_on():
    admin = start(changes="enact broken", catalogue=TRAPPED)
    admin.submit("Ann", "end turn")
    assert (result(admin), len(admin.faults)) == ((None, ()), 1)
    admin.submit("Bob", 'emergency "It is broken": repeal broken')
    admin.submit("Ann", "emergency yes 1")
    assert admin.game[turns.ON_TURN] == "Bob"
