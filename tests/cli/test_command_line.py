"""The commands, flags, fields and exit statuses that users' scripts rely on."""

import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from lawspeaker.cli import server
from tests.programs import Lawspeaker
from tests.stored_games import eventually

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def lawspeaker(tmp_path_factory):
    program = Lawspeaker(tmp_path_factory.mktemp("cli") / "home")
    program("new", "club", "--game", "nomic", "--players", "ann, Bob ,cat", "--manual-clock", "--seed", 987654321)
    return program


def test_a_proposal_is_made_voted_and_enforced(lawspeaker):
    lawspeaker("do", "club", "--as", "ann", 'propose "Hats": set voting.vote_hours 48; text Everyone wears a hat.')
    lawspeaker("do", "CLUB", "--as", "bob", "-", stdin="\ufeff\r\nVote Yes 1\r\n")
    assert "accept" in lawspeaker("wait", "club", "96h")
    shown = lawspeaker.json("show", "club")
    rules = {rule["id"]: rule for rule in shown["rules"]}
    assert rules["voting"]["parameters"]["vote_hours"] == 48
    assert "after 48 hours" in rules["voting"]["text"]
    assert (rules["hats"]["number"], rules["hats"]["title"], rules["hats"]["text"]) == (
        10,
        "Hats",
        "Everyone wears a hat.",
    )
    assert [(p["number"], p["title"], p["status"]) for p in shown["proposals"]] == [(1, "Hats", "accepted")]
    assert [(p["name"], p["attributes"]["points"]) for p in shown["players"]] == [("ann", 0), ("Bob", 0), ("cat", 0)]
    history = lawspeaker.json("log", "club", "--as", "cat")
    assert {"text": 'Bob votes yes on proposal 1 "Hats".', "rule": "voting"}.items() <= history[6].items()
    assert "chose the seed" in str(history)
    assert "987654321" not in str([history, shown])
    assert lawspeaker.json("verify", "club")["replayed"] == 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["do", "club", "--as", "ann", "vtoe yes 1"], "Did you mean: vote"),
        (["do", "club", "--as", "anne", "vote yes 1"], 'Did you mean "ann"?'),
        (["show", "clubb"], 'Did you mean "club"?'),
        (["wait", "club", "soon"], "not a length of time"),
        (["new", "club", "--game", "nomic", "--players", "a,b"], "already"),
        (["new", "other", "--game", "castle", "--players", "a,A"], "cannot both be called"),
        (["new", "other", "--game", "castle", "--players", "a"], "2 to 8 players"),
        (["rules", "casle"], 'Did you mean "castle"?'),
        (["rules", "castle", "--preset", "ful"], 'Did you mean "full"?'),
        (["play", "missing.play"], "No such file"),
    ],
)
def test_a_refusal_is_one_message_and_status_1(lawspeaker, arguments, words):
    done = lawspeaker.run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert words in done.stderr


def test_a_database_that_cannot_be_used_is_named(tmp_path):
    program = Lawspeaker(tmp_path)
    program.environment["DATABASE_URL"] = "nonsense"
    done = program.run("show", "club")
    assert (done.returncode, done.stderr.count("\n"), "DATABASE_URL should look like" in done.stderr) == (1, 1, True)


def test_a_backup_of_the_wrong_folder_is_refused_and_leaves_the_last_one(tmp_path):
    (tmp_path / "backup.zip").write_text("Yesterday's.")
    done = Lawspeaker(tmp_path / "mistyped").run("backup", tmp_path / "backup.zip")
    assert (done.returncode, "Nothing is stored here" in done.stderr) == (1, True)
    assert (tmp_path / "backup.zip").read_text() == "Yesterday's."


def test_a_game_can_start_at_a_pace_and_with_figures_of_its_own(lawspeaker):
    figures = ["--set", "round-limit=30", "--set", "stipend 500", "--pace", "10m"]
    lawspeaker("new", "short", "--game", "risk", "--players", "a,b", "--manual-clock", *figures)
    rules = {rule["id"]: rule for rule in lawspeaker.json("show", "short")["rules"]}
    assert (rules["conquest"]["parameters"]["round_limit"], rules["money"]["parameters"]["stipend"]) == (30, 500)
    assert "10 minutes" in rules["turn-limit"]["text"]


def test_show_tells_a_player_with_no_picture_what_borders_what(lawspeaker):
    lawspeaker("new", "bare", "--game", "risk", "--preset", "initial", "--players", "a,b")
    assert "1: Land; next to 2, 3, 4, 5, 6, 7\n" in lawspeaker("show", "bare")


def test_show_gives_the_sentences_that_a_long_rewording_changes(lawspeaker):
    red, blue = ([f"Square {number} is {colour}." for number in range(600)] for colour in ("red", "blue"))
    lawspeaker("new", "paint", "--game", "nomic", "--players", "a,b")
    lawspeaker("do", "paint", "--as", "host", f"decree Squares: text Paint. {' '.join(red)} Let it dry.")
    lawspeaker("do", "paint", "--as", "a", f"propose Blue: reword squares: Paint. {' '.join(blue)} Let it dry.")
    changed = [line.strip() for line in lawspeaker("show", "paint").splitlines() if line.strip()[:2] in ("- ", "+ ")]
    assert changed == [f"- {sentence}" for sentence in red] + [f"+ {sentence}" for sentence in blue]


@pytest.mark.parametrize("words", ["do club resign", "serve --port 0 --public-url http://[::1"])
def test_wrong_usage_is_status_2(lawspeaker, words):
    assert lawspeaker.run(*words.split()).returncode == 2


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Nomic.example:443/", "https://nomic.example"),
        ("http://nomic.example:80", "http://nomic.example"),
        ("https://nomic.example:8443", "https://nomic.example:8443"),
        ("http://nomic.example:443", "http://nomic.example:443"),
    ],
)
def test_the_public_address_is_written_as_a_browser_writes_its_origin(typed, origin):
    assert server._origin(typed) == origin


def test_the_database_is_not_written_over_by_one_who_takes_it_for_what_to_back_up(lawspeaker):
    assert "would be lost" in lawspeaker.run("backup", lawspeaker.home / "lawspeaker.sqlite3").stderr
    lawspeaker("verify", "club")


def test_rules_lists_the_catalogue_under_a_preset(lawspeaker):
    rules = {rule["id"]: rule for rule in lawspeaker.json("rules", "castle", "--preset", "recorded")}
    own = [rule for rule in rules.values() if rule["qualified_id"].startswith("castle/") or rule["in_force"]]
    assert (len(own), sum(rule["in_force"] for rule in rules.values())) == (42, 30)
    assert rules["food-income"]["parameters"] == {"food_per_square": 1}
    assert "Movement 3" in rules["elves"]["text"]


def test_play_names_the_line_that_fails(lawspeaker, tmp_path):
    wrong = tmp_path / "wrong.play"
    wrong.write_text((EXAMPLES / "castle-recorded.play").read_text() + "expect food of Pink is 7\n")
    done = lawspeaker.run("play", EXAMPLES / "castle-recorded.play", wrong)
    assert (done.returncode, "expectations met" in done.stdout) == (1, True)
    assert done.stderr == f"{wrong}:{len(wrong.read_text().splitlines())}: Expected food of Pink is 7, but found 5.\n"


def test_simulate_reports_its_games(lawspeaker):
    summary = lawspeaker.json("simulate", "castle", "--games", 2, "--players", 2, "--workers", 1)
    assert (summary["games"], summary["faults"], sum(summary["endings"].values()), len(summary["wins_by_seat"])) == (
        2,
        0,
        2,
        2,
    )


def test_only_the_operator_can_read_the_data(lawspeaker):
    for path in (lawspeaker.home, lawspeaker.home / "secret-key", lawspeaker.home / "lawspeaker.sqlite3"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_deadlines_fire_once_by_themselves_while_a_server_runs_and_after_a_restart(tmp_path):
    lawspeaker = Lawspeaker(tmp_path)
    lawspeaker("new", "quick", "--game", "nomic", "--players", "ann,bob", "--pace", "1s")

    def acceptances():
        """Read from the database, since any command would fire the timer itself."""
        with closing(sqlite3.connect(tmp_path / "lawspeaker.sqlite3")) as database:
            return len(database.execute("select 1 from storage_historyline where text like '%accept%'").fetchall())

    with lawspeaker.serving():
        lawspeaker("do", "quick", "--as", "ann", 'propose "One": text One.')
        assert eventually(acceptances) == 1
    lawspeaker("do", "quick", "--as", "ann", 'propose "Two": text Two.')
    with lawspeaker.serving():
        assert eventually(lambda: acceptances() - 1) == 1


def test_show_says_values_as_players_do(lawspeaker):
    lawspeaker("new", "race", "--game", "nomopoly", "--preset", "full", "--players", "Ann,Bob", "--manual-clock")
    shown = " ".join(lawspeaker("show", "race").split())
    assert "Ann: square A1," in shown
    assert "promotional_chips $2,000," in shown
    assert "the Robot: species Robot #" in shown  # with no Mojo, which only twins use
