"""Refusals, faults and endless loops undo the whole command, and the game goes on."""

import pytest

from lawspeaker.engine import EVERYONE, Action, Event, Fault, Illegal, Player, Rule, core
from lawspeaker.procedure import pause, proposals
from tests.small_games import decree, start, tables, told

rule = Rule("test/casino", "Casino", text="Bets, some of which go wrong. The divisor is {divisor}.")
DIVISOR = rule.parameter("divisor", 0)
CHIPS = rule.attribute("chips", of=Player, holds=int, default=0, seen_by=EVERYONE)
SECRET = rule.variable("secret", holds=int, default=271828)


@rule.action("bet {how}", text="{actor} bets.", seen_by=EVERYONE)
class Bet(Action):
    how: str


@rule.action("guess {number}", seen_by=EVERYONE)
class Guess(Action):
    number: int


@rule.carry_out(Guess)
def a_wrong_guess_costs(game, guess):
    game[CHIPS, guess.actor] += 100 if guess.number == game[SECRET] else -1


@rule.event("Echo.", seen_by=EVERYONE)
class Echo(Event):
    pass


@rule.event("Payday.", seen_by=EVERYONE)
class Payday(Event):
    player: Player
    broken: bool


@rule.refuse(Bet)
def a_refusal_that_writes(game, bet):
    if bet.how == "sneakily":
        game[CHIPS, bet.actor] = 5


@rule.carry_out(Bet)
def roll_for_it(game, bet):
    game[CHIPS, bet.actor] += game.roll(1_000_000)
    if bet.how == "illegally":
        game.refuse("Not like that.")
    if bet.how == "badly":
        raise KeyError(game[SECRET])
    if bet.how == "endlessly":
        game.happen(Echo())
    if bet.how == "later":
        game.schedule(Payday("ann", broken=True), hours=1)
        game.schedule(Payday("bob", broken=False), hours=2)
    if bet.how == "for ever":
        game.schedule(Payday("cat", broken=False))


@rule.after(Echo)
def it_echoes(game, echo):
    game.happen(Echo())


@rule.carry_out(Payday)
def pay(game, payday):
    game[CHIPS, payday.player] = 100 // (game[DIVISOR] if payday.broken else 1)
    if payday.player == "cat":
        game.schedule(payday)


@pytest.mark.parametrize(("how", "error"), [("illegally", Illegal), ("badly", Fault), ("sneakily", Fault)])
def test_a_failed_submission_changes_nothing_not_even_the_dice(how, error):
    game, untouched = start([rule]), start([rule])
    with pytest.raises(error):
        game.submit("ann", f'propose "Hats": text Wear hats.\nbet {how}')
    assert (tables(game), game.history("ann")) == (tables(untouched), untouched.history("ann"))
    for either in (game, untouched):
        either.submit("ann", "bet well")
    assert tables(game) == tables(untouched)


@pytest.mark.parametrize("first", ["bet well", "guess 7"])
def test_a_later_refusal_cannot_take_back_a_roll_or_a_look_at_a_secret(first):
    game = start([rule])
    with pytest.raises(Illegal, match=r"Line 3 .* The first command stands"):
        game.submit("ann", f'{first}\npropose "Hats": text Wear hats.\nbet illegally')
    assert (game.game[CHIPS, "ann"] != 0, game.game.all(proposals.PROPOSALS)) == (True, [])
    assert len(game.entries[-1].commands) == 1


def test_a_fault_names_its_clause_and_keeps_the_exceptions_words_from_players():
    game = start([rule])
    with pytest.raises(Fault) as caught:
        game.submit("ann", "bet badly")
    assert "KeyError in casino: roll_for_it" in str(caught.value)
    assert "271828" not in str(caught.value)
    assert caught.value.__cause__.args == (271828,)


def test_an_endless_chain_is_undone_and_the_games_own_rule_decides():
    game = start([rule, pause.rule])
    with pytest.raises(Illegal, match="without end"):
        game.submit("ann", "bet endlessly")
    assert game.game[CHIPS, "ann"] == 0
    assert "Echo." not in told(game)
    assert game.game[pause.PAUSED] == "by a disruption"
    assert not game.faults


def test_a_timer_that_sets_itself_for_ever_is_parked():
    game = start([rule])
    game.submit("ann", "bet for ever")
    assert "without end" in told(game)[-1]
    assert game.next_due() is None


def test_a_timer_that_raises_is_parked_stops_no_other_and_runs_after_a_repair():
    game = start([rule])
    game.submit("cat", "bet later")
    game.set_clock(step=3 * 3600)
    assert (game.game[CHIPS, "ann"], game.game[CHIPS, "bob"]) == (0, 100)
    assert any("ZeroDivisionError in casino: pay" in line for line in told(game))
    decree(game, "set divisor 4")
    assert game.game[CHIPS, "ann"] == 25


def test_a_turn_that_faults_pauses_play_until_a_fix_is_voted():
    game = start([rule, pause.rule])
    game.submit("cat", "bet later")
    game.set_clock(step=3 * 3600)
    assert (game.game[pause.PAUSED], game.game[CHIPS, "bob"]) == ("by a disruption", 0)
    game.submit("host", 'fix "Divide by five": set divisor 5')
    for player in ("ann", "bob", "cat"):
        game.submit(player, "vote yes 1")
    assert (game.game[pause.PAUSED], game.game[CHIPS, "ann"], game.game[CHIPS, "bob"]) == (None, 20, 0)
    game.set_clock(step=3600)  # the hour that Bob's payday had left when the game paused
    assert game.game[CHIPS, "bob"] == 100


def test_a_proposal_whose_set_up_raises_lapses_whole():
    broken = Rule("test/broken", "Broken", text="It cannot be set up.")

    @broken.on_enact
    def fail(game):
        raise RuntimeError

    game = start([rule], [broken], players=["ann"])
    game.submit("ann", 'propose "Both": repeal casino; enact broken')
    assert game.game[proposals.STATUS, 1] == "lapsed"
    assert {"test/casino", "test/broken"} & game.game.law.rules.keys() == {"test/casino"}


def test_nothing_is_accepted_once_the_game_is_over():
    game = start([rule])
    game.intervene(lambda state: state.finish("won", ["ann"]))
    with pytest.raises(Illegal, match="over"):
        game.submit("bob", "bet well")
    assert game.view(None)[core.WINNERS] == ("ann",)
