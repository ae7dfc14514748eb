import json
import random
import re
from contextlib import suppress

import pytest
from django.test import Client
from pydantic import TypeAdapter

from lawspeaker import games
from lawspeaker.client import shapes
from lawspeaker.engine import Action, Admin, Malformed, commands, forms, syntax
from lawspeaker.service import tokens
from lawspeaker.service.rates import TooOften
from lawspeaker.web import allowances
from tests.manual import ROOT
from tests.stored_games import Party, new_account, texts
from tests.web.api.calling import at, call

GIFT = {"command": 'decree "A gift": add 1 to points of ann'}


def test_a_game_is_started_joined_and_played():
    host, friend = (tokens.make(new_account(), "tests") for _ in range(2))
    game = f"games/{call(host, 'games', {'game': 'nomic', 'friends': ['Bob']}).json()['name']}"
    (invitation,) = call(host, f"{game}/invitations").json()
    assert call(friend, game).status_code == 404
    assert call(friend, f"invitations/{invitation['code']}", {}).json()["seat"] == "Bob"
    assert [(each["seats"], each["awaits_players"]) for each in call(friend, "games").json()] == [(["Bob"], False)]
    script = (ROOT / "examples/scripts/reward.py").read_text()
    assert call(host, f"{game}/check-script", {"script": script}).json() == []
    assert call(host, f"{game}/commands", {"command": 'propose "Reward"', "script": script}).status_code == 200
    assert call(friend, f"{game}/proposals?status=voting").json()[0]["scripts"] == [script]
    assert b'"Reward"' in call(friend, f"{game}/download").getvalue()
    assert call(friend, f"{game}/status").json()["owed"]
    assert call(friend, f"{game}/commands", {"command": "vote yes 1"}).status_code == 200
    assert call(friend, f"{game}/proposals/1").json()["status"] == "accepted"
    assert call(friend, f"{game}/rules/Reward").json()["script"] == script


@pytest.mark.parametrize("name", games.names())
def test_every_action_has_a_schema_and_its_options_can_be_sent_back_as_data(name):
    party = Party(name, [f"p{n}" for n in range(max(3, games.load(name).players[0]))])
    TypeAdapter(shapes.View).validate_python(at(party, "p0").json())
    actions = at(party, "p0", "/actions").json()
    for action in (action for action in actions if not action["barred"]):
        assert list(action["schema"]["properties"]) == action["fields"]
        given = {"action": action["id"], "fields": {}}
        while (offer := at(party, "p0", "/options", given).json()).get("options"):
            given["fields"][offer["field"]] = offer["options"][0]["value"]
        assert "refusal" not in offer, given


JUNK = [None, True, -1, 0, 1, 10**30, 1e300, "", "p1", "\0", "x" * 999]
JUNK += [[], [1], [1, 1], [[1, 1]], [[99, -5]], ["x"], {}]


@pytest.mark.parametrize("name", games.names())
def test_junk_in_any_field_of_any_action_is_read_or_refused(name):
    catalogue, chance = games.load(name), random.Random(1)
    players = [f"p{n}" for n in range(max(3, catalogue.players[0]))]
    view = Admin.found(catalogue, players, preset=list(catalogue.presets)[-1], seed=1, clock_rate=0).view("p0")
    for kind in commands.known_actions(view, Action):
        assert list(forms.schema(kind)["properties"]) == [field.name for field in syntax.typed_fields(kind)]
        for field in syntax.typed_fields(kind):
            for junk in JUNK:
                others = {other.name: chance.choice(JUNK) for other in syntax.typed_fields(kind)}
                with suppress(Malformed):
                    assert type(forms.from_data(view, kind, {field.name: junk})) is kind
                with suppress(Malformed):
                    assert type(forms.from_data(view, kind, others | {field.name: junk})) is kind


def test_an_action_as_data_is_checked_as_its_words_would_be():
    party = Party("castle")
    (pick,) = (action["id"] for action in at(party, "ann", "/actions").json() if action["usage"].startswith("castle"))
    square = at(party, "ann", "/options", {"action": pick}).json()["field"]
    for fields in ({}, {square: [99, 99]}, {square: "here"}, {square: [1, 1], "actor": "bob"}, {square: [1.5, 1]}):
        assert at(party, "ann", "/commands", {"actions": [{"action": pick, "fields": fields}]}).status_code in (
            400,
            409,
        )
    answer = at(party, "ann", "/commands", {"actions": [{"action": pick, "fields": {square: [4, 2]}}]}).json()
    assert "(4,2)" in texts(answer)[0]


def test_a_retried_command_applies_once_even_if_only_its_first_part_stood():
    party = Party()
    party.do("bob", 'propose "Hats": text Wear hats.')
    for who, body, status in (("host", GIFT, 200), ("ann", {"command": "roll 3d6\nwithdraw 1"}, 409)):
        first = at(party, who, "/commands", body, **{"Idempotency-Key": "k"})
        history = party.history()
        again = at(party, who, "/commands", body | {"key": "k"})
        assert (first.status_code, again.status_code, first.json()) == (status, status, again.json())
        assert party.history() == history
        assert texts(first.json())[-1] == history[-1]


def test_history_comes_in_pages_that_hold_only_the_readers_lines():
    party = Party()
    for who in ("ann", "bob", "ann"):
        party.do(who, f'seal "Plan": Secret of {who}')
    for who in ("ann", "bob", "host"):
        read, page = [], {"cursor": "0.0", "more": True}
        while page["more"]:
            page = at(party, who, f"/history?limit=1&after={page['cursor']}").json()
            read += texts(page)
        assert read == party.history(who)
        assert page["cursor"] == at(party, who).json()["cursor"]


def test_every_route_of_a_game_against_every_role():
    private, public = Party(), Party(is_public=True)
    private.tokens["stranger"], public.tokens["stranger"] = public.tokens["ann"], private.tokens["ann"]
    bodies = {"options": {"action": "x"}, "commands": GIFT, "check-orders": GIFT, "check-script": {"script": ""}}
    bodies |= {"watching": {"is_public": True}, "talk/1": {"text": "Hello"}}
    for path, methods in call(None, "openapi.json").json()["paths"].items():
        if path.endswith("/handover"):  # which is about the caller's own seat
            asking = [(private, "stranger"), (public, "anonymous"), (public, "stranger")]
            assert [at(party, who, "/handover").status_code for party, who in asking] == [404, 401, 404]
        elif "{name}" in path:
            route = re.sub(r"{\w+}", "1", path.partition("{name}")[2])
            body = bodies.get(route[1:], {}) if "post" in methods else None
            is_for_seats = route[1:] in (*bodies, "actions", "invitations", "start", "previews") or "/hosts" in route
            for who in ("anonymous", "stranger"):
                assert at(private, who, route, body).status_code == 404
                assert at(public, who, route, body).status_code in ((403,) if is_for_seats else (200, 400, 404, 409))
            if not route.startswith(("/start", "/invitations", "/hosts", "/watching")):
                route += "?as=host"
            assert at(private, "ann", route, body).status_code == 403


def test_a_token_is_made_and_revoked_on_the_site_and_may_be_for_one_game():
    party, other = Party(), Party()
    account, browser = party.accounts["ann"], Client()
    other.game.seats.filter(name="ann").update(account=account)
    browser.force_login(account)
    page = browser.post("/account/tokens", {"label": "<b>Bot", "game": party.game.name}).text
    secret = re.search(r'value="(lawspeaker_[^"]+)"', page)[1]
    assert "<b>Bot" not in page
    assert secret not in browser.get("/account/tokens").text + json.dumps(list(account.tokens.values()))
    assert [game["name"] for game in call(secret, "games").json()] == [party.game.name]
    assert call(secret, f"games/{other.game.name}").status_code == 404
    assert call(secret, "games", {"game": "nomic"}).status_code == 403
    browser.post("/account/tokens", {"revoke": party.accounts["bob"].tokens.get().pk})
    browser.post("/account/tokens", {"revoke": account.tokens.latest("pk").pk})
    assert [call(token, "me").status_code for token in (secret, party.tokens["bob"])] == [401, 200]


def test_a_body_that_is_too_big_or_no_json_is_refused_in_json():
    party = Party()
    for body, words in (("x" * 1_100_000, "1 MB"), ("vote yes", "not JSON"), ('{"comand": "x"}', "comand")):
        assert words in at(party, "ann", "/commands", body).json()["refusal"]["reason"]


def test_an_account_has_an_allowance_of_its_own(monkeypatch):
    monkeypatch.setattr(allowances, "A_SECOND", 0.01)
    monkeypatch.setattr(allowances, "AT_ONCE", 3.5)
    greedy, other = new_account(), new_account()
    for _ in range(3):
        allowances.spend(greedy.pk)
    with pytest.raises(TooOften):
        allowances.spend(greedy.pk)
    assert [call(tokens.make(each, "tests"), "me").status_code for each in (greedy, other)] == [429, 200]


def test_the_reference_page_lists_every_route():
    page = Client().get("/api/docs").text
    assert all(path in page for path in call(None, "openapi.json").json()["paths"])
