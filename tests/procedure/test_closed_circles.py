import pytest

from lawspeaker.engine import EVERYONE, HOST, Admin, Catalogue, Illegal, Player, Preset, Rule, Sender, report
from lawspeaker.procedure import closed_circles, proposals, voting
from lawspeaker.procedure.votes import queue
from tests.small_games import PROCEDURE

lodge = Rule("test/lodge", "The lodge", text="Masons legislate in private.", includes=[closed_circles.rule])
IS_MASON = lodge.attribute("is_mason", of=Player, holds=bool, default=True, seen_by=EVERYONE)


@lodge.action("in the lodge", sender=Sender.EITHER)
class InTheLodge(proposals.Rider):
    pass


@lodge.adjust(proposals.binds)
def masons_only(game, members, proposal):
    masons = tuple(player for player in game.players if game[IS_MASON, player])
    return masons if proposals.riders(game, proposal, InTheLodge) else members


lodge.whenever(IS_MASON)(closed_circles.follow_the_members)


@pytest.fixture
def admin():
    rules = [*PROCEDURE, lodge]
    catalogue = Catalogue("test", "Test", [*rules, queue.rule], {"all": Preset("", rules)})
    admin = Admin.found(catalogue, ["ann", "bob", "cid", "dee"], clock_rate=0)
    admin.submit(HOST, "decree blackballed: edit is_mason of dee to no")
    return admin


def test_an_outsider_learns_only_that_the_number_is_taken(admin):
    before = admin.history("dee")
    admin.submit("ann", 'propose "Handshake": in the lodge; text Handshake on Fridays.')
    with pytest.raises(Illegal, match="does not concern you"):
        admin.submit("dee", "vote no 1")
    admin.submit("bob", "vote yes 1")
    admin.submit("cid", "vote no 1")
    assert "Handshake" in str(report.whole(admin.view("cid"))["rules"])
    assert admin.view("dee").all(proposals.PROPOSALS) == [1]
    assert "handshake" not in str(report.whole(admin.view("dee"))).lower()
    assert admin.history("dee") == before
    assert len(admin.history("cid")) == len(before) + 6

    admin.submit(HOST, "decree initiated: edit is_mason of dee to yes")
    assert "Handshake" in str(report.whole(admin.view("dee"))["rules"])
    admin.submit(HOST, "decree disbanded: repeal lodge")
    assert "Handshake" not in str(report.whole(admin.view(None)))


def test_leaving_drops_votes_and_proposals(admin):
    admin.submit("ann", 'propose "Aprons": in the lodge; text Aprons.')
    admin.submit("bob", 'propose "Gloves": in the lodge; text Gloves.')
    admin.submit("bob", "vote no 1")
    admin.submit(HOST, "decree expelled: edit is_mason of bob to no")
    assert (admin.game[voting.BALLOT, (1, "bob")], admin.game[proposals.STATUS, 2]) == (None, "withdrawn")


def test_a_proposal_is_counted_once_the_last_who_had_not_voted_leaves_the_circle(admin):
    admin.submit("ann", 'propose "Aprons": in the lodge; text Aprons.')
    admin.submit("bob", "vote yes 1")
    admin.intervene(lambda game: game.__setitem__((IS_MASON, "cid"), False))
    assert admin.game[proposals.STATUS, 1] == "accepted"


def test_a_secret_proposal_holds_up_no_queue(admin):
    admin.submit(HOST, "decree orderly: enact queue")
    admin.submit("ann", 'propose "Aprons": in the lodge; text Aprons.')
    admin.submit("ann", 'propose "Hats": text Hats.')
    for voter in ("bob", "cid", "dee"):
        admin.submit(voter, "vote yes 2")
    assert admin.game.each(proposals.STATUS, [1, 2]) == ["voting", "accepted"]
