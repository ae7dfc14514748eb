from datetime import UTC, datetime

import pytest

from lawspeaker import games, scripting
from lawspeaker.engine import Admin, report
from lawspeaker.engine.values import HOUR
from lawspeaker.procedure import away

WEDNESDAY_NOON = datetime(2029, 12, 19, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("2029-12-27", "2029-12-27"),
        ("27 December", "2029-12-27"),
        ("Dec 27th.", "2029-12-27"),
        ("January 2, 2030", "2030-01-02"),
        ("the 3rd of January", "2030-01-03"),
        ("2nd JAN", "2030-01-02"),
        ("tomorrow", "2029-12-20"),
        ("Wednesday", "2029-12-26"),
        ("fri", "2029-12-21"),
    ],
)
def test_a_date_as_people_write_it(typed, day):
    admin = Admin.found(games.load("nomic"), ["Ann"], wall_clock=lambda: WEDNESDAY_NOON)
    admin.submit("Ann", f"away until {typed}")
    assert admin.game[away.AWAY_UNTIL, "Ann"] == day


def test_the_date_is_the_real_one_however_fast_the_game_runs():
    now = [WEDNESDAY_NOON]
    admin = Admin.found(games.load("nomic"), ["Ann"], wall_clock=lambda: now[0], speed=50)
    now[0] += 3600
    admin.submit("Ann", "away until tomorrow")
    for hours, is_away in ((35.9, True), (36.1, False)):
        now[0] = WEDNESDAY_NOON + hours * 3600
        admin.catch_up()
        assert away.is_away(admin.game, "Ann") == is_away


def test_no_vote_is_owed_while_away():
    admin = Admin.found(games.load("nomic"), ["Ann", "Bob", "Cid"], wall_clock=lambda: WEDNESDAY_NOON)
    admin.submit("Ann", 'propose "Hats": text Wear one.')
    for command, owed in (("away until Friday", ()), ("back", ("Vote on proposal 1",))):
        admin.submit("Bob", command)
        assert report.owed(admin.view("Bob")) == owed


def test_nor_is_one_in_an_election():
    admin = Admin.found(scripting.load_game("nomic"), ["Ann", "Bob"], wall_clock=lambda: WEDNESDAY_NOON)
    for number, changes in enumerate(("enact elections", "new office Treasurer"), 1):
        admin.submit("Ann", f'propose "Office": {changes}')
        admin.submit("Bob", f"vote yes {number}")
    for player in ("Ann", "Bob"):
        admin.submit(player, "stand for Treasurer")
    admin.submit("Bob", "away until 1 January")
    admin.set_clock(step=97 * HOUR)
    assert [report.owed(admin.view(player)) for player in ("Ann", "Bob")] == [
        ("Vote in the election for Treasurer",),
        (),
    ]
