"""A scenario fails where the game is not as it says, and is read as people really write one."""

from shutil import copy

import pytest

from lawspeaker.simulation.scenario import ScenarioFailed, play, running
from tests.manual import EXAMPLES

HEADING = "game nomic\nplayers Ann, Bob\n"


@pytest.fixture
def played(tmp_path):
    copy(EXAMPLES / "scripts/reward.py", tmp_path / "my reward.py")

    def played(text):
        (tmp_path / "it.play").write_text(text, encoding="utf-8", newline="")
        return play(tmp_path / "it.play")

    return played


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + HEADING.replace("\n", "\r\n") + "expect points of Ann is 0",
        f"My test\n=======\n\n{HEADING}expect players are ann,bob",
        f"{HEADING}Given Script my reward.py\nExpect reward is in force",
        f'{HEADING}script my reward.py\nwait 1h\nann: propose "Pay"\nBob: vote yes 1\nexpect reward is in force',
        f'{HEADING}Ann:\n\tpropose "Hats": text Hats.\n\twithdraw 1\nexpect status of 1 is withdrawn',
        f"{HEADING}host plays ann\nhost: decree Mine: add 5 to points of Ann\nexpect points of Ann is 0",
    ],
)
def test_a_file_as_people_write_it_is_understood(played, text):
    assert played(text).expectations_met == 1


@pytest.mark.parametrize(
    ("statements", "failure"),
    [
        ("expect points of Ann is 1", "3: Expected points of Ann is 1, but found 0."),
        ("expect voting.vote_hours is 48", "3: Expected voting.vote_hours is 48, but found 96"),
        ("expect voting is not in force", "3: Expected voting is not in force, but found it in force."),
        ("expect 1 proposals", "3: Expected 1 proposals, but found 0."),
        ("expect players are Bob, Ann", "3: Expected players are Bob, Ann, but found Ann, Bob."),
        ("expect result is Ann wins", "3: Expected result is Ann wins, but found none."),
        ('expect history has "Hats"', '3: The history lacks "Hats".'),
        ('expect history lacks "Ann"', '3: The history has "Ann".'),
        ("Ann: xyzzy\nwait 1h", "3: Refused: "),
        ("Ann: resign\nexpect refused", "4: The command before this was not refused."),
        ("Ann: xyzzy\nexpect refused by voting", "4: It was not refused by voting"),
        ('Ann: xyzzy\nexpect refused "hats"', '4: The refusal does not say "hats"'),
        ("expect suspended reward", "3: The statement before this did not suspend reward."),
        ("dice 3 5", "3: These scripted results were never drawn: 3, 5."),
        ("script my reward.py\nwait 1h", '3: No command or "given" follows'),
        ("host plays Zed\nwait 1h", '4: There is no player "Zed".'),
        ("wait 1h\nseed 2", '4: "seed" must come before the game begins.'),
        ("wait -3h", "3: The clock cannot go back."),
        ("play on for 3 turns", '3: Nothing may follow "play on".'),
        ("include missing.play", '3: Cannot read "missing.play"'),
        ("include it.play", "3: Files may include each other at most 5 deep."),
        ("expct 1 proposals", '3: There is no statement "expct". Did you mean "expect"?'),
    ],
)
def test_a_file_fails_at_the_line_that_does_not_hold(played, statements, failure):
    with pytest.raises(ScenarioFailed) as failed:
        played(HEADING + statements)
    assert f"it.play:{failure}" in str(failed.value)


def test_a_long_game_is_rebuilt_ever_less_often(played, monkeypatch):
    rebuilt, rebuild = [], running.Scenario._rebuild
    monkeypatch.setattr(running, "ALWAYS_REBUILT", 20)
    monkeypatch.setattr(running.Scenario, "_rebuild", lambda self: rebuilt.append(rebuild(self)))
    played(HEADING + "wait 1h\n" * 200)
    assert 20 < len(rebuilt) < 70
