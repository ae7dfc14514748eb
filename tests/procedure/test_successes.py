"""Many tries from one draw, against the binomial distribution."""

from collections import Counter
from math import comb

import pytest

from lawspeaker import games
from lawspeaker.engine import Admin
from lawspeaker.procedure.chance import successes


@pytest.fixture
def game():
    return Admin.found(games.load("nomic"), ["Ann", "Bob"], seed=1).game


def test_each_count_is_as_likely_as_it_should_be(game):
    seen = Counter(successes(game, 6, 35) for _ in range(3000))
    for count in range(7):
        expected = 3000 * comb(6, count) * 0.35**count * 0.65 ** (6 - count)
        assert abs(seen[count] - expected) < 4 * expected**0.5


def test_a_huge_number_of_tries_and_the_certain_cases(game):
    assert abs(successes(game, 10**12, 50) - 5 * 10**11) < 4 * 500_000
    assert [successes(game, 9, 0), successes(game, 9, 100), successes(game, 0, 50)] == [0, 9, 0]
