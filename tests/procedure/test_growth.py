"""Ten times the proposals or the voters take about ten times the work, and come to the same results."""

from itertools import pairwise

import pytest

from lawspeaker.engine import Rule
from lawspeaker.engine.values import HOUR
from lawspeaker.procedure import elections, leader, points, proposals, reviews, secret_ballots, voting
from lawspeaker.procedure.votes import early_decisions, endorsements, queue, voting_strength
from tests.counting import calls_in, growth
from tests.small_games import decree, start

MANY = 2 * reviews.FEW
WAYS_OF_COUNTING = pytest.mark.parametrize("rules", [[], [queue.rule], [early_decisions.rule]], ids=repr)


def with_open_proposals(count, rules=(), **options):
    admin = start(rules, parameters={proposals.OPEN_LIMIT: count + 1}, **options)
    admin.submit("ann", 'propose "Hats": text Hats.\n' * count)
    admin.set_clock(step=24 * HOUR)
    return admin


def votes(ballot, numbers):
    return "\n".join(f"vote {ballot} {number}" for number in numbers)


def closed(admin):
    events = (happening.event for entry in admin.entries for happening in entry.happenings)
    return [event.proposal for event in events if isinstance(event, proposals.Closed)]


@WAYS_OF_COUNTING
def test_proposals_whose_time_ends_together(rules):
    def prepare(count):
        admin = with_open_proposals(count, rules, players=("ann", "bob", "cat", "dan", "eve"))
        admin.submit("bob", votes("no", range(1, count + 1)))

        def wait():
            admin.set_clock(step=72 * HOUR)
            assert closed(admin) == list(range(1, count + 1))

        return wait

    assert growth(prepare, MANY) < 12


@pytest.mark.parametrize("rules", [[], [queue.rule], [early_decisions.rule], [secret_ballots.rule]], ids=repr)
def test_proposals_that_one_submission_settles_are_counted_in_number_order(rules):
    def prepare(count):
        admin = with_open_proposals(count, rules, players=("ann", "bob"))

        def vote():
            admin.submit("bob", votes("no", range(count, 0, -1)))
            assert closed(admin) == list(range(1, count + 1))

        return vote

    assert growth(prepare, MANY) < 12


@WAYS_OF_COUNTING
def test_proposals_that_pass_together_and_each_change_the_game(rules):
    def prepare(count):
        admin = start([points.rule, *rules], parameters={proposals.OPEN_LIMIT: count})
        admin.submit("ann", 'propose "More": add 1 to points of ann\n' * count)

        def wait():
            admin.set_clock(step=96 * HOUR)
            assert admin.game[points.POINTS, "ann"] == count

        return wait

    assert growth(prepare, MANY) < 12


def test_proposals_that_are_settled_one_at_a_time():
    def prepare(count):
        admin = with_open_proposals(count, players=("ann", "bob"))

        def vote():
            for number in range(1, count + 1):
                admin.submit("bob", f"vote no {number}")
            assert closed(admin) == list(range(1, count + 1))

        return vote

    assert growth(prepare, MANY) < 12


def test_a_proposal_that_settles_many_others_has_them_counted_at_once():
    admin = with_open_proposals(MANY, [early_decisions.rule, voting_strength.rule])
    admin.submit("ann", 'propose "Power": edit voting_strength of ann to 15')
    admin.submit("bob", f"vote yes {MANY + 1}")
    assert closed(admin) == []
    admin.set_clock(step=12 * HOUR)
    assert closed(admin) == [MANY + 1, *range(1, MANY + 1)]


def in_a_chain(count, rules=()):
    """Each player endorses the one before, and the first has voted Yes."""
    players = ["ann", *(f"p{seat}" for seat in range(1, count))]
    admin = with_open_proposals(1, [endorsements.rule, *rules], players=players)
    for endorsed, player in pairwise(players[:-1]):
        admin.submit(player, f"endorse {endorsed} on 1")
    return admin


@pytest.mark.parametrize("rules", [[], [secret_ballots.rule]], ids=repr)
def test_a_chain_of_endorsements(rules):
    def prepare(count):
        game = in_a_chain(count, rules).game

        def tally():
            assert voting.tally(game, 1) == (count - 1, 0)

        return tally

    assert growth(prepare, 10) < 12


def test_a_rule_may_still_change_the_side_of_one_voter_in_a_chain():
    contrary = Rule("test/contrary", "Contrary", text="The second player is against everything.")

    @contrary.adjust(voting.side)
    def against(game, side, voter, proposal):
        return "no" if voter == "p1" else side

    assert voting.tally(in_a_chain(5, [contrary]).game, 1) == (3, 1)


def test_a_vote_in_an_election_does_not_sort_the_seats_for_each_nominee():
    players = [f"p{seat}" for seat in range(40)]
    admin = start([elections.rule, leader.rule], players=players)
    for player in players:
        admin.submit(player, "stand for leader")
    admin.set_clock(step=96 * HOUR)
    assert calls_in(lambda: admin.submit("p1", "elect p2 as leader"), of=sorted) < len(players)


def test_adjusting_by_hand_does_not_go_through_the_rules_in_words():
    def prepare(count):
        admin = start([])
        for _ in range(count):
            decree(admin, "text Hats.")
        decree(admin, "declare number hats")
        admin.submit("ann", "adjust hats by 1")
        return lambda: admin.submit("ann", "adjust hats by 1")

    assert growth(prepare, 5) < 1.2
