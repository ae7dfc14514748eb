from lawspeaker.engine import CANCEL, Rule
from tests.engine.hard_cases import reversed_digits, track
from tests.small_games import decree, start, told

tailwind = Rule("test/tailwind", "Tailwind", text="Every landing is one square further on.", needs=[track.rule])
moat = Rule("test/moat", "Moat", text="Nobody lands on 21.", needs=[track.rule])


@tailwind.replace(track.Lands)
def one_further(game, lands):
    return lands.but(square=lands.square + 1)


@moat.replace(track.Lands)
def not_in_the_moat(game, lands):
    return CANCEL if lands.square == 21 else None


def position_after(game, square):
    game.submit("ann", f"jump to {square}")
    return game.game[track.POSITION, "ann"]


def test_a_replacement_applies_once_and_is_named_in_the_history():
    game = start([track.rule, reversed_digits.rule])
    assert position_after(game, 12) == 21
    last = game.history(None)[-1]
    assert (last.text, last.rule, last.clause) == (
        "ann lands on 21.",
        "test/reversed-digits",
        "the_digits_are_reversed",
    )
    assert "ann lands on 12." not in told(game)


def test_a_further_landing_is_a_new_chain():
    game = start([track.rule, reversed_digits.rule])
    assert position_after(game, 31) == 3  # 31 becomes the trapdoor at 13, whose 30 becomes 3


def test_the_older_replacement_goes_first_and_amending_a_rule_makes_it_young():
    game = start([track.rule, reversed_digits.rule], [tailwind])
    decree(game, "enact tailwind")
    assert position_after(game, 12) == 22
    decree(game, "reword reversed-digits (wording only): Digits swap.")
    assert position_after(game, 24) == 52


def test_a_replacement_sees_what_another_made_and_can_cancel_it():
    game = start([track.rule, moat, reversed_digits.rule])
    assert position_after(game, 12) == 1


def test_repeal_restores_what_was_replaced():
    game = start([track.rule, reversed_digits.rule])
    decree(game, "repeal reversed-digits")
    assert position_after(game, 12) == 12
