"""Completing and giving typed commands."""

import pytest

from tests.web.tables import Table


@pytest.fixture(scope="module")
def table():
    table = Table("nomic")
    table.do("ann", 'propose "Hats": text Hats.')
    return table


def offers(table, who, text):
    return [offer["text"] for offer in table.clients[who].get(table.url + "complete", {"text": text}).json()["offers"]]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("VO", "vote "),
        ("vote y", "vote yes "),
        ("vote yes ", "vote yes 1 "),
        ("roll d6; vo", "roll d6; vote "),
        ('propose "Less"', 'propose "Less": '),
        ('propose "Less": rep', 'propose "Less": repeal '),
        ('propose "Less": repeal points; set vote_h', 'propose "Less": repeal points; set voting.vote_hours '),
    ],
)
def test_a_command_is_completed_a_field_at_a_time(table, typed, offered):
    assert offers(table, "bob", typed)[0] == offered


def test_only_what_the_viewer_may_do_is_offered(table):
    assert [offers(table, who, "decr") for who in ("host", "bob")] == [["decree "], []]
    assert [offers(table, who, "withdraw ") for who in ("ann", "bob")] == [["withdraw 1 "], []]
    assert offers(table, "bob", "vote " * 1000) == []


def test_a_refusal_links_to_its_rule(table):
    answer = table.post("bob", "type", command="withdraw 1")
    link = answer.partition('href="')[2].partition('"')[0]
    assert "/rules/procedure/" in link
    assert table.clients["bob"].get(link).status_code == 200


def test_a_typed_order_joins_the_draft_and_sends_nothing():
    table = Table()
    table.do("ann", "castle 4,2")
    table.do("bob", "castle 8,8")
    before = table.history()
    assert "not sent yet" in table.post("ann", "type", command="move 1 to 4,3")
    table.post("ann", "type", command="buy knight; build plantation at 4,1")
    assert len(table.game.seats.get(name="ann").draft.splitlines()) == 3
    assert table.history() == before
