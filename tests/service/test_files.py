"""Exporting, importing, revealing the seed, and backups."""

import hashlib
import io
import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lawspeaker.engine import Refusal, core
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.games.castle.rules.wilds import dragon
from lawspeaker.games.nomic.rules.points import POINTS
from lawspeaker.service import exporting, founding, importing, reports
from lawspeaker.service.hall import Hall, find
from lawspeaker.storage import journal
from lawspeaker.storage.models import UNFINISHED, JournalEntry, StoredGame
from tests.manual import block
from tests.programs import Lawspeaker
from tests.service.files import brought_in, read, records, sealed, text_of, verified
from tests.small_games import tables
from tests.web.tables import Table

REWARD = Path("examples/scripts/reward.py").read_text()
hall = Hall()


def new(game, people=("ann", "bob"), **options):
    return founding.found(hall, uuid.uuid4().hex, game, people, **{"seed": 1, "manual_clock": True, **options})


@pytest.fixture(scope="module")
def castle():
    game = new("castle", ["ann"], preset="full", bots=3)
    hall.submit(game, "ann", "castle 1,1")
    for _ in range(4):
        hall.submit(game, "ann", "hold")
        hall.submit(game, "ann", "pass")
    return game


@pytest.mark.parametrize("resave", [str, lambda text: "\r\n" + text.replace("\n", " \r\n") + "\r\n"])
def test_a_whole_game_comes_back_as_it_was_and_plays_on_alike(castle, resave, monkeypatch):
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 10)
    copy = brought_in(resave(text_of(exporting.whole(hall, castle))))
    for game in (castle, copy):
        hall.submit(game, "ann", "hold")
        hall.submit(game, "ann", "pass")
    assert read(copy, tables) == read(castle, tables)
    assert all(hall.history(copy, viewer) == hall.history(castle, viewer) for viewer in (None, "ann", "Bot 1"))
    assert verified(copy) == verified(castle)
    assert {seat.name for seat in copy.seats.exclude(invitation="")} == {"host", "ann"}


def flipped(text):
    return text.replace('"dice_counter":', '"dice_counter":1', 1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: "Dear all,\n", "no game exported by Lawspeaker"),
        (lambda text: text[: len(text) // 2], "cannot be read"),
        (lambda text: "".join(text.splitlines(True)[:-1]), "its end is missing"),
        (lambda text: text + text, "out of place"),
        (lambda text: text.replace('"name":"ann"', '"name":"eve"'), "hash on its last line"),
        (flipped, "entry 1 fails the audit"),
        (lambda text: sealed(records(flipped(text))), "its dice do not follow"),
        (lambda text: text.replace('"format":1', '"format":99'), "newer Lawspeaker"),
        (lambda text: sealed(records(text.replace("engine/core.clock", "engine/core.clack"))), "no game could be"),
    ],
)
def test_a_damaged_file_imports_nothing(castle, damage, cause):
    before = StoredGame.objects.count(), JournalEntry.objects.count()
    with pytest.raises(Refusal, match=cause):
        brought_in(damage(text_of(exporting.whole(hall, castle))))
    assert (StoredGame.objects.count(), JournalEntry.objects.count()) == before


def test_a_killed_import_is_never_named_and_is_cleared_away_once_it_is_plainly_dead(castle, monkeypatch):
    def killed(*_):
        raise SystemExit

    text, unfinished = text_of(exporting.whole(hall, castle)), StoredGame.objects.filter(name__startswith=UNFINISHED)
    with monkeypatch.context() as patched:
        patched.setattr(importing, "_open_it", killed)
        patched.setattr(StoredGame, "delete", killed)
        with pytest.raises(SystemExit):
            importing.bring_in(hall, io.StringIO(text), name := uuid.uuid4().hex)
    left = unfinished.get()
    with pytest.raises(Refusal) as refusal:
        find(left.name[1:])
    assert left.name not in refusal.value.reason

    importing.bring_in(hall, io.StringIO(text), name)
    assert left.entries.exists()  # for all that anyone knows, it is still going on
    unfinished.update(excused_until=left.excused_until - importing.PATIENCE)
    brought_in(text)
    assert not JournalEntry.objects.filter(game_id=left.pk).exists()
    assert read(find(name), tables) == read(castle, tables)


def test_an_import_that_stood_still_until_it_was_cleared_away_says_so(castle, monkeypatch):
    monkeypatch.setattr(importing, "PATIENCE", 0)
    monkeypatch.setattr(journal.Journal, "written", lambda *_: importing.discard_abandoned())
    with pytest.raises(Refusal, match="cleared away"):
        brought_in(text_of(exporting.whole(hall, castle)))


def test_time_in_a_file_costs_nobody_a_deadline():
    game = new("nomic", manual_clock=False)
    hall.submit(game, "ann", 'propose "Hats": text Wear hats.')
    text = text_of(exporting.whole(hall, game))
    month_ago = re.sub(r"(?<=[:,\[])\d{10}(?=\.\d)", lambda seconds: str(int(seconds[0]) - 30 * 86_400), text)
    copy = brought_in(sealed(records(month_ago)))
    assert read(copy, lambda admin: admin.next_due() - admin.now()) == pytest.approx(96 * 3600, abs=60)
    assert "Every deadline has moved back" in hall.history(copy, None)[-1].text


def test_a_players_file_holds_their_view_alone_and_starts_a_game_with_its_secrets_redrawn():
    game = new("castle")
    hall.submit(game, "ann", "castle 4,2")
    hall.submit(game, "bob", 'castle 7,7 "Hush"')
    hall.submit(game, "bob", "hold")
    text = text_of(exporting.as_known_to(hall, game, "ann"))
    seed, reserve = read(game, lambda admin: (admin.dice.seed, admin.dice.reserve))
    assert not any(secret in text for secret in (seed.hex(), reserve.hex(), dragon.LAIR.id))
    copies = [brought_in(text) for _ in range(5)]
    assert len({read(copy, lambda admin: admin.game[dragon.LAIR]) for copy in copies} - {None}) > 1

    def seen(game):
        shown = read(game, lambda admin: reports.whole(game, admin, admin.view("ann")))
        return [shown[part] for part in ("players", "pieces", "places", "rules", "deadlines")]

    assert seen(copies[0]) == seen(game)
    hall.submit(copies[0], "ann", "hold")
    assert verified(copies[0])["replayed"] >= 1


def test_a_pick_that_is_still_sealed_is_in_its_owners_file_only():
    game = new("castle")
    hall.submit(game, "bob", "castle 7,7")
    files = [text_of(exporting.as_known_to(hall, game, viewer)) for viewer in ("bob", "ann", "host", None)]
    assert [f'"{castles.PICK.id}"' in text for text in files] == [True, False, False, False]


def test_an_imported_script_runs_in_the_sandbox_and_a_forged_record_of_it_does_not_run():
    game = new("nomic")
    hall.submit(game, "host", 'decree "Reward"', REWARD)
    honest = records(text_of(exporting.whole(hall, game)))

    def forged(change):
        copied = json.loads(json.dumps(honest))
        for record in copied:
            for cell in record.get("body", {}).get("changes", ()):
                if cell["table"] == core.SCRIPT.id:
                    change(cell["new"])
        return copied

    def reads_a_file(script):
        script[0] = script[0].replace("    game[", "    open('/etc/hostname')\n    game[")

    def skips_its_vetting(script):
        script[2].pop()

    outcomes = []
    for file in (honest, forged(reads_a_file), forged(skips_its_vetting)):
        copy = brought_in(sealed(file))
        hall.submit(copy, "ann", 'propose "Hats": text Wear hats.')
        hall.submit(copy, "bob", "vote yes 1")
        suspended = any("is suspended" in line.text for line in hall.history(copy, None))
        outcomes.append((read(copy, lambda admin: admin.game[POINTS, "ann"]), suspended))
    assert outcomes == [(10, False), (0, True), (0, True)]


@pytest.fixture
def checked(tmp_path):
    """The manual's recipe, on a file's text."""
    recipe = {}
    exec(block("docs/auditing.md", "python"), recipe)

    def check(text, *seed):
        (tmp_path / "game").write_text(text, "utf-8")
        return recipe["check"](tmp_path / "game", *seed)

    return check


def test_a_game_that_goes_on_can_vote_to_reveal_its_seed_and_have_its_dice_checked(checked):
    game = new("castle", ["ann"], bots=2)
    for command in ("castle 1,1", "hold"):
        hall.submit(game, "ann", command)
    published = read(game, lambda admin: admin.game[core.SEED_HASH])
    proposed = hall.submit(game, "ann", 'propose "Audit": reveal the seed')
    hall.change(game, lambda admin: admin.set_clock(step=97 * 3600))
    (spent,), promised, live = read(game, lambda a: (a.game[core.SPENT_SEEDS], a.game[core.SEED_HASH], a.dice.seed))
    assert hashlib.sha256(bytes.fromhex(spent)).hexdigest() == published != promised == hashlib.sha256(live).hexdigest()
    text = text_of(exporting.as_known_to(hall, game, "ann"))
    draws = [draw for record in records(text) if record["record"] == "rolled" for draw in record["draws"]]
    assert draws
    assert checked(text, spent, published) == len(draws)
    assert live.hex() not in text
    hall.submit(game, "host", f"revert {proposed[0].number}: A revealed seed stays spent.")
    assert read(game, lambda admin: (admin.game[core.SEED_HASH], admin.dice.seed)) == (promised, live)
    assert verified(brought_in(text_of(exporting.whole(hall, game))))["not_replayed"] == 2  # founding, clock


def test_a_player_downloads_an_ended_game_whole_and_checks_it_against_the_published_hash(checked):
    table = Table("castle")
    table.do("ann", "castle 4,2")
    table.do("bob", "castle 7,7")

    def download():
        return text_of(table.get("ann", "download").streaming_content)

    assert '"record":"seeds"' not in download()
    hall.change(table.game, lambda admin: admin.intervene(lambda game: game.finish("won", ["bob"])))
    file = records(download())
    (seed,) = [record["first"] for record in file if record["record"] == "seeds"]
    assert any(hashlib.sha256(bytes.fromhex(seed)).hexdigest() in line for line in table.history()[:40])
    draws = [draw for record in file if record["record"] == "entry" for draw in record["body"]["draws"]]
    assert draws
    assert checked(download(), seed, hashlib.sha256(bytes.fromhex(seed)).hexdigest()) == len(draws)
    assert verified(brought_in(download()))["draws"] == len(draws)


def test_an_audit_names_the_entry_whose_line_of_history_was_changed():
    game = new("nomic")
    hall.submit(game, "ann", 'propose "Hats": text Wear hats.')
    game.lines.filter(text__contains="Wear hats").update(text="Nothing happens.")
    with pytest.raises(Refusal, match=r"Entry 2 .* history"):
        verified(game)


def test_an_audit_names_the_entry_whose_place_in_the_rulebooks_history_was_changed():
    game = new("nomic")
    hall.submit(game, "host", "decree Slower: set vote_hours 99")
    assert game.law_writes.filter(value="[99]").update(value="[1]") == 1
    with pytest.raises(Refusal, match=r"Entry 2 .* rulebook's history"):
        verified(game)


@pytest.mark.slow
def test_a_backup_of_a_live_server_restores_with_every_command_that_came_before_it(tmp_path):
    live, restored, file = Lawspeaker(tmp_path / "live"), Lawspeaker(tmp_path / "restored"), tmp_path / "backup.zip"
    live("new", "club", "--game", "nomic", "--players", "Ann,Bob")

    def give():
        live("do", "club", "--as", "host", 'decree "Gift": add 1 to points of Ann')

    with live.serving(), ThreadPoolExecutor(1) as meanwhile:
        give()
        more = [meanwhile.submit(give) for _ in range(3)]
        live("backup", file)
        for each in more:
            each.result()
    assert "in use" in live.run("restore", file).stderr
    (tmp_path / "cut.zip").write_bytes(file.read_bytes()[:-500])
    assert "damaged" in restored.run("restore", tmp_path / "cut.zip").stderr
    restored("restore", file)
    assert 1 <= restored.json("show", "club")["players"][0]["attributes"]["points"] <= 4
    restored("verify", "club")
    assert (restored.home / "secret-key").read_text() == (live.home / "secret-key").read_text()
    assert file.stat().st_mode & 0o777 == 0o600
