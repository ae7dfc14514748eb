"""Nomic Risk's map and orders, through Django's test client. Ann starts on territory 8 and Bob on 14."""

import re

import pytest
from django.test import Client

from lawspeaker.storage.models import StoredGame
from lawspeaker.web.board import squads
from tests.web.tables import MARKUP, Table, name

RULES = "money, attack, letters, territory-names, harvesting, move, unit-training, undefended-capture"
ENEMY = "create unit with kind = soldier, owner = bob, territory = 2"


class Front(Table):
    def __init__(self, *changes):
        super().__init__("risk", preset="initial")
        self.decree(f"enact {RULES}", "edit reserve of ann to 3", *changes)
        self.do("ann", "place 3 on 8")

    def decree(self, *changes):
        for change in changes:
            self.do("host", f"decree set-up: {change}")

    def buttons(self, page):
        return re.findall(r'type="button" name="command" value="([^"]*)"', self.text("ann", page))

    def targets(self, page):
        return {int(key) for key in re.findall(r'class="place target"[^>]* id="at-(\d+)"', self.text("ann", page))}

    def give(self, command):
        return self.post("ann", "command", command=command, during="Round 1: ann's turn")


@pytest.mark.parametrize("preset", ["initial", "final"])
def test_every_page_draws_for_every_viewer(preset):
    table = Table("risk", preset=preset, is_public=True)
    for who in ("ann", "bob", "host", "anonymous"):
        for page in ("", "?at=8", "?at=8&to=2&with=1", "?at=999&to=x", "?at=8&with=9-1,x&steps=1&to=8", "actions"):
            assert table.get(who, page).status_code == 200, (who, page)
    for tab in ("rules", "figures", "state", "type", "forms"):
        assert table.get("ann", f"propose?tab={tab}").status_code == 200, tab


def test_an_attack_shows_its_exact_odds_first_and_its_dice_after():
    front = Front(ENEMY, ENEMY)
    before = front.history()
    assert front.targets("?at=8") == {2, 9, 19}
    aimed = front.text("ann", "?at=8&to=2")
    assert re.findall(r">(\d+/\d+)<", aimed) == ["1445/3888", "2611/7776", "2275/7776"]  # three Soldiers against two
    assert front.history() == before
    assert len(re.findall(r'class="die ', front.give("attack 2 from 8"))) == 5
    assert 'class="die ' not in front.text("ann")


def test_orders_go_to_the_selected_units_and_busy_ones_cannot_be_selected():
    front = Front("edit money of ann to 2M")
    assert front.buttons("?at=8&with=3-4") == ["harvest at 8 with 3, 4", "train 3, 4 as harvester-peon at 8"]
    assert front.buttons("?at=8&with=3-4&to=9")[0] == "move from 8 to 9 with 3, 4"
    front.give("harvest at 8 with 3")
    assert front.buttons("?at=8&with=3-4&to=9")[0] == "move from 8 to 9 with 4"


def test_runs_of_pieces_are_written_briefly():
    assert squads.written([44, 3, 5, 4, 9, 10]) == "3-5,9-10,44"


def test_a_scout_is_routed_step_by_step_across_an_enemy():
    front = Front(ENEMY, "edit kind of 1 to scout")
    assert "Choose the route step by step" in front.text("ann", "?at=8&with=1&to=1")
    assert front.targets("?at=8&with=1") == set(range(1, 20)) - {8, 14}  # four steps cross the map; 2 is attacked
    assert front.targets("?at=8&with=1,4") == {2, 9, 19}
    assert "bob holds territory 2" in front.text("ann", "?at=8&with=1&steps=1&to=2")
    assert front.buttons("?at=8&with=1&steps=1&to=2&to=3&to=4")[0] == "move from 8 to 4 with 1 via 2 3"


def test_choices_in_mid_action_are_buttons():
    front = Front("enact mercenaries; set mercenary_percent 0", "edit hidden_mercenaries of 9 to 1")
    assert "ercenar" not in re.search(r'id="at-9" aria-label="[^"]*"', front.text("ann"))[0]
    front.give("move 8 to 9 with 3")
    assert front.buttons("") == ["hire", "fight"]

    front = Front(ENEMY)
    front.do("ann", "end turn")
    front.do("bob", "harvest 2; end turn")
    front.do("ann", "attack 2 from 8")
    assert front.buttons("") == [f"advance with {squad}" for squad in ("4, 5, 6", "5, 6", "6", "1, 4, 5, 6")]
    assert front.buttons("?at=8&with=1")[0] == "advance with 1"

    front = Front(ENEMY, "enact mercenaries; set mercenary_percent 0", "edit wage of 3 to 1M; edit money of ann to 9M")
    assert front.buttons("?at=8&to=2")[:2] == ["attack 2 from 8", "bribe 3 at 2 from 8"]


def test_a_survey_shows_its_age_and_only_to_its_owner():
    front = Front("edit resources of 8 to 17M")
    front.give("move 8 to 9")

    def known(who):
        return re.search(r'id="at-8" aria-label="([^"]*)"', front.text(who))[1].splitlines()[-1]

    assert [known("ann"), known("bob")] == ["Resources $17,000,000, as last seen in round 1", "Resources unknown"]


@pytest.mark.parametrize(
    ("word", "verdicts"),
    [
        ("quiz", ["In the word list", "You have the letters", "Earns 2 Soldiers"]),
        ("battle", ["In the word list", "You lack B, A, T, T, L, E", "Earns 8 Soldiers"]),
        ("ziq", ["Not in the word list", "You have the letters"]),
        ("qi", ["At least 3 letters"]),
        ("<b>", ["Use only the letters A to Z, and digits."]),
        ("", []),
    ],
)
def test_a_word_is_checked_at_no_cost(word, verdicts):
    front = Front("edit letters of ann to IQUZ")
    before = front.history("ann")
    assert re.findall(r">([^<]+)</span>", front.text("ann", f"word?field-word={word}")) == verdicts
    assert front.history("ann") == before


def test_a_refused_or_late_order_says_why_and_a_name_stays_text():
    front = Front()
    assert "There is no territory 77" in front.give("move 8 to 77")
    assert "The game moved on" in front.post("ann", "command", command="harvest 8", during="Round 0")
    front.decree("enact names-on-map")
    front.give('name 8 as "<b>Oz</b>"')
    page = front.get("bob", "?at=8").text
    assert "&lt;b&gt;Oz" in page
    assert "<b>Oz" not in page
    front.do("ann", f'propose "Hats": text {MARKUP}')
    assert MARKUP not in front.get("bob").text


def test_a_secret_ballot_is_neither_shown_nor_said_to_be_awaited():
    front = Front()
    front.do("ann", 'propose "Water": enact water')
    assert "Waiting for bob." in front.text("bob")
    before = front.text("ann", "proposals/1")
    front.do("bob", "vote no 1")
    for page in (before, front.text("ann", "proposals/1")):
        assert re.search(r"ann: yes[^<]*", page)[0] == "ann: yes. Ballots are secret until the count."
    front.do("ann", "end turn")
    front.do("bob", "end turn")
    assert "ann: yes, bob: no" in front.text("ann", "proposals/1")


def test_the_map_outlives_its_amendments_and_shows_a_second_universe():
    front = Front("enact water, altitude, parallel-universe")
    assert 'id="at-B8"' in front.text("ann", "?at=B8")
    front.decree("repeal parallel-universe")
    assert 'id="at-B8"' not in front.text("ann", "?at=B8")


def test_the_new_game_form_features_a_few_presets_and_offers_the_rest_in_a_menu():
    client, game = Client(), name()
    client.post("/sign-up", {"username": name()})
    featured = re.findall(r'type="radio" name="preset" value="risk ([^"]*)"', client.get("/new").text)
    assert featured == ["final", "initial", "after-14"]
    form = {"preset": "castle classic", "other_preset": "risk after-5", "bots": 1, "pace": 60, "plays": "on"}
    client.post("/new", form | {"name": game})
    assert StoredGame.objects.get(name=game).preset == "after-5"
