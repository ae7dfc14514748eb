"""The front page's list of games, and the host's plain controls."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from lawspeaker import games
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.procedure import voting
from lawspeaker.service import founding, overview, seating
from lawspeaker.web.visits import hall
from tests.web.tables import Table, name


def test_games_that_wait_on_me_come_first_and_the_soonest_of_them_leads():
    account = Table("nomic").game.seats.get(name="ann").account
    paces = {}
    for hours in (48, 2, None, 24):
        game = founding.found(hall, name(), "nomic", ["ann", "bob"], turn_hours=hours)
        seating.claim(hall, game.seats.get(name="ann"), account)
        paces[game.name] = hours
        if hours:
            hall.submit(game, "bob", 'propose "Hats": text Hats.')
    glances = overview.glances(hall, account)
    assert [paces[each.game.name] for each in glances[:4]] == [2, 24, 48, None]
    with CaptureQueriesContext(connection) as queries:
        again = overview.glances(hall, account)
    assert [list(each.owed) for each in again] == [list(each.owed) for each in glances]
    assert len(queries) == 2  # no game is opened


def test_since_you_were_away_counts_my_own_lines_until_i_come_back():
    table = Table("nomic")
    table.get("ann")
    assert "Since you were away" not in table.clients["ann"].get("/").text
    before = len(table.history("ann"))
    table.do("bob", "roll d6; roll d6")
    table.do("bob", 'seal "Bid": Twelve crowns.')
    page = table.clients["ann"].get("/").text
    assert f"{len(table.history('ann')) - before} new lines" in page
    assert "Twelve crowns" not in page
    table.get("ann")
    assert "Since you were away" not in table.clients["ann"].get("/").text


@pytest.mark.parametrize("game", games.names())
def test_any_game_starts_at_once_and_says_how_to_play(game):
    client = Client()
    page = client.post("/play", {"username": name(), "game": game}, follow=True)
    assert page.request["PATH_INFO"].startswith(f"/g/{game}-")
    assert f"How to play {games.load(game).title}" in client.get(page.request["PATH_INFO"] + "help").text


def test_the_host_opens_and_closes_the_game_to_watchers_in_public():
    table = Table("nomic")
    assert table.clients["ann"].post(table.url + "host", {"public": "yes"}).status_code == 404
    for answer, status in (("yes", 200), ("no", 404)):
        table.post("host", "host", public=answer)
        assert table.get("stranger").status_code == status
    assert table.history()[-1] == "The host lets only those with a seat watch the game."


def test_a_change_of_pace_is_a_decree_that_scales_the_time_limits():
    table = Table()
    table.post("host", "host", pace=1440, reason="Faster")
    with hall.reading(table.game) as admin:
        assert admin.game[turns.ORDER_HOURS] == 24
        assert admin.game[voting.VOTE_HOURS] == voting.VOTE_HOURS.default / 4
    assert "at that pace already" in table.post("host", "host", pace=1440, reason="Again")


def test_the_edit_form_offers_the_games_own_values_and_whose_they_are():
    table = Table("nomic")
    page = table.get("host", "host").text
    what, whose = (re.search(f'name="field-{field}".*?</select>', page, re.S)[0] for field in ("attribute", "key"))
    assert re.findall('value="(.*?)"', whose) == ["ann", "bob"]
    assert '"points"' in what
    assert "revision" not in what


def test_the_deadline_that_is_shown_is_mine_rather_than_another_players():
    account = Table("nomic").game.seats.get(name="ann").account
    game = founding.found(hall, name(), "nomopoly", ["ann", "bob"], preset="still", seed=1)
    seating.claim(hall, game.seats.get(name="ann"), account)
    for player in ("bob", "ann"):
        hall.submit(game, player, "roll")
    (glance,) = (each for each in overview.glances(hall, account) if each.game == game)
    assert [deadline["text"] for deadline in glance.deadlines] == ["ann may take a turn", "The most laps win"]
