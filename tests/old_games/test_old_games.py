"""Games that were stored in each format still open, pass their audit and play on.

If an audit fails here after a change to a rule, the change alters what the rule does: raise its `revision`.
"""

import lzma
from pathlib import Path

import pytest

from lawspeaker import games
from lawspeaker.engine import codec, report
from lawspeaker.games.nomopoly.rules.government import rulesets
from lawspeaker.procedure import proposals, voting
from lawspeaker.service.hall import Hall
from tests.old_games.playing import TITLE, play_on
from tests.programs import Lawspeaker
from tests.service.files import brought_in, read, verified

FOLDERS = [Path(__file__).parent / f"format-{number}" for number in range(1, codec.FORMAT + 1)]
HIDDEN = 815_484  # by the script in bell.py

pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def old_game(folder, name):
    return brought_in(lzma.decompress((folder / f"{name}.lawspeaker.xz").read_bytes()).decode())


@pytest.mark.parametrize("name", games.names())
def test_an_old_file_opens_with_its_script_proposal_timer_and_secret_and_plays_on(folder, name):
    game, hall = old_game(folder, name), Hall()
    before = verified(game)
    titles = read(game, lambda admin: [admin.game[proposals.TITLE, each] for each in proposals.open_ones(admin.game)])
    assert TITLE in titles
    assert str(HIDDEN) not in repr(read(game, lambda admin: report.whole(admin.view("ann"))))
    assert "ann has guessed it." not in [line.text for line in hall.submit(game, "ann", "guess 1")]
    assert "ann has guessed it." in [line.text for line in hall.submit(game, "ann", f"guess {HIDDEN}")]

    told = len(hall.history(game, None))
    hall.change(game, lambda admin: admin.set_clock(step=50 * 3600))
    assert [line.text for line in hall.history(game, None)[told:]].count("The bell rings.") == 1
    assert hall.change(game, lambda admin: play_on(admin, 6) or list(admin.faults)) == []
    assert verified(game)["replayed"] > before["replayed"] + 3


@pytest.mark.parametrize("name", games.names())
def test_an_old_game_replays_though_rules_have_been_revised(folder, name, monkeypatch):
    """The revisions differ only with more open proposals, or secret ones, than these games had, but stop a replay."""
    monkeypatch.setattr(voting.rule, "revision", 1)
    monkeypatch.setattr(rulesets.rule, "revision", 2)
    assert verified(old_game(folder, name))["replayed"]


@pytest.mark.slow
def test_an_old_database_is_migrated_with_its_games_and_accounts(folder, tmp_path):
    (tmp_path / "lawspeaker.sqlite3").write_bytes(lzma.decompress((folder / "lawspeaker.sqlite3.xz").read_bytes()))
    lawspeaker = Lawspeaker(tmp_path)
    assert "An old token" in lawspeaker("tokens", "ann")
    for name in games.names():
        assert "bob has guessed it." in lawspeaker("do", name, "--as", "bob", f"guess {HIDDEN}")
        assert lawspeaker.json("verify", name)["replayed"]
