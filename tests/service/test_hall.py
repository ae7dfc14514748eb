"""Stored games. A second `Hall` stands for a second process on the same database."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError

from lawspeaker.engine import Admin, Illegal, Refusal, codec, core
from lawspeaker.engine.values import HOUR
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.nomic.rules.points import POINTS
from lawspeaker.procedure import proposals
from lawspeaker.service import auditing, seating, sign_in, talk, uptime
from lawspeaker.service.hall import Hall
from lawspeaker.storage import journal, sql
from lawspeaker.storage.models import Heartbeat, JournalEntry, Outage, StoredGame
from tests.service.halls import new, read, texts
from tests.small_games import tables
from tests.stored_games import new_account


def give(points):
    return f'decree "A gift": add {points} to points of ann'


@pytest.fixture
def long_game(monkeypatch):
    """Six turns of the full castle game, with a revert, over several snapshots."""
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 25)
    hall = Hall()
    game = new(hall, "castle", ["ann"], preset="full", bots=3)
    hall.submit(game, "ann", "castle 1,1")
    for _ in range(6):
        hall.submit(game, "ann", "hold")
        passed = hall.submit(game, "ann", "pass")
    hall.submit(game, "host", f"revert {passed[0].number}: Too hasty.")
    return hall, game


def test_a_game_loads_from_a_snapshot_and_changes_as_it_was_and_passes_its_audit(long_game):
    hall, game = long_game
    assert game.snapshots.count() > 2
    assert read(Hall(), game, tables) == read(hall, game, tables)
    assert read(Hall(), game, lambda admin: admin.game[turns.TURN]) == 6
    counts = auditing.verify(game, hall.load_catalogue("castle"))
    assert (counts["entries"], counts["not_replayed"]) == (game.entries.count(), 1)  # the founding


def test_an_audit_names_an_entry_that_was_changed(long_game):
    hall, game = long_game
    entry = game.entries.filter(body__contains='"draws":[[').order_by("-sequence").first()
    stored = codec.decode_entry(entry.body)
    counter, faces, results = stored.draws[0]
    stored.draws[0] = (counter, faces, (results[0] % faces + 1, *results[1:]))
    entry.body = codec.encode(stored)
    entry.save()
    with pytest.raises(Refusal, match=rf"Entry {entry.sequence} .* chain of hashes"):
        auditing.verify(game, hall.load_catalogue("castle"))
    JournalEntry.objects.filter(pk=entry.pk).update(digest=codec.digest(entry.body))
    with pytest.raises(Refusal, match=rf"Entry {entry.sequence} .* dice"):
        auditing.verify(game, hall.load_catalogue("castle"))


def test_loading_runs_no_rule_code(monkeypatch):
    hall = Hall()
    game = new(hall)
    hall.submit(game, "host", give(5))
    for rule in hall.load_catalogue("nomic").rules:
        for clause in (clause for part in rule.parts for clause in part.clauses if clause.role != "rank"):
            monkeypatch.setattr(clause, "function", None)
    assert read(Hall(), game, lambda admin: admin.game[POINTS, "ann"]) == 5


def test_writers_in_two_processes_each_have_every_command_applied_once():
    halls = [Hall(), Hall()]
    name = new(halls[0]).name
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: halls[n % 2].submit(StoredGame.objects.get(name=name), "host", give(n)), range(40)))
    game = StoredGame.objects.get(name=name)
    assert [read(hall, game, lambda admin: admin.game[POINTS, "ann"]) for hall in halls] == [sum(range(40))] * 2
    assert auditing.verify(game, halls[0].load_catalogue("nomic"))["replayed"] == 40


def test_a_writer_that_is_overtaken_reloads_and_tries_again():
    hall, rival = Hall(), Hall()
    game, seen = new(hall), []

    def work(admin):
        seen.append(admin.game[POINTS, "ann"])
        if len(seen) == 1:
            rival.submit(StoredGame.objects.get(pk=game.pk), "host", give(10))
        admin.submit("host", give(1))

    hall.change(game, work)
    assert (seen, read(rival, game, lambda admin: admin.game[POINTS, "ann"])) == ([0, 10], 11)


def test_a_command_that_cannot_be_stored_is_forgotten(monkeypatch):
    hall = Hall()
    game = new(hall)

    def disk_full(*_):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patched:
        patched.setattr(sql, "insert", disk_full)
        with pytest.raises(Refusal, match="disk is full"):
            hall.submit(game, "host", give(5))
    hall.submit(game, "host", give(1))
    assert [read(h, game, lambda admin: admin.game[POINTS, "ann"]) for h in (hall, Hall())] == [1, 1]


def test_a_refusal_stores_nothing_and_a_sheet_is_stored_apart_from_its_turn():
    hall = Hall()
    game = new(hall, "castle")
    for player, command in (("ann", "castle 1,1"), ("bob", "castle 5,5"), ("ann", "hold")):
        hall.submit(game, player, command)
    head = game.head
    with pytest.raises(Illegal):
        hall.submit(game, "bob", "move 1 to 1,2")
    hall.submit(game, "bob", "hold")
    added = game.entries.filter(sequence__gt=head).order_by("sequence")
    assert [codec.decode_entry(entry.body).cause for entry in added] == ["command", "follow-up"]


def test_private_lines_reach_their_reader_alone_and_take_no_number():
    hall = Hall()
    game = new(hall)
    hall.submit(game, "ann", 'seal "Plan": Swordfish')
    assert ["Swordfish" in str(texts(hall, game, viewer)) for viewer in ("ann", "bob", "host", None)] == [1, 0, 0, 0]
    numbers = [line.number for line in hall.history(game, "bob")]
    assert numbers == list(range(1, len(numbers) + 1))


def test_the_operator_is_announced_only_in_a_seat_that_someone_has():
    hall = Hall()
    game, person = new(hall), new_account()
    seating.stand_in(hall, seating.seat_named(game, "ANN"), "acted as")
    assert "operator acted" not in str(texts(hall, game))
    seating.claim(hall, seating.seat_named(game, "ann"), person)
    seating.stand_in(hall, seating.seat_named(game, "ann"), "acted as")
    sign_in.link_for(hall, person)
    assert texts(hall, game)[-2:] == [
        "The server's operator acted as ann.",
        "The server's operator made a sign-in link for the account of ann.",
    ]


def test_one_person_has_one_seat_and_a_host_who_takes_one_is_known_to_play():
    hall = Hall()
    game, person = new(hall), new_account()
    stale = seating.seat_named(game, "ann")
    for name in ("ann", "host"):
        seating.claim(hall, seating.seat_named(game, name), person)
    assert read(hall, game, lambda admin: admin.game[core.HOST_SEATS]) == ("ann",)
    with pytest.raises(Refusal, match="one seat"):
        seating.claim(hall, seating.seat_named(game, "bob"), person)
    with pytest.raises(Refusal, match="just taken"):
        seating.claim(hall, stale, new_account())


def test_a_reopened_seat_and_a_newcomers_seat_get_new_invitations():
    hall = Hall()
    game = new(hall)
    for name in ("host", "ann", "bob"):
        seating.claim(hall, seating.seat_named(game, name), new_account())
    game.seats.filter(name="bob").update(draft="hold", proposal_draft=[["a change"]])
    hall.submit(game, "host", "reopen bob; admit cat")
    assert game.seats.values_list("draft", "proposal_draft").get(name="bob") == ("", [])
    assert [(seat.name, seat.account) for seat in seating.open_seats(game)] == [("bob", None), ("cat", None)]


def test_a_post_that_is_part_of_play_is_unread_for_all_but_its_author():
    hall = Hall()
    game = new(hall, "nomopoly", preset="full")
    hall.submit(game, "ann", "post Typed as a command.")
    talk.say(hall, seating.seat_named(game, "ann"), "board", "Written on the board.")
    unread = [talk.unread(seating.seat_named(game, who), talk.counts(game, who)) for who in ("ann", "bob")]
    assert unread == [{}, {"board": 2}]


@pytest.mark.parametrize(("is_served", "status"), [(True, "voting"), (False, "accepted")])
def test_an_outage_is_a_pause_for_a_game_that_people_play_on_the_site(request, is_served, status):
    request.addfinalizer(lambda: (Heartbeat.objects.all().delete(), Outage.objects.all().delete()))
    hall, last_seen = Hall(), time.time() - 200 * HOUR
    admin = Admin.found(hall.load_catalogue("nomic"), ["ann", "bob"], wall_clock=lambda: last_seen - HOUR)
    admin.submit("ann", 'propose "Hats": text Wear hats.')
    game = hall.found(uuid.uuid4().hex, admin, None)
    StoredGame.objects.filter(pk=game.pk).update(excused_until=last_seen)
    game.seats.filter(name="ann").update(account=new_account() if is_served else None)
    Heartbeat.objects.create(pk=1, time=last_seen)
    uptime.beat("http://testserver")
    for restarted in (Hall(), Hall()):
        assert read(restarted, game, lambda admin: admin.game[proposals.STATUS, 1]) == status
    if is_served:
        assert game.next_due == pytest.approx(time.time() + 95 * HOUR, abs=60)
        assert sum("was down for 200 hours" in text for text in texts(hall, game)) == 1


def test_snapshots_of_a_large_state_take_no_more_than_twice_the_room_of_the_entries(monkeypatch):
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 1)
    game = new(Hall())
    for _ in range(30):
        Hall().submit(game, "ann", "roll d6")
    *earlier, _ = [len(snapshot.body) for snapshot in game.snapshots.order_by("sequence")]
    assert 0 < sum(earlier) <= 2 * sum(len(entry.body) for entry in game.entries.filter(sequence__gt=1))
