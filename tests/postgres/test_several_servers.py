"""Several processes on one PostgreSQL database. `make test-postgres` runs these."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from lawspeaker.procedure.points import POINTS
from lawspeaker.service import auditing, tokens
from tests.databases import as_superuser, new_postgres_database
from tests.programs import Lawspeaker
from tests.stored_games import GIFTS, Party, ask, closing_code, eventually, hear, points, stored_texts, texts

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sites():
    with Lawspeaker.beside_the_tests().serving() as one, Lawspeaker.beside_the_tests().serving() as other:
        yield one, other


def test_commands_through_two_servers_are_each_applied_once_and_heard_on_both(sites):
    party = Party()

    def send(site, keys):
        with party.socket(site, "host") as host:
            return [ask(host, key=key, command=GIFTS) for key in keys]

    shared = [f"both-{n}" for n in range(15)]
    with party.socket(sites[0], "ann") as ann, party.socket(sites[1], "bob") as bob, ThreadPoolExecutor(2) as pool:
        hear(ann), hear(bob)
        known = len(party.history())
        one, other = pool.map(send, sites, [[*shared, *(f"{at}-{n}" for n in range(15))] for at in range(2)])
        assert one[:15] == other[:15]
        assert points(party.game) == (45, 45)
        for socket in (ann, bob):
            heard = []
            while len(heard) < len(party.history()) - known:
                heard += texts(hear(socket))
            assert heard == party.history()[known:]
    auditing.verify(party.game, party.hall.load_catalogue("nomic"))


def test_news_and_revocation_come_by_notification_and_not_by_the_slow_look_round(sites):
    party = Party()
    with party.socket(sites[0], "host") as host, party.socket(sites[1], "bob") as bob:
        hear(bob)
        start = time.monotonic()
        for _ in range(3):
            assert texts(ask(host, command=GIFTS)) == texts(hear(bob))
        tokens.revoke(party.accounts["bob"], party.accounts["bob"].tokens.get().pk)
        assert closing_code(bob) == 4403
        assert time.monotonic() - start < 20  # each of the four would otherwise wait for 10 seconds


def test_two_timekeepers_fire_each_timer_once(sites):
    parties = [Party(manual_clock=False, figures=["voting.vote_hours 1s"]) for _ in range(8)]
    for party in parties:
        party.do("ann", 'propose "Hats": text Wear hats.')
    eventually(lambda: all("now in force" in stored_texts(party.game)[-1] for party in parties))
    assert [str(party.history()).count("accept proposal 1") for party in parties] == [1] * 8


def test_a_writer_that_dies_with_the_turn_frees_it(sites):
    party = Party()
    program = (
        "from lawspeaker import storage; storage.open_database(); from lawspeaker.storage import sql\n"
        f"with sql.keeping_the_turn({party.game.pk}): print(flush=True); input()"
    )
    with (
        subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer,
        party.socket(sites[0], "host") as host,
        Party().socket(sites[0], "host") as elsewhere,
    ):
        writer.stdout.readline()
        hear(host)
        host.send('{"command": "roll 1d6"}')
        with pytest.raises(TimeoutError):
            hear(host, timeout=0.5)
        assert ask(elsewhere, command=GIFTS)["refusal"] is None
        writer.kill()
        assert "rolls" in str(texts(hear(host)))


def test_a_lost_database_is_a_clear_refusal_and_play_goes_on_when_it_is_back(sites):
    party, name = Party(), connection.settings_dict["NAME"]
    with party.socket(sites[0], "host") as host, party.socket(sites[1], "bob") as bob:
        hear(bob)
        assert ask(host, key="a", command=GIFTS)["refusal"] is None
        connection.close()
        as_superuser(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            as_superuser(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
            assert "cannot use its database" in ask(host, key="b", command=GIFTS)["refusal"]["reason"]
        finally:
            as_superuser(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert ask(host, key="b", command=GIFTS)["refusal"] is None
        while [POINTS.id, "bob", 2] not in hear(bob).get("changes", ()):
            pass
    with party.socket(sites[1], "ann") as ann:
        assert [POINTS.id, "ann", 2] in hear(ann)["state"]
    assert points(party.game) == (2, 2)


def test_a_game_moves_to_postgres_and_back_and_a_backup_restores(tmp_path):
    first, last = Lawspeaker(tmp_path / "first"), Lawspeaker(tmp_path / "last")
    shared, restored = (Lawspeaker(tmp_path / name, database=new_postgres_database()) for name in ("pg", "restored"))
    first("new", "g", "--game", "castle", "--players", "ann,bob", "--manual-clock")
    first("do", "g", "--as", "ann", "castle 1,1")
    first("export", "g", tmp_path / "there")
    shared("import", tmp_path / "there")
    shared("do", "g", "--as", "bob", "castle 5,5")
    shared("backup", tmp_path / "backup.zip")
    restored("restore", tmp_path / "backup.zip")
    restored("export", "g", tmp_path / "back")
    last("import", tmp_path / "back")
    assert last.json("show", "g", "--as", "ann")["pieces"] == shared.json("show", "g", "--as", "ann")["pieces"] != {}
    assert last.json("verify", "g")["replayed"] >= 2
