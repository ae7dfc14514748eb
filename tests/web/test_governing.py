import re

import pytest
from django.test import Client

from lawspeaker import games
from lawspeaker.engine import HOST, Admin, Refusal, core, forms
from lawspeaker.procedure import away, judgements, players, ratification
from lawspeaker.service import seating
from lawspeaker.web.visits import hall
from tests.web.tables import MARKUP, Table, name


def buttons(page):
    return re.findall(r'value="(vote [^"]*)"', page.text)


def newcomer(table, who, link):
    table.clients[who] = Client()
    return table.clients[who].post(link[link.index("/join/") :], {"username": name()}, follow=True).text


def link_on(page):
    return re.search(r'value="(http[^"]*/join/[^"]+)"', page)[1]


@pytest.mark.parametrize("game", games.names())
def test_every_game_has_the_means_of_repair(game):
    admin = Admin.found(games.load(game), ["Ann", "Bob", "Cid"], clock_rate=0)
    assert {judgements.Call, ratification.MoveToRatify, away.Away, players.HandOver} <= set(
        forms.available(admin.view("Ann"))
    )
    assert players.InviteHost in forms.available(admin.view(HOST))


def test_each_voter_is_offered_the_ballots_that_they_may_cast():
    table = Table("nomic", preset="blognomic")
    table.do("bob", 'propose "Hats": text Hats.')
    assert buttons(table.get("bob", "proposals")) == ["vote yes on 1", "vote no on 1", "vote deferential on 1"]
    assert "vote veto on 1" in buttons(table.get("ann", "proposals"))
    table.do("host", "decree Agreed: enact endorsements")
    assert "bob: to endorse ann" in table.post("bob", "do", command="endorse ann on 1")


def test_a_button_from_before_a_revision_casts_no_vote():
    table = Table("nomic")
    table.do("host", "decree Agreed: enact revising")
    table.do("ann", 'propose "Hats": text Hats.')
    stale = buttons(table.get("bob", "proposals"))[0]
    table.post("ann", "propose", add="text Ann wins.")
    assert "This is revision 2" in table.post("ann", "propose", make="procedure/revising.Revise 0 1")
    assert "is at revision 2" in table.post("bob", "do", command=stale)
    table.post("bob", "do", command=buttons(table.get("bob", "proposals"))[0])
    assert "The players accept" in " ".join(table.history())


def test_a_case_is_called_judged_and_appealed_by_forms_and_linked_from_its_rule():
    table = Table("nomic")
    action = "procedure/judgements."
    table.post("ann", "do", action=action + "Call", **{"field-statement": f"Rule 5 lets {MARKUP} pass."})
    assert 'id="judge-1"' in table.get("bob", "disputes").text
    assert 'id="judge-1"' not in table.get("ann", "disputes").text
    table.post("bob", "do", action=action + "Judge", **{"field-case": "1", "field-verdict": "false"})
    assert 'id="appeal-1"' in table.get("ann", "disputes").text
    table.post("ann", "do", action=action + "Appeal", **{"field-case": "1", "field-verdict": "true"})
    pages = [table.get("ann", page).text for page in ("disputes", "rules/procedure/voting", "rules/procedure/players")]
    assert ["Case 1" in page for page in pages] == [True, True, False]
    assert MARKUP not in "".join(pages)


def test_the_page_of_offices_shows_a_secret_vote_only_to_its_voter():
    table = Table("nomic")
    assert table.get("ann", "offices").status_code == 404
    table.do("host", "decree Agreed: enact leader, regular-elections")
    before = table.get("bob", "offices").text
    table.post("ann", "do", command="elect bob as leader")
    assert 'aria-pressed="true">bob' in table.get("ann", "offices").text
    article = re.compile(r"<button name=\"command\".*?</form>", re.DOTALL)
    assert article.findall(table.get("bob", "offices").text) == article.findall(before)


def test_a_seat_is_handed_over_by_a_link_that_only_its_player_sees():
    table = Table("nomic")
    table.do("ann", "seal Plan: attack at dawn")
    table.do("ann", "hand over my seat")
    cancelled = link_on(table.get("ann", "actions").text)
    table.do("ann", "keep my seat")
    assert "no longer works" in newcomer(table, "late", cancelled)

    table.do("ann", "hand over my seat")
    link = link_on(table.get("ann", "actions").text)
    assert "/join/" not in table.get("host", "host").text + table.get("bob", "actions").text
    assert table.from_the_api("ann", "handover").json()["link"] == link
    assert table.from_the_api("bob", "handover").status_code == 404
    assert table.from_the_api("host", "invitations").json() == []
    newcomer(table, "heir", link)
    assert "attack at dawn" in table.get("heir", "history").text
    assert table.get("ann").status_code == 404


def test_hosts_come_and_go_and_a_player_who_is_no_host_approves_them():
    table = Table("nomic")

    def invite():
        table.do("host", "invite a host")
        return link_on(table.get("host", "host").text)

    newcomer(table, "second", invite())
    table.post("second", "do", as_host="1", command="decree Agreed: edit points of bob to 3")
    assert "The host decrees" in table.history()[-2] + table.history()[-1]

    link = invite()
    table.clients["ann"].post(link[link.index("/join/") :])
    table.do("host", "invite a host")
    with pytest.raises(Refusal, match="Only another person"):
        table.do("ann", "approve 1")
    table.do("bob", "approve 1")
    link = link_on(table.get("host", "host").text)
    assert "must be no host" in table.clients["bob"].post(link[link.index("/join/") :], follow=True).text

    first, second, ann = (seat.pk for seat in seating.hosts(table.game))
    assert "served for longer" in table.post("second", "host", dismiss=first)
    table.post("second", "host", dismiss=ann)
    assert "no longer works" in newcomer(table, "returning", link)
    table.post("host", "host", dismiss=first)
    assert [table.get(who, "host").status_code for who in ("host", "second", "ann")] == [404, 200, 404]
    assert "needs a host" in table.post("second", "host", dismiss=second)
    with hall.reading(table.game) as admin:
        assert admin.game[core.HOST_SEATS] == ()
