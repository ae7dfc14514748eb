"""`lawspeaker preview`, as a user runs it."""

import pytest

from tests.programs import Lawspeaker


@pytest.mark.slow
def test_it_gives_a_verdict_and_games_with_other_seeds_give_the_same_one(tmp_path):
    lawspeaker, found = Lawspeaker(tmp_path), []
    for name, seed in (("one", 1), ("two", 2)):
        lawspeaker("new", name, "--game", "castle", "--players", "ann,bob", "--manual-clock", "--seed", seed)
        lawspeaker("do", name, "--as", "ann", 'propose "Elves": enact elves')
        found.append(lawspeaker.json("preview", name, 1, "--as", "bob", "--pairs", 3, "--workers", seed))
    assert found[0] == found[1]
    assert (found[0]["verdict"], found[0]["games"]["pairs"]) == ("ok", 3)
    missing = lawspeaker.run("preview", "one", 2)
    assert (missing.returncode, missing.stderr) == (1, "There is no proposal 2.\n")
