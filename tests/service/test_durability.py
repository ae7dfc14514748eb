"""Nothing that was acknowledged is lost, and clocks are fair. `make test-long` runs these at length."""

import os
import random
import re
import resource
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed

from lawspeaker.engine import Admin
from lawspeaker.service import auditing
from lawspeaker.service.hall import Hall
from lawspeaker.storage.models import Heartbeat, StoredGame
from tests.programs import Lawspeaker
from tests.stored_games import (
    GIFTS,
    Party,
    ask,
    closing_code,
    eventually,
    hear,
    new_account,
    points,
    stored_texts,
    texts,
)

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("LAWSPEAKER_KILLS", 4))
HOUR = 3600


class Sender:
    """A host who sends gifts without a pause, and sends again whichever was not answered."""

    def __init__(self):
        self.party, self.answered, self.is_sending = Party(), 0, threading.Event()

    def send(self, site):
        with suppress(ConnectionClosed), self.party.socket(site, "host") as socket:
            while True:
                assert ask(socket, key=str(self.answered), command=GIFTS)["refusal"] is None
                self.answered += 1
                self.is_sending.set()


def test_a_server_that_is_killed_at_random_loses_nothing_and_fires_each_timer_once():
    chance, lawspeaker = random.Random(1), Lawspeaker.beside_the_tests()
    senders, timed = [Sender() for _ in range(6)], Party(manual_clock=False, figures=["voting.vote_hours 1s"])
    stored_but_unanswered = 0
    for number in range(KILLS):
        timed.do("ann", f'propose "Hats {number}": text Wear hats.')
        connection.close()  # so that whoever opens SQLite next must recover it
        with ThreadPoolExecutor(len(senders)) as pool, lawspeaker.serving() as site:
            sending = [pool.submit(sender.send, site) for sender in senders]
            for sender in senders:
                assert sender.is_sending.wait(30)
            time.sleep(chance.uniform(0, 0.1))
        for sender, sent in zip(senders, sending, strict=True):
            sent.result()
            sender.is_sending.clear()
            anns, bobs = points(sender.party.game)
            assert anns == bobs in (sender.answered, sender.answered + 1)
            stored_but_unanswered += anns - sender.answered

    def closed():
        return [int(n) for n in re.findall(r"accept proposal (\d+)", str(stored_texts(timed.game)))]

    with lawspeaker.serving():
        eventually(lambda: len(closed()) >= KILLS)
    assert closed() == list(range(1, KILLS + 1))
    for party in (timed, *(sender.party for sender in senders)):
        party.game.refresh_from_db()
        auditing.verify(party.game, party.hall.load_catalogue("nomic"))
    print(f"{KILLS} kills, {sum(s.answered for s in senders)} answered, {stored_but_unanswered} stored but unanswered")


def test_a_server_that_is_asked_to_stop_closes_its_sockets_for_now_and_exits_cleanly():
    lawspeaker = Lawspeaker.beside_the_tests()
    with lawspeaker.serving() as site, Party().socket(site, "ann") as ann:
        hear(ann)
        lawspeaker.server.terminate()
        assert (closing_code(ann), lawspeaker.server.wait(30)) == (1012, 0)


def test_after_an_outage_deadlines_move_back_by_its_length_and_the_history_says_so():
    hall, last_seen = Hall(), time.time() - 200 * HOUR
    admin = Admin.found(hall.load_catalogue("nomic"), ["ann", "bob"], wall_clock=lambda: last_seen - HOUR)
    admin.submit("ann", 'propose "Hats": text Wear hats.')
    game = hall.found(uuid.uuid4().hex, admin, None)
    StoredGame.objects.filter(pk=game.pk).update(excused_until=last_seen)
    game.seats.filter(name="ann").update(account=new_account())
    Heartbeat.objects.update_or_create(pk=1, defaults={"time": last_seen})
    with Lawspeaker.beside_the_tests().serving():
        eventually(lambda: "down for 200 hours" in stored_texts(game)[-1])
    game.refresh_from_db()
    assert game.next_due == pytest.approx(time.time() + 95 * HOUR, abs=60)


@pytest.fixture
def own_site(tmp_path):
    """A server on an SQLite file of its own, and the host's requests to its one game."""
    lawspeaker = Lawspeaker(tmp_path)
    invitation = lawspeaker.json("new", "g", "--game", "nomic", "--players", "ann,bob")["links"]["host"]
    headers = {"Authorization": f"Bearer {lawspeaker('token', 'hal').strip()}"}
    with lawspeaker.serving() as site, httpx.Client(base_url=site, headers=headers, trust_env=False) as host:
        host.post(f"/api/invitations/{invitation.rpartition('/')[2]}").raise_for_status()
        yield lawspeaker, host


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's files.")
def test_a_server_that_cannot_write_refuses_and_then_goes_on_from_what_is_stored(own_site):
    lawspeaker, host = own_site

    def give(key):
        return host.post("/api/games/g/commands", json={"key": key, "command": GIFTS})

    def anns_points():
        return host.get("/api/games/g").json()["players"][0]["attributes"]["points"]

    assert give("a").status_code == 200
    limits = resource.prlimit(lawspeaker.server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(lawspeaker.server.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    refused = give("b")
    assert (refused.status_code, refused.json()["refusal"]["kind"], anns_points()) == (503, "unavailable", 1)
    resource.prlimit(lawspeaker.server.pid, resource.RLIMIT_FSIZE, limits)
    assert (give("b").status_code, anns_points()) == (200, 2)
    assert lawspeaker.json("verify", "g")["replayed"] >= 2

    (lawspeaker.home / "lawspeaker.sqlite3").unlink()
    assert give("c").status_code == 503
    assert "cannot use its database" in give("c").json()["refusal"]["reason"]


def test_nobody_hears_of_a_command_that_could_not_be_stored(site):
    party = Party()
    table, condition = "storage_journalentry", f"NEW.game_id = {party.game.pk}"
    block, unblock = (
        (
            f"CREATE TRIGGER jam BEFORE INSERT ON {table} WHEN {condition} BEGIN SELECT RAISE(ABORT, 'no'); END",
            "DROP TRIGGER jam",
        )
        if connection.vendor == "sqlite"
        else (
            f"ALTER TABLE {table} ADD CONSTRAINT jam CHECK (game_id <> {party.game.pk}) NOT VALID",
            f"ALTER TABLE {table} DROP CONSTRAINT jam",
        )
    )
    with party.socket(site, "host") as host, party.socket(site, "bob") as bob, connection.cursor() as cursor:
        hear(bob)
        cursor.execute(block)
        assert ask(host, command="roll 1d6 for nothing")["refusal"]["kind"] == "unavailable"
        cursor.execute(unblock)
        answer = ask(host, command=GIFTS)
        assert texts(hear(bob)) == texts(answer)
    assert "for nothing" not in str(stored_texts(party.game))
