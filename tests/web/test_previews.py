"""Previews as a page gets them: from real workers, kept for each viewer, and limited."""

import re
import time
from unittest.mock import patch

import pytest
from pydantic import TypeAdapter

from lawspeaker.engine import Refusal, core
from lawspeaker.games.castle.rules.economy.resources import GOLD
from lawspeaker.games.castle.rules.government.turns import TURN
from lawspeaker.service import auditing, previews, rates
from lawspeaker.service.hall import find
from lawspeaker.simulation.previews.findings import Preview
from lawspeaker.web.visits import hall
from tests.scripting import tables
from tests.simulation.previews.trying import AT_THE_THIRD_TURN, replayed
from tests.stored_games import Party
from tests.web.api.calling import at
from tests.web.tables import MARKUP, Table

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", autouse=True)
def workshop():
    with previews.workshop:
        yield


def finished(table, who, subject, wanted=""):
    page, give_up = table.post(who, f"preview/{subject}", wanted=wanted), time.time() + 90
    while (waiting := re.search(r'"wanted": "(verdict|progress)"', page)) and time.time() < give_up:
        time.sleep(0.1)
        page = table.post(who, f"preview/{subject}", wanted=waiting[1])
    return page


def test_a_proposals_page_gets_its_verdict_and_then_its_charts():
    table = Table("unicycle")
    table.do("ann", 'propose "Slow": set voting.vote_hours 200')
    assert f'hx-post="{table.url}preview/1"' in table.get("bob", "proposals/1").text
    page = finished(table, "bob", 1)
    assert "No clear effect on who wins." in page
    assert "Bots are not people" in page
    assert page.count("<svg") >= 6


def test_a_fault_comes_with_a_file_that_only_its_asker_gets(tmp_path):
    table = Table()
    script = tables.script(tables.castle(), AT_THE_THIRD_TURN)
    hall.submit(table.game, "ann", 'propose "Shares"', script)
    assert "ZeroDivisionError" in finished(table, "bob", 1)
    download = table.get("bob", "preview/1/0.play")
    assert download["Content-Disposition"].startswith("attachment")
    assert "ZeroDivisionError" in replayed(download.text, tmp_path)
    others = {"ann": 400, "stranger": 404, "anonymous": 302}
    assert {who: table.get(who, "preview/1/0.play").status_code for who in others} == others


def test_a_draft_is_tried_and_its_words_stay_text():
    table = Table("nomic")
    assert "Add at least one change" in finished(table, "ann", "draft")
    table.post("ann", "propose", add=f"text {MARKUP}; repeal voting")
    assert "Blocks amendment" in finished(table, "ann", "draft")
    table.do("ann", f'propose "{MARKUP}": text Hats.')
    assert "Words only" in finished(table, "ann", 1)
    assert MARKUP not in table.clients["ann"].post(f"{table.url}preview/1").text


def test_a_preview_is_kept_through_votes_and_others_secrets_but_not_through_a_change():
    table = Table(bots=1)
    table.do("ann", 'propose "Hats": text Hats.')
    table.do("ann", 'propose "Gold": add 1 to gold of ann')
    table.do("bob", "castle 7,7")

    def run():
        finished(table, "ann", 1)
        return table.game.previews.get(viewer="ann").pk

    first = run()
    table.do("ann", "vote no 1")
    table.do("bob", "castle 7,8")
    assert run() == first
    table.do("ann", "withdraw 2")
    assert run() != first


def test_too_many_are_refused_and_one_whose_server_stopped_is_begun_again():
    table = Table("nomic")
    table.do("ann", 'propose "Hats": text Hats.')
    with patch.object(previews, "PREVIEWS", rates.Rate("previews", 2, minutes=10)):
        finished(table, "ann", 1)
        table.game.previews.update(findings=None, heard_from=time.time() - 60)
        with pytest.raises(Refusal, match="server stopped"):
            previews.follow(table.game, "ann", "1")
        assert "Words only" in finished(table, "ann", 1)
        table.game.previews.all().delete()
        assert "too many previews" in finished(table, "ann", 1)


def test_a_program_tries_a_proposal_or_a_draft():
    party = Party("nomic")
    assert at(party, "ann", "/commands", {"command": 'propose "Hats": text Hats.'}).status_code == 200
    for trial, subject, verdict in (
        ({"proposal": 1}, 1, "text-only"),
        ({"changes": "repeal voting"}, "draft", "blocks-amendment"),
    ):
        found = at(party, "bob", "/previews", trial).json()
        while not found["is_finished"]:
            time.sleep(0.1)
            found = at(party, "bob", f"/previews/{subject}").json()
        assert TypeAdapter(Preview).validate_python(found).verdict == verdict
    assert at(party, "ann", "/previews/draft").status_code == 404
    for trial in ({}, {"proposal": 1, "changes": "text Hats."}, {"proposal": 9}, {"changes": "enact nonsense"}):
        assert at(party, "bob", "/previews", trial).status_code == 400


def test_a_practice_copy_is_private_playable_sound_and_apart_from_the_real_game():
    table = Table()
    table.do("ann", 'propose "Gold": add 40 to gold of bob')
    history = table.history()
    address = table.clients["bob"].post(f"{table.url}preview/1/practice").url
    assert "practice copy" in table.clients["bob"].get(address).text
    assert table.clients["ann"].get(address).status_code == 404
    copy = find(address.split("/")[2])
    hall.submit(copy, "bob", "castle 7,7")
    with hall.reading(copy) as practice, hall.reading(table.game) as real:
        assert (practice.game[GOLD, "bob"], real.game[GOLD, "bob"]) == (42, 2)
        assert (core.people(practice.game), practice.game[TURN]) == (("bob",), 1)
        assert practice.dice.seed != real.dice.seed
    assert auditing.verify(copy, hall.load_catalogue("castle"))["replayed"] > 0
    assert table.history() == history
    assert "Only a player" in table.post("host", "preview/1/practice")
