"""The message board, comments and private messages: who reads what, and where it travels."""

import html
import io
import re

import pytest
from django.test import Client

from lawspeaker.engine import core
from lawspeaker.service import exporting, importing, seating, talk, tokens
from lawspeaker.web.visits import hall
from tests.web.tables import MARKUP, Table, name

SECRET = "Meet at midnight"


@pytest.fixture
def table():
    return Table("nomic", ("ann", "bob", "cid"), is_public=True)


def everything(table, who):
    pages = ("talk", "talk/with-ann", "talk/with-bob", "talk/proposal-1", "proposals/1", "history", "download")
    return b"".join(table.get(who, page).getvalue() for page in pages).decode()


def unread(table, who):
    found = re.search(r'id="unread"[^>]*>(\d+)', table.get(who, "help").text)
    return int(found[1]) if found else 0


def seat_a_newcomer(table, game, seat):
    table.clients["heir"] = Client()
    table.clients["heir"].post(f"/join/{game.seats.get(name=seat).invitation}", {"username": name()})


def test_a_message_is_markdown_and_nothing_more(table):
    table.post("ann", "talk", text=f"**Bold** {MARKUP} [x](javascript:alert(1)) ![y](https://example.org/y.png)")
    page = table.get("anonymous", "talk").text
    assert "<strong>Bold</strong>" in page
    assert MARKUP not in page
    assert 'href="javascript' not in page
    assert 'src="https://example.org' not in page


def test_a_private_message_is_for_two_even_once_the_game_is_over(table):
    before = table.get("cid", "talk").text
    table.post("ann", "talk/with-bob", text=SECRET)
    seen = re.search(r'"Seen": "(.*?)"', before)[1]
    assert table.get("cid", "talk", Seen=seen).status_code == 204
    hall.change(table.game, lambda admin: admin.intervene(lambda game: game.__setitem__(core.OUTCOME, "drawn")))
    assert [who for who in table.clients if SECRET in everything(table, who)] == ["ann", "bob"]


@pytest.mark.parametrize(("who", "command"), [("host", "reopen bob"), ("bob", "hand over my seat")])
def test_a_later_holder_of_a_seat_gets_none_of_its_private_messages(table, who, command):
    table.post("ann", "talk/with-bob", text=SECRET)
    table.post("bob", "talk/with-ann", text=f"{SECRET}, then")
    table.do(who, command)
    seat_a_newcomer(table, table.game, "bob")
    assert "You and ann" in everything(table, "heir")
    assert SECRET not in everything(table, "heir")
    assert f"{SECRET}, then" in everything(table, "ann")


def test_comments_on_a_proposal_for_some_reach_only_those():
    table = Table("nomopoly", ("ann", "bob", "cid"), preset="still")
    table.do("host", "decree test: enact rulesets")
    table.do("ann", "study travel")
    table.do("bob", "study travel")
    table.do("ann", 'propose "Salute": in the travel ruleset; text Travellers salute.')
    table.post("ann", "talk/proposal-1", text=SECRET)
    assert "for other players" in table.post("cid", "talk/proposal-1", text="Hello?")
    assert [who for who in ("ann", "bob", "cid", "host") if SECRET in everything(table, who)] == ["ann", "bob"]


def test_nomopoly_has_one_board_whichever_way_a_player_posts():
    table = Table("nomopoly", preset="still")
    table.do("ann", "post By command.")
    assert [unread(table, who) for who in ("ann", "bob")] == [0, 1]
    table.post("bob", "talk", text="By the page.")
    assert [unread(table, who) for who in ("ann", "bob")] == [1, 1]
    assert [said.text for said in talk.heard_by(table.game, None)] == ["By command.", "By the page."]
    assert table.history()[-1] == "bob posts: By the page."


def test_a_message_is_unread_until_its_thread_is_opened(table):
    table.do("ann", 'propose "Hats": text Hats.')
    for thread in ("board", "with-bob", "proposal-1"):
        table.post("ann", f"talk/{thread}", text="Hello")
    assert [unread(table, who) for who in ("ann", "bob", "cid")] == [0, 3, 2]
    assert "3 unread messages" in table.clients["bob"].get("/").text
    assert "1 comment, 1 new" in table.text("bob", "proposals")
    table.get("bob", "proposals/1")
    assert unread(table, "bob") == 2


def test_a_refused_message_says_why_and_is_kept_for_its_writer(table):
    long = "x" * 4001
    refused = table.post("ann", "talk", text=long, next=table.url + "talk")
    assert "at most 4,000 characters" in refused
    assert long in refused
    assert "watching this game" in table.post("stranger", "talk", text="Hello")
    assert "between two players" in table.post("host", "talk/with-ann", text="Hello")
    assert "no such thread" in table.post("ann", "talk/proposal-9", text="Hello")
    seat = table.game.seats.get(name="bob")
    for _ in range(60):
        talk.MESSAGES.spend(seat.account_id)
    assert "too many messages" in table.post("bob", "talk", text="Hello")
    assert not table.game.remarks.exists()


def test_talk_moves_with_the_operators_export(table):
    table.post("ann", "talk", text="Welcome")
    table.post("ann", "talk/with-bob", text=SECRET)
    file = io.StringIO(b"".join(exporting.whole(hall, table.game)).decode())
    copy = importing.bring_in(hall, file, name())
    heard = {who: [said.text for said in talk.heard_by(copy, who)] for who in ("bob", "cid")}
    assert heard == {"bob": ["Welcome", SECRET], "cid": ["Welcome"]}
    seat_a_newcomer(table, copy, "bob")
    assert SECRET in html.unescape(table.clients["heir"].get(f"/g/{copy.name}/talk/with-ann").text)


def test_a_program_talks_through_the_api(table):
    def api(who):
        token = tokens.make(seating.seat_named(table.game, who).account, "tests")
        return Client(headers={"Authorization": f"Bearer {token}"})

    ann, bob, address = api("ann"), api("bob"), f"/api/games/{table.game.name}/talk"
    for text in ("One", "Two"):
        assert ann.post(f"{address}/with-bob", {"text": text}, "application/json").status_code == 200
    assert bob.get(address).json() == [{"thread": "with-ann", "messages": 2, "unread": 2}]
    assert [said["text"] for said in bob.get(f"{address}/with-ann?after=1").json()] == ["Two"]
    assert bob.get(address).json()[0]["unread"] == 0
    assert Client().get(address).json() == []
    assert Client().post(f"{address}/board", {"text": "Hello"}, "application/json").status_code == 403
