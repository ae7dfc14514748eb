import queue
import threading
from functools import partial

import pytest
from django.db import OperationalError, connection
from django.test import Client

from lawspeaker.service import submissions
from lawspeaker.service.admission import Caller, admit
from lawspeaker.service.desk import Desk, Job
from lawspeaker.service.hall import Hall, Unavailable
from lawspeaker.service.submissions import Submission
from lawspeaker.storage import journal, sql
from lawspeaker.storage.models import StoredGame
from tests.small_games import tables
from tests.stored_games import GIFTS, Party, points


def give(admin):
    admin.submit("host", GIFTS)


def hand_in(desk, hall, game, work, outcomes):
    desk.hand_in(Job(game, partial(hall.prepare, game, work), lambda outcome: outcomes.put((game, outcome))))


def test_a_game_that_is_stuck_holds_up_no_other_however_much_is_sent_to_it():
    hall, outcomes, may_go_on = Hall(), queue.Queue(), threading.Event()
    desk, (before, stuck, after) = Desk(hall), (Party().game for _ in range(3))
    hand_in(desk, hall, before, give, outcomes)
    for _ in range(50):
        hand_in(desk, hall, stuck, lambda admin: may_go_on.wait(30), outcomes)
    hand_in(desk, hall, after, give, outcomes)
    assert {outcomes.get(timeout=20) for _ in range(2)} == {(before, None), (after, None)}
    may_go_on.set()
    assert [outcomes.get(timeout=20) for _ in range(50)] == [(stuck, True)] * 50


def test_one_game_that_is_overtaken_costs_the_others_in_its_commit_nothing(monkeypatch):
    monkeypatch.setattr("lawspeaker.service.desk.PATIENCE", 30)
    hall, outcomes, all_are_in, commits = Hall(), queue.Queue(), threading.Event(), []
    desk, games = Desk(hall), [Party().game for _ in range(3)]
    monkeypatch.setattr(
        journal, "write", lambda appends, write=journal.write: (commits.append(len(appends)), write(appends))
    )

    def overtaken(admin):
        if not commits:
            all_are_in.wait(30)
            Hall().change(StoredGame.objects.get(pk=games[0].pk), give)
        give(admin)

    for game, work in zip(games, (overtaken, give, give), strict=True):
        hand_in(desk, hall, game, work, outcomes)
    all_are_in.set()
    assert {outcomes.get(timeout=20) for _ in games} == {(game, None) for game in games}
    assert commits[:2] == [1, 3]
    assert [points(game) for game in games] == [(2, 2), (1, 1), (1, 1)]


def test_games_that_arrive_together_are_read_in_one_query_and_a_used_key_is_still_known(monkeypatch):
    monkeypatch.setattr("lawspeaker.service.desk.PATIENCE", 30)
    hall, outcomes, all_are_in, queries = Hall(), queue.Queue(), threading.Event(), []
    desk, games = Desk(hall), [Party().game for _ in range(6)]
    first, answered, behind, *_ = games

    def send(game, key):
        prepare = partial(submissions.prepare, hall, game, "host", Submission(key, GIFTS), lambda head: None)
        desk.hand_in(Job(game, prepare, lambda answer: outcomes.put((game, answer)), "host", key))

    for game in games:
        send(game, "old")
    old_answers = dict(outcomes.get(timeout=20) for _ in games)
    Hall().change(StoredGame.objects.get(pk=behind.pk), give)
    hand_in(desk, hall, first, lambda admin: (outcomes.put(None), all_are_in.wait(30)), queue.Queue())
    outcomes.get(timeout=20)
    monkeypatch.setattr(sql, "read", lambda query, row, read=sql.read: queries.append(row[0]) or read(query, row))
    for game in games[1:]:
        send(game, "old" if game is answered else "new")
    all_are_in.set()
    answers = dict(outcomes.get(timeout=20) for _ in games[1:])
    assert set(queries) == {answered.pk, behind.pk}
    assert answers[answered] == old_answers[answered]
    assert [points(game)[0] for game in games] == [1, 1, 3, 2, 2, 2]


def test_a_full_disk_is_named_and_memory_keeps_nothing_that_storage_lacks(monkeypatch):
    party, words = Party(), 'decree "Long": add 1 to points of ann; text ' + "Hats. " * 3000
    if connection.vendor == "sqlite":
        sql.run("VACUUM")
        sql.run("PRAGMA max_page_count = 1")  # for this connection, which the failure closes
    else:

        def full(*_):
            raise OperationalError('could not extend file "base/1/2": No space left on device')

        monkeypatch.setattr(sql, "insert", full)
    with pytest.raises(Unavailable, match="disk is full"):
        party.do("host", words)
    monkeypatch.undo()
    party.do("host", GIFTS)
    with party.hall.reading(party.game) as admin, Hall().reading(party.game) as afresh:
        assert tables(admin) == tables(afresh)
    assert points(party.game) == (1, 1)


def test_a_page_says_so_when_the_database_fails(monkeypatch):
    party, browser = Party(), Client()
    browser.force_login(party.accounts["ann"])

    def full(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(sql, "insert", full)
    page = browser.post(f"/g/{party.game.name}/do", {"command": "roll 1d6"})
    assert (page.status_code, "disk is full" in page.text) == (503, True)


def test_whoever_loses_a_seat_in_a_change_is_dismissed_before_hearing_of_it():
    party, heard = Party(), []

    class Listener:
        admission, wants_state, has_left = admit(Caller(party.accounts["ann"]), party.game.name), False, False

        def send(self, message):
            heard.append("news")

        def dismiss(self, for_good):
            heard.append("dismissed")

    party.hall.table(party.game).feed.welcome(Listener(), None)
    party.history()
    party.hall.change(party.game, give, also=lambda: party.game.seats.filter(name="ann").update(account=None))
    party.do("host", GIFTS)
    assert heard == ["news", "dismissed"]
