"""Every route in the URL table, by GET and by POST, against every role."""

import json
import re
from urllib.parse import unquote

import pytest
from django.apps import apps
from django.test import Client

from lawspeaker.service import seating, sign_in, tokens
from lawspeaker.storage.models import Account
from tests.stored_games import Party, new_account
from tests.web.routes import IN_A_GAME, addresses, routes

pytestmark = pytest.mark.slow

GAME_ROUTES = [route for route in routes() if route.startswith(IN_A_GAME)]
OPEN_TO_ALL = {"/", "/sign-up", "/sign-in", "/forgot", "/api/docs", "/api/openapi.json", "/api/catalogues"}
SAMPLES = {
    **dict.fromkeys(("number", "subject", "line", "account", "at", "private", "token", "uidb64", "code"), ("1",)),
    "rule_id": ["procedure/voting"],
    "rule": ["voting"],
    "thread": ["board"],
    "page": ["story"],
}
# Tables that change as anyone reads, and hold nothing of a game's.
INCIDENTAL = {"RateCount", "StoredPreview", "Heartbeat", "Outage"}
DECREE = 'decree "A gift": add 1 to points of bob'


class Club(Party):
    """One visitor in each role. Each has a session and a token, and sends both."""

    def __init__(self, **options):
        super().__init__(people=("ann", "bob", "departed", "handed", "locked", "unclaimed"), **options)
        self.accounts["stranger"] = new_account()
        self.tokens["stranger"] = tokens.make(self.accounts["stranger"], "tests")
        self.visitors = {"anonymous": Client()}
        for role, account in self.accounts.items():
            self.visitors[role] = Client(headers={"Authorization": f"Bearer {self.tokens[role]}"})
            self.visitors[role].force_login(account)
        self.do("ann", 'propose "Swordfish": text Hats.')
        self.do("departed", "resign")
        self.do("handed", "hand over my seat")
        seating.claim(self.hall, self.game.seats.get(name="handed"), new_account())
        sign_in.lock_out(self.accounts["locked"].username)
        self.do("host", "reopen unclaimed")

    def tries(self, role, route, command, name=None):
        """A GET, and a POST with the fields of every form at once."""
        visitor, (address,) = self.visitors[role], addresses(route, SAMPLES | {"name": [name or self.game.name]})
        yield visitor.get(address)
        if address.startswith("/api/"):
            for body in ({"command": command}, {"action": "x"}, {"script": ""}, {"text": "Hello."}, {"proposal": 9}):
                yield visitor.post(address + "?as=host" * (command == DECREE), body, "application/json")
        else:
            fields = {"command": command, "add": "text Boots.", "text": "Hello.", "wanted": "verdict"}
            yield visitor.post(address, fields | {"as_host": 1} if command == DECREE else fields)
            host = self.game.seats.get(name="host").pk
            yield visitor.post(address, {"dismiss": host, "channel": "", "renew": 1, "send": 1, "make": "x 1"})


@pytest.fixture(scope="module")
def private():
    return Club()


@pytest.fixture(scope="module")
def public():
    return Club(is_public=True)


def all_that_is_kept(game):
    """Every row of every table that belongs to a game."""
    models = [model for model in apps.get_app_config("storage").get_models() if model.__name__ not in INCIDENTAL]
    of_games = [model for model in models if any(field.name == "game" for field in model._meta.fields)]
    rows = [list(model.objects.filter(game=game).order_by("pk").values()) for model in of_games]
    return list(type(game).objects.filter(pk=game.pk).values()), rows


def text_of(response):
    return (b"".join(response.streaming_content) if response.streaming else response.content).decode()


@pytest.mark.parametrize("role", ["anonymous", "stranger", "handed", "locked"])
def test_to_an_outsider_a_private_game_is_like_one_that_does_not_exist(private, role):
    def answers(route, name):
        said = [(r.status_code, r.get("Location"), text_of(r)) for r in private.tries(role, route, "vote no 1", name)]
        return re.sub(rf"{name}|[A-Za-z0-9]{{64}}", "", repr(said)), {status for status, _, _ in said}

    before = all_that_is_kept(private.game)
    for route in GAME_ROUTES:
        said, statuses = answers(route, private.game.name)
        assert said == answers(route, "f" * 32)[0], route
        assert statuses <= {302, 400, 401, 404, 405}, route
    assert all_that_is_kept(private.game) == before


@pytest.mark.parametrize("role", ["anonymous", "stranger", "handed", "locked"])
def test_a_spectator_changes_nothing_and_is_shown_no_invitation(public, role):
    before, invitation = all_that_is_kept(public.game), public.game.seats.get(name="unclaimed").invitation
    for route in GAME_ROUTES:
        for response in (*public.tries(role, route, "vote no 1"), *public.tries(role, route, DECREE)):
            assert response.status_code < 500, route
            assert invitation not in text_of(response), route
        assert all_that_is_kept(public.game) == before, route


@pytest.mark.parametrize(("role", "command"), [("departed", "vote no 1"), ("departed", DECREE), ("bob", DECREE)])
def test_a_player_has_no_power_of_the_hosts_and_one_who_has_left_has_no_command(private, role, command):
    before, invitation = private.history("host"), private.game.seats.get(name="unclaimed").invitation
    for route in GAME_ROUTES:
        if not route.endswith("/practice"):  # which makes a game of their own
            for response in private.tries(role, route, command):
                assert response.status_code < 500, route
                assert invitation not in text_of(response), route
    assert private.history("host") == before
    assert seating.hosts(private.game)


def test_the_same_requests_work_for_those_whose_they_are():
    club = Club()
    for route in ("/g/<name>/do", "/api/games/<name>/commands"):
        for role, command, words in (
            ("host", DECREE, "A gift"),
            ("bob", "vote no 1", "bob votes"),
            ("host", "vote no 1", ""),
        ):
            before = len(club.history())
            list(club.tries(role, route, command))
            added = " ".join(club.history()[before:])
            assert words in added if words else not added
    assert club.game.seats.get(name="unclaimed").invitation in next(club.tries("host", "/g/<name>/host", "")).text


def test_outside_a_game_a_stranger_gets_only_the_pages_that_are_open_to_all():
    accounts = Account.objects.count()
    for route in set(routes()) - set(GAME_ROUTES) - {"/health", "/reset/<uidb64>/<token>"}:
        (address,) = addresses(route, SAMPLES)
        got = Client().get(address).status_code
        assert got == 200 if route in OPEN_TO_ALL else got in (302, 401, 404, 405), route
        assert Client().post(address, json.dumps({}), "application/json").status_code < 500, route
    assert Account.objects.count() == accounts


@pytest.mark.parametrize("junk", ["%00", "9" * 30, "%F0%9F%8E%A9%E2%80%AE"])
def test_junk_in_an_address_is_no_error_of_the_servers(private, junk):
    samples = {blank: [junk] for blank in SAMPLES} | {"name": [private.game.name, junk]}
    query = "&".join(f"{name}={junk}" for name in ("at", "as", "q", "line", "page", "key", "as_of", "status", "number"))
    boxes = ("command", "add", "text", "label", "game", "username", "email", "address", "channel", "source", "title")
    form = dict.fromkeys(boxes, unquote(junk))
    for route in set(routes()) - {"/health", "/sign-out", "/sign-out-elsewhere", "/play", "/api/docs"}:
        for address in addresses(route, samples):
            assert private.visitors["ann"].get(f"{address}?{query}").status_code < 500, address
            assert private.visitors["ann"].post(address, form).status_code < 500, address


def test_another_site_can_use_a_players_cookie_for_no_route(private):
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = private.visitors["ann"].cookies
    for route in set(routes()) - {"/mail/unsubscribe/<token>"}:  # whose token is the proof
        (address,) = addresses(route, SAMPLES | {"name": [private.game.name]})
        status = forger.post(address, {"command": "resign"}).status_code
        assert status in (400, 401, 403, 404, 405) if route.startswith("/api/") else status == 403, route
