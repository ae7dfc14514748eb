"""The limit on what a host's games store in a day, with a megabyte made small."""

import time
from dataclasses import replace

import pytest

from lawspeaker.engine import Refusal
from lawspeaker.engine.values import HOUR
from lawspeaker.procedure import proposals
from lawspeaker.service import auditing, disk, seating
from lawspeaker.service.hall import Hall
from tests.service.halls import new, read, texts
from tests.stored_games import new_account

ROLLS = "roll d6\n" * 100  # over three megabytes, and under ten
hall = Hall()


@pytest.fixture(autouse=True)
def small_megabytes(monkeypatch):
    monkeypatch.setattr(disk, "MEGABYTE", 10_000)
    monkeypatch.setattr(disk, "HOSTS", replace(disk.HOSTS, most=1, minutes=23 * 60 + 30))


def hosted(account, *arguments, **options):
    game = new(hall, *arguments, **options)
    game.seats.filter(name="host").update(account=account)
    return game


def a_day_later(monkeypatch):
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 24 * HOUR + 120)


def test_a_game_past_the_limit_rests_for_the_day_and_loses_no_time(monkeypatch):
    game = hosted(new_account(), manual_clock=False)
    hall.submit(game, "ann", 'propose "Hats": text Wear hats.')
    assert len(hall.submit(game, "ann", ROLLS)) == 100
    assert "all that one day allows, and rests for 24 hours" in texts(hall, game)[-1]
    assert hall.history(game, None)[-1].time <= time.time()
    head = game.head
    for process in (hall, Hall()):
        with pytest.raises(Refusal, match=r"rests until .* may store 1 MB a day"):
            process.submit(game, "bob", "vote yes 1")
    assert game.head == head
    seating.stand_in(hall, seating.seat_named(game, "host"), "looked at the game as")
    closes = read(hall, game, lambda admin: admin.wall_time(admin.next_due()))
    assert closes == pytest.approx(time.time() + (24 + 96) * HOUR, abs=300)
    a_day_later(monkeypatch)
    hall.submit(game, "bob", "vote yes 1")
    assert read(hall, game, lambda admin: admin.game[proposals.STATUS, 1]) == "accepted"
    auditing.verify(game, hall.load_catalogue("nomic"))


def test_bots_rest_too_and_are_woken_afterwards(monkeypatch):
    game = hosted(new_account(), "nomopoly", [], bots=2, preset="full")

    def wait(admin):
        admin.set_clock(step=300 * HOUR)

    hall.change(game, wait)
    assert game.next_due == pytest.approx(time.time() + 24 * HOUR, abs=300)
    with pytest.raises(Refusal, match="rests until"):
        hall.change(game, wait)
    assert "rests for" in texts(hall, game)[-1]
    head = game.head
    a_day_later(monkeypatch)
    hall.change(game, wait)
    assert game.head > head + 10


def test_a_hosts_games_share_the_limit_but_a_slow_one_never_rests():
    host = new_account()
    fast, slow, strangers, operators = hosted(host), hosted(host), hosted(new_account()), new(hall)

    def complete_a_megabyte(game):
        hall.change(game, lambda admin: None)
        before = game.size // disk.MEGABYTE
        while game.size // disk.MEGABYTE == before:
            hall.submit(game, "ann", "roll d6")
            game.refresh_from_db()

    for game in (fast, operators):
        hall.submit(game, "ann", ROLLS)
    for game in (slow, strangers, strangers):
        complete_a_megabyte(game)
    resting = [bool(read(hall, game, lambda admin: admin.rests_until)) for game in (fast, slow, strangers, operators)]
    assert resting == [True, False, False, False]
    complete_a_megabyte(slow)
    assert read(hall, slow, lambda admin: admin.rests_until)
