"""What many pairs of games show, and how far the intervals can be trusted."""

from math import comb

import pytest

from lawspeaker.engine.commands import Parts
from lawspeaker.games.unicycle.rules.land import board
from lawspeaker.procedure.changes import Change
from lawspeaker.simulation.previews import statistics
from tests.scripting import tables
from tests.simulation.previews.trying import game, preview, propose


def pairs_with(both=0, gained=0, lost=0, neither=0):
    return [(True, True)] * both + [(False, True)] * gained + [(True, False)] * lost + [(False, False)] * neither


def test_the_interval_of_a_chance_is_wilsons():
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", gives these for 81 of 263.
    chance = statistics.chances("Ann", pairs_with(both=81, neither=182), among=1).before
    assert (chance.low, chance.high) == (0.2553, 0.3662)


@pytest.mark.parametrize("differing", [0.05, 0.2, 0.4])
def test_with_no_real_effect_false_alarms_among_six_comparisons_stay_under_five_percent(differing):
    def chance_of(gained, lost):
        ways = comb(100, gained) * comb(100 - gained, lost)
        return ways * (differing / 2) ** (gained + lost) * (1 - differing) ** (100 - gained - lost)

    alarms = sum(
        chance_of(gained, lost)
        for gained in range(45)
        for lost in range(45)
        if statistics.chances("Ann", pairs_with(0, gained, lost, 100 - gained - lost), among=6).is_clear
    )
    assert 6 * alarms < 0.055


def test_pairing_finds_what_two_separate_intervals_would_miss():
    compared = statistics.chances("Ann", pairs_with(both=40, gained=12, neither=48), among=6)
    assert compared.before.high > compared.after.low
    assert (compared.change.value, compared.is_clear) == (0.12, True)


def test_the_interval_of_a_length_is_students():
    # The differences are 1 and 3, fifty times each, and t is 1.9842 at 99 degrees of freedom.
    compared = statistics.means("turns", [(10, 11), (20, 23)] * 50, among=1)
    assert compared.change.high == pytest.approx(2 + 1.9842 * (100 / 99) ** 0.5 / 10, abs=0.0002)


def test_no_chance_is_given_from_too_few_pairs_but_the_new_rule_is_watched():
    admin = game("castle", ["Ann", "Bob"])
    games = preview(admin, propose(admin, "enact raiders"), wanted=2).games
    assert (games.pairs, games.chances, games.length) == (2, [], None)
    assert [(each.rule, each.games) for each in games.firing] == [("raiders", 2)]


@pytest.mark.slow
@pytest.mark.parametrize("where", ["to_place of Bob", "gnomes of {territory}"])
def test_fifty_gnomes_are_a_clear_gain(where):
    admin = game("unicycle")
    where = where.format(territory=admin.game.where(board.HOLDER, "Bob")[0])
    games = preview(admin, propose(admin, f"add 50 to {where}"), wanted=100).games
    assert games.summary.startswith("A clear gain for Bob.")


@pytest.mark.slow
def test_a_new_name_changes_not_one_game():
    admin = tables.castle()
    draft = Parts(Change).read(admin.view("Ann"), 'edit units.name of 1 to "Sir Trial"')
    games = preview(admin, draft, wanted=100).games
    assert games.summary == "No clear effect on who wins."
    assert all(each.before == each.after for each in [*games.chances, games.length])
