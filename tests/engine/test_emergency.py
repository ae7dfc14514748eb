import pytest

from lawspeaker.engine import CANCEL, Action, Event, Illegal, Refusal, Rule, amending
from lawspeaker.procedure import proposals
from tests.small_games import decree, start, told

DAY = 24 * 3600
tyranny = Rule("test/tyranny", "Tyranny", text="Nothing may be done, and nothing happens.")
calls = []


@tyranny.bar(Action)
def nobody_may_act(game, actor):
    calls.append("bar")
    return "No."


@tyranny.replace(Event)
def nothing_happens(game, event):
    calls.append("replace")
    return CANCEL if isinstance(event, Action) else None


@tyranny.whenever()
def it_watches(game):
    calls.append("whenever")


@tyranny.on_repeal
def it_will_not_go(game):
    raise RuntimeError


def in_force(game, rule_id):
    return rule_id in game.game.law.rules


def test_a_majority_repeals_a_rule_that_forbids_everything_and_none_of_its_code_runs():
    game = start([tyranny])
    with pytest.raises(Illegal):
        game.submit("ann", 'propose "Freedom": repeal tyranny')
    calls.clear()
    game.submit("ann", 'emergency "We are stuck": repeal tyranny')
    assert in_force(game, "test/tyranny")
    game.submit("bob", "emergency yes 1")
    assert (in_force(game, "test/tyranny"), calls) == (False, [])
    game.submit("ann", 'propose "Hats": text Wear hats.')


def test_voting_can_be_brought_back_and_takes_up_what_was_waiting():
    game = start([])
    decree(game, "repeal voting")
    game.submit("ann", 'propose "Hats": text Wear hats.')
    game.submit("ann", 'emergency "No voting": enact voting')
    game.submit("cat", "emergency yes 1")
    game.set_clock(step=4 * DAY)
    assert game.game[proposals.STATUS, 1] == "accepted"


def test_it_fails_without_a_majority_in_72_hours():
    game = start([tyranny], players=["ann", "bob", "cat", "dan"])
    game.submit("ann", 'emergency "Stuck": repeal tyranny')
    game.submit("bob", "emergency yes 1")
    game.set_clock(step=3 * DAY)
    assert told(game)[-1].endswith("Too few supported it in time.")
    with pytest.raises(Refusal):
        game.submit("cat", "emergency yes 1")
    assert in_force(game, "test/tyranny")


def test_the_idle_and_bots_do_not_count():
    game = start([], players=["ann", "bob", "cat", "dan", "eve", "bot"], bots=["bot"])
    game.set_clock(step=13 * DAY)
    game.submit("bob", "roll d6")
    game.set_clock(step=2 * DAY)
    game.submit("ann", 'emergency "Stuck": repeal precedence')
    assert in_force(game, "procedure/precedence")
    with pytest.raises(Illegal, match="Only people"):
        game.submit("bot", "emergency yes 1")
    game.submit("bob", "emergency yes 1")
    assert not in_force(game, "procedure/precedence")


def test_an_impossible_repair_and_a_stranger_are_refused():
    game = start([])
    with pytest.raises(Illegal, match='"voting" needs "proposals"'):
        game.submit("ann", 'emergency "Oops": repeal proposals')
    for stranger in ("host", "zed"):
        with pytest.raises(Illegal, match="Only a player"):
            game.submit(stranger, 'emergency "Mine": repeal precedence')


@pytest.mark.parametrize("repair", ["repeal lamp", "enact darkness", "enact moths"])
def test_a_secret_rule_gives_way_and_only_its_members_are_told(repair):
    lamp = Rule("test/lamp", "Lamp", text="It shines.")
    moths = Rule("test/moths", "Moths", text="They gather.", needs=[lamp])
    game = start([lamp], [moths, Rule("test/darkness", "Darkness", text="No moths.", conflicts=[moths])])
    game.intervene(lambda game: amending.amend(game, enact=[moths], members=["cat"]))
    game.submit("ann", f'emergency "Mend it": {repair}')
    game.submit("bob", "emergency yes 1")
    assert "The vote on emergency 1 is over. It passes." in told(game, "ann")
    gone = 'The rule "Moths" is repealed.'
    assert (gone in told(game, "ann"), gone in told(game, "cat")) == (False, True)
