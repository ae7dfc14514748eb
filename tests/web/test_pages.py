"""The site through Django's test client: who gets in, and what stays text."""

import html
import re
from functools import partial

import pytest
from django.test import Client

from lawspeaker import games
from lawspeaker.engine import amending
from lawspeaker.service import sign_in
from lawspeaker.web.visits import hall
from tests.web.tables import MARKUP, Table, name

PAGES = ["", "rules", "rules/castle/elves", "rules/castle/turns", "proposals", "history", "actions", "?at=4,2"]
EDITOR = [f"propose?tab={tab}" for tab in ("rules", "figures", "words", "state", "type", "forms", "script")]


@pytest.fixture
def table():
    table = Table(preset="full")
    table.do("ann", "castle 4,2")
    table.do("bob", "castle 8,8")
    return table


def test_every_page_draws_for_players_and_the_host_and_for_nobody_else(table):
    for page in [*PAGES, *EDITOR]:
        statuses = [table.get(who, page).status_code for who in ("ann", "host", "stranger", "anonymous")]
        assert statuses == [200, 200, 404, 302], page
    assert [table.get(who, "host").status_code for who in ("host", "ann")] == [200, 404]


def test_a_public_game_can_be_watched_but_not_played():
    table = Table(is_public=True)
    before = table.history()
    for who in ("anonymous", "stranger"):
        assert {table.get(who, page).status_code for page in PAGES} == {200}
        assert "watching this game" in table.post(who, "do", command="roll d6")
        assert table.clients[who].post(table.url + "host").status_code == 404
    assert "Only the host" in table.post("ann", "do", command="pause", as_host=1)
    assert table.history() == before


def test_what_was_refused_comes_back_once_and_only_in_its_own_form(table):
    def typed_orders(page):
        return re.search('aria-label="Your orders"[^>]*>([^<]*)', page)[1]

    assert typed_orders(table.post("ann", "orders", sheet="buy unicorn", during="Turn 1")) == "buy unicorn"
    assert typed_orders(table.post("ann", "do", command="vote yes 9")) == "hold"
    table.post("ann", "do", command="vote yes 9", next=table.url + "proposals")
    assert "vote yes 9" not in table.text("ann", "actions")


def test_a_draft_is_checked_as_it_is_built_and_reaches_the_game_only_when_sent(table):
    def order(**fields):
        return table.post("ann", "orders", during="Turn 1", **fields)

    order(add="move 1 to (4,3)")
    order(add="move 1 to (5,2)")
    order(add="buy knight at (4,2)", name="Sir  “Bold”")
    assert "Line 2 (build church at 9,9): Your castle does not claim (9,9)." in order(sheet="hold\nbuild church at 9,9")
    assert "ann has sent orders." not in table.history()
    assert "moved on" in table.post("ann", "orders", during="Turn 0", send=1)
    assert "sent, and sealed" in order(send=1)
    assert (
        table.history("ann")[-2]
        == "Your sealed orders: move ann's Sir Alder to (5,2); buy Knight at (4,2) named Sir 'Bold'."
    )


def test_another_players_sealed_orders_change_nothing_on_my_pages(table):
    def pages():
        drawn = [table.get(who, page) for who in ("bob", "host") for page in PAGES]
        return [re.sub(r'"[A-Za-z0-9]{64}"', "", page.text) for page in drawn]  # less the CSRF tokens

    table.do("ann", "move 1 to 4,3")
    before = pages()
    table.do("ann", "buy knight; build church at 4,2")
    assert pages() == before


def test_a_poll_answers_only_when_this_viewer_has_news(table):
    seen = re.search(r'"Seen": "([^"]+)"', table.get("bob").text)[1]
    assert table.get("bob", Seen=seen).status_code == 204
    table.do("ann", "hold")
    assert table.get("bob", Seen=seen).status_code == 200


def test_players_words_stay_text(table):
    table.do("ann", f"name 1 as {MARKUP}")
    table.do("ann", "hold")
    table.do("bob", "hold")
    table.do("ann", f'propose "{MARKUP}": text {MARKUP} [x](javascript:alert(1)) ![x](http://localhost/x.png)')
    table.do("bob", "vote yes 1; pass")
    table.do("ann", "pass")
    for page in [*PAGES, *EDITOR, "proposals/1", "rules/house/script-alert-1-script", f"rules/{MARKUP}"]:
        response = table.get("ann", page)
        assert not re.search(r'<script>|href="javascript|<img src="http', response.text), page
        assert "default-src 'self'" in response["Content-Security-Policy"]
    assert html.escape(MARKUP) in table.get("bob", "?at=4,2").text


def test_a_proposal_is_put_together_from_several_kinds_of_change():
    table = Table("nomic")
    table.post("ann", "propose", add="enact courtesy")
    table.post(
        "ann", "propose", figures=1, **{"figure-voting.vote_hours": "2 days", "was-voting.vote_hours": "96 hours"}
    )
    table.post("ann", "propose", action="procedure/changes.AddText", **{"field-text": "Be kind;\r\nrepeal voting"})
    assert "at most" in table.post("ann", "propose", make="procedure/proposals.Propose 0", title="x" * 121)
    page = table.post("ann", "propose", make="procedure/proposals.Propose 0", title="Manners")
    assert "<del>96 </del><ins>48 </ins>hours" in page
    assert "enact courtesy · set voting.vote_hours" in table.text("bob", "proposals")
    table.post("bob", "do", command="vote yes 1")
    rulebook = table.get("bob", "rules").text
    assert all(
        words in rulebook for words in ("11. Manners", "Be kind;\nrepeal voting", "10. Courtesy", "after 48 hours")
    )


@pytest.mark.parametrize("game", games.names())
def test_rules_in_words_are_carried_out_through_forms_and_the_host_can_attach_a_script(game):
    table = Table(game)
    things = "declare currency hats starting at 2; declare office judge; declare private choice mood of glad, sad"
    table.do("host", f"decree Hats: text Wear hats.; {things}; declare number pot for the game changed by host")
    table.do("bob", 'seal "Plan": Swordfish')
    pages = ["", "rules", "rules/house/hats", "proposals", "actions", *EDITOR]
    assert {table.get(who, page).status_code for who in ("ann", "bob", "host") for page in pages} == {200}
    assert '<option value="hats"' in table.get("ann").text
    assert '<option value="pot"' in table.get("host", "host").text

    adjusting = {"action": "procedure/by-hand.Adjust", "field-attribute": "hats", "field-amount": "3"}
    assert "ann adjusts the hats of ann by +3, to 5." in table.post("ann", "do", **adjusting)
    source = 'from lawspeaker.engine import Rule\r\nrule = Rule("hats", "Hats")\r\n'
    table.post("host", "do", action="procedure/scripts.Attach", source=source, as_host=1, **{"field-rule": "hats"})
    assert all(words in table.get("bob").text for words in ('value="object 1"', "from lawspeaker.engine import Rule"))


@pytest.mark.parametrize("game", games.names())
def test_pages_still_draw_as_the_rules_are_repealed_a_few_at_a_time_and_when_the_game_is_over(game):
    table = Table(game, bots=1)
    hall.change(table.game, lambda admin: admin.set_clock(step=97 * 3600))

    def failing(pages):
        return {(who, page) for who in ("ann", "host") for page in pages if table.get(who, page).status_code != 200}

    def repeal_some(admin):
        for _ in range(4):
            free = [s.rule for s in admin.game.rules if not amending.obstacle(admin.game, repealing=[s.rule])]
            if free:
                admin.intervene(partial(amending.amend, repeal=free[-1:]))
        return bool(free)

    while hall.change(table.game, repeal_some):
        assert failing(["", "?at=4,2", "?at=8", "propose?tab=forms"]) == set()
    everything = ["", "rules", "proposals", "history", "actions", *EDITOR]
    assert failing(everything) == set()
    hall.change(table.game, lambda admin: admin.intervene(lambda state: state.finish("drawn", [])))
    assert failing(everything) == set()


def test_a_game_waits_for_invited_friends_and_bots_can_take_their_seats():
    host = Client()
    host.post("/sign-up", {"username": name()})
    form = {
        "preset": "castle classic",
        "friends": "Bea, Cy",
        "bots": 0,
        "pace": 5,
        "plays": "on",
        "name": "Friday Night!",
    }
    page = host.post("/new", form, follow=True)
    url, links = page.request["PATH_INFO"], re.findall(r'data-copy="http://testserver([^"]+)"', page.text)
    assert url.startswith("/g/friday-night")
    assert "clock starts once" in Client().post(links[0], {"username": name()}, follow=True).text
    assert Client().get(links[0]).status_code == 404
    assert "a bot plays it" in host.post(url, follow=True).text
    assert Client().get(links[1]).status_code == 404
    assert "or 5 minutes have passed" in host.get(url.replace("host", "rules")).text


def test_a_sign_in_link_works_once_and_is_not_spent_by_a_preview():
    account, _ = sign_in.account_named(name())
    link = "/" + sign_in.link_for(hall, account).split("/", 3)[3]
    person = Client()
    assert Client().get(link).status_code == 200
    assert "Your games" in person.post(link, follow=True).text
    assert Client().post(link).status_code == 404
    person.post("/account", {"new_password1": "correct horse", "new_password2": "correct horse"})
    signing_in = {"username": account.username.upper(), "password": "correct horse"}
    assert "Your games" in Client().post("/sign-in", signing_in, follow=True).text


def test_an_account_with_no_password_cannot_be_entered_or_taken():
    username = name()
    Client().post("/play", {"username": username})
    assert "Someone has that name" in Client().post("/play", {"username": username.upper()}).text
    assert Client().post("/sign-in", {"username": username, "password": ""}).status_code == 200


def test_the_script_editor_lists_queries_whether_or_not_they_are_remembered():
    page = Table("castle").text("ann", "propose?tab=script")
    assert all(f"<code>moving.{query}()</code>" in page for query in ("movement", "reach"))
