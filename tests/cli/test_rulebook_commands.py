import pytest

from tests.programs import Lawspeaker


@pytest.mark.slow
def test_a_folder_moves_in_is_amended_and_leaves_again(tmp_path):
    lawspeaker, folder = Lawspeaker(tmp_path / "home"), tmp_path / "rules"
    folder.mkdir()
    (folder / "101_Hats.md").write_text("Wear a hat.")
    (folder / "102.txt").write_text("Tea is at four.")
    (folder / "logo.png").write_bytes(b"\x89PNG")
    (tmp_path / "players.csv").write_text("Name,Score\nAnn,7\nBob,0\n")
    flags = ["--ruleset", folder, "--roster", tmp_path / "players.csv", "--next-proposal", 301]
    assert "logo.png" in lawspeaker("new", "club", "--game", "nomic", *flags)
    lawspeaker("do", "club", "--as", "Ann", 'propose "Later": reword 102: Tea is at five.')
    lawspeaker("do", "club", "--as", "Bob", "vote yes 301")
    history = lawspeaker.json("rulebook", "club", "--history", "rule 102")
    assert [(version["change"], version["proposals"]) for version in history] == [("enacted", []), ("amended", [301])]

    (tmp_path / "out.md").write_text(lawspeaker("rulebook", "club", "--format", "md"))
    rules = lawspeaker.json("read-rules", tmp_path / "out.md")["rules"]
    assert [(rule["number"], rule["title"], rule["text"]) for rule in rules] == [
        ("101", "Hats", "Wear a hat."),
        ("102", "", "Tea is at five."),
    ]
