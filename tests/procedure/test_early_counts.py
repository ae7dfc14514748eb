"""A proposal is counted early when something settles it, and at no other time."""

import pytest

from lawspeaker.engine import Refusal
from lawspeaker.engine.values import HOUR
from lawspeaker.procedure import away, leader, offices, pause, proposals, reviews, secret_ballots
from lawspeaker.procedure.votes import deferential_votes, early_decisions, queue, voting_strength
from tests.procedure.test_growth import closed, votes, with_open_proposals
from tests.small_games import decree, start

FOUR = ("ann", "bob", "cat", "dan")
HATS = 'propose "Hats": text Hats.'
EITHER_SIDE_OF_FEW = pytest.mark.parametrize("count", [2, reviews.FEW, reviews.FEW + 1])
OPEN_OR_SECRET = pytest.mark.parametrize("ballots", [[], [secret_ballots.rule]], ids=["open", "secret"])


def played(rules, *submissions):
    admin = start([early_decisions.rule, *rules], players=FOUR)
    for player, text in submissions:
        admin.submit(player, text)
    return admin


@EITHER_SIDE_OF_FEW
@OPEN_OR_SECRET
def test_those_that_one_submission_settles_are_counted_in_number_order_even_in_a_pause(count, ballots):
    admin = with_open_proposals(count + 1, [pause.rule, *ballots], players=("ann", "bob"))
    admin.submit("host", "pause")
    admin.submit("bob", votes("yes", range(count, 0, -1)))
    assert closed(admin) == list(range(1, count + 1))


@EITHER_SIDE_OF_FEW
def test_a_revert_puts_back_the_deadlines_and_votes_settle_them_again(count):
    admin = start([], players=("ann", "bob"))
    admin.submit("ann", f"{HATS}\n" * count)
    line = admin.public_lines + 1
    admin.submit("bob", votes("no", range(1, count + 1)))
    admin.submit("host", f"revert {line}: Sent by mistake.")
    admin.submit("bob", "vote no 2")
    admin.set_clock(step=95 * HOUR)
    assert len(proposals.open_ones(admin.game)) == count - 1
    admin.set_clock(step=HOUR)
    assert closed(admin)[count:] == [2, 1, *range(3, count + 1)]


def test_a_count_may_repeal_voting_while_others_are_due():
    admin = start([], players=("ann", "bob"))
    admin.submit("ann", f'propose "Silence": repeal voting\n{HATS}')
    admin.submit("bob", votes("yes", [1, 2]))
    assert (closed(admin), admin.next_due(), list(admin.faults)) == ([1], None, [])
    decree(admin, "enact voting")
    admin.submit("bob", "vote yes 2")
    assert closed(admin) == [1, 2]


@OPEN_OR_SECRET
def test_half_against_for_part_of_a_submission_does_not_rush_a_proposal_through(ballots):
    admin = played(ballots, ("ann", HATS), ("bob", "vote no 1"), ("cat", "vote no 1; vote yes 1"))
    assert closed(admin) == []


def test_nor_does_it_by_going_away():
    going = "away until 1970-01-20"
    admin = played([away.rule], ("ann", HATS), ("bob", "vote no 1"), ("dan", going), ("cat", f"{going}; vote yes 1"))
    assert closed(admin) == []


def test_nor_does_it_as_the_proposal_comes_to_the_head_of_the_queue():
    admin = played([queue.rule], ("cat", HATS), ("ann", HATS), ("bob", "vote no 2"), ("cat", "vote no 2"))
    admin.submit("cat", "withdraw 1; vote yes 2")
    assert closed(admin) == [1]


def test_how_much_of_a_submission_stands_tells_nothing_of_secret_ballots():
    def refusal(bobs):
        admin = played([secret_ballots.rule], ("ann", HATS), ("ann", HATS), ("bob", f"vote {bobs} 1"))
        with pytest.raises(Refusal) as refused:
            admin.submit("cat", "vote no 1; vote yes 1; vote yes 2; withdraw 1")
        return refused.value.reason, closed(admin)

    assert refusal("yes") == refusal("no")


def test_a_new_strength_settles_it_with_no_wait_for_another_proposal():
    admin = played([voting_strength.rule], ("ann", HATS), ("cat", "vote no 1"))
    assert closed(admin) == []
    admin.intervene(lambda game: game.__setitem__((voting_strength.STRENGTH, "cat"), 9))
    assert closed(admin) == [1]


def test_so_does_a_new_leader():
    rules = [leader.rule, deferential_votes.rule]
    admin = played(rules, ("ann", HATS), ("bob", "vote no 1"), ("cat", "vote deferential 1"))
    assert closed(admin) == []
    admin.intervene(lambda game: game.__setitem__((offices.HOLDER, leader.LEADER), "bob"))
    assert closed(admin) == [1]


def test_so_does_an_edit_of_its_terms():
    admin = played([], ("ann", HATS), ("bob", "vote yes 1"), ("cat", "vote yes 1"))
    decree(admin, "edit voters_needed of 1 to 3")
    admin.set_clock(step=12 * HOUR)
    assert closed(admin) == []
    decree(admin, "edit voters_needed of 1 to 2")
    assert closed(admin) == [1]
