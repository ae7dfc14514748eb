"""Each limit is in the manual as the code has it, and a request past one is refused in words that name it."""

import gc
import threading
import time
from dataclasses import replace
from importlib import import_module
from pkgutil import walk_packages
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

import lawspeaker
from lawspeaker.service import founding, timekeeper
from lawspeaker.service.rates import Rate
from lawspeaker.storage.models import Heartbeat, StoredGame
from lawspeaker.web import allowances, visits
from tests.manual import ROOT
from tests.programs import Lawspeaker
from tests.stored_games import eventually
from tests.web.tables import Table, name

FORM = "application/x-www-form-urlencoded"


def test_the_manual_has_every_rate():
    for module in walk_packages(lawspeaker.__path__, "lawspeaker."):
        if module.name.split(".")[1] in ("service", "web", "mail"):
            import_module(module.name)
    rows = (ROOT / "docs/limits.md").read_text().lower().splitlines()
    rates = [each for each in gc.get_objects() if type(each) is Rate and each.most > 2]
    assert len(rates) > 15
    for rate in rates:
        figure = str(rate).removeprefix("at most ")
        assert any(rate.what.lower() in row and f"| {figure} |" in row for row in rows), rate.what


def test_a_form_that_is_too_large_is_refused_on_a_page_that_names_the_limit():
    table = Table("nomic")
    ann, before = table.clients["ann"], table.history()
    for limit, response in {
        "at most 1 MB": ann.post(table.url + "do", "command=" + "x" * 1_000_001, FORM),
        "at most 5,000 fields": ann.post(table.url + "do", "a=1&" * 5_001, FORM),
        "at most 4 MB": Client().post("/sign-up", {"file": SimpleUploadedFile("big", b"x" * 4_000_001)}),
    }.items():
        assert response.status_code == 413
        assert limit in response.text
    assert "100,000 characters" in table.post("ann", "do", command="x" * 100_001)
    assert table.history() == before


def test_looking_back_is_rationed_for_each_reader(monkeypatch):
    table = Table("nomic")
    monkeypatch.setattr(visits, "LOOKS_BACK", replace(visits.LOOKS_BACK, most=2))
    statuses = [table.get("ann", page).status_code for page in ("history/1", "replay", "standings", "history")]
    assert statuses == [200, 200, 429, 200]
    assert "at most 2 in 10 minutes" in table.get("ann", "replay").text
    assert table.get("bob", "replay").status_code == 200


def test_forms_count_against_an_accounts_allowance(monkeypatch):
    table = Table("nomic")
    monkeypatch.setattr(allowances, "A_SECOND", 0.01)
    monkeypatch.setattr(allowances, "AT_ONCE", 1.5)
    assert ["slow down" in table.post(who, "do", command="roll d6") for who in ("ann", "ann", "bob")] == [0, 1, 0]


def test_new_games_are_rationed(monkeypatch):
    monkeypatch.setattr(founding, "NEW_GAMES", replace(founding.NEW_GAMES, most=1))
    host, form = Client(), {"preset": "nomic simple", "bots": 1, "pace": 5, "plays": "on"}
    host.post("/sign-up", {"username": name()})
    assert host.post("/new", form).status_code == 302
    assert "too many new games (at most 1 an hour)" in host.post("/new", form).text


@pytest.mark.slow
def test_a_long_wait_is_stored_in_steps_and_loses_no_hour(tmp_path):
    (tmp_path / "secret-key").touch()  # as a first start on a full disk leaves it
    lawspeaker = Lawspeaker(tmp_path)
    lawspeaker("new", "club", "--game", "nomic", "--players", "ann,bob", "--manual-clock", "--set", "vote_hours=2500")
    lawspeaker("do", "club", "--as", "ann", 'propose "Hats": text Hats.')
    assert "players accept" not in lawspeaker("wait", "club", "2499h")
    assert "players accept" in lawspeaker("wait", "club", "1h")
    assert lawspeaker.json("verify", "club")["not_replayed"] == 5  # the founding, and four moves of the clock
    assert (tmp_path / "secret-key").read_text()


@pytest.fixture
def keep_time(monkeypatch):
    """Wake eight games with some work, and then see whether a ninth is woken when it falls due."""
    monkeypatch.setattr(timekeeper, "LOOK_EVERY", 0.02)
    monkeypatch.setattr(timekeeper, "HEAVY", 0.01)
    made = [StoredGame.objects.create(name=name(), format=1, excused_until=0, next_due=1).pk for _ in range(9)]
    quiet, woken, released = StoredGame.objects.filter(pk=made[0]), [], threading.Event()
    quiet.update(next_due=None)

    def run(work):
        def change(game, _):
            woken.append(game.pk)
            if game.pk in made[1:]:
                work(woken.count(game.pk), released)

        with timekeeper.Timekeeper(SimpleNamespace(change=change), "http://testserver"):
            try:
                eventually(lambda: set(made[1:]) <= set(woken))
                time.sleep(0.3)
                quiet.update(next_due=time.time())
                eventually(lambda: made[0] in woken)
            finally:
                released.set()

    yield run
    StoredGame.objects.filter(pk__in=made).delete()
    Heartbeat.objects.all().delete()


@pytest.mark.slow
def test_any_number_of_games_that_never_rest_hold_up_no_others_deadline(keep_time):
    keep_time(lambda wakings, released: released.wait(0.02 if wakings == 1 else None))


@pytest.mark.slow
def test_a_game_that_cannot_be_woken_stops_no_others_clock(keep_time):
    keep_time(lambda *_: 1 / 0)
