import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from lawspeaker.engine import Malformed
from lawspeaker.procedure import offices, voting
from lawspeaker.rulesets import tables
from lawspeaker.service import reports
from lawspeaker.service.hall import find
from lawspeaker.web.visits import hall
from tests.web.tables import MARKUP, name

RULESET = f"We began in May.\n\n101. A vote needs a majority of two thirds.\n\n102. Wear a hat. {MARKUP}\n"
GAME = {
    "preset": "simple",
    "players": "name, points, offices\nAnn, 12, Judge; Tea Maker\nBob, -3\nCat",
    "you": "ann",
    "proposals": "number,title,author,text,changes\n410,Bare heads,bob,,repeal 102\n407,Song,Cat,We sing.,",
    "next_proposal": 412,
    "threshold": "all",
    "period": "2 days",
}


@pytest.fixture
def client():
    client = Client()
    client.post("/sign-up", {"username": name()})
    return client


def carried_over(page):
    """What the page's own form would send back about the rules."""
    ruleset = re.search(r'<textarea name="ruleset"[^>]*>\n(.*?)</textarea>', page, re.DOTALL)[1]
    return {
        "ruleset": html.unescape(ruleset).replace("\n", "\r\n"),
        "shown": re.search(r'"shown" value="(\w+)', page)[1],
    }


def start(client, **changed):
    checked = client.post("/move-in", {"files": SimpleUploadedFile("rules.txt", RULESET.encode())}).text
    return client.post("/move-in", {**carried_over(checked), **GAME, "start": "", **changed})


def shown(game):
    with hall.reading(game) as admin:
        return reports.whole(game, admin, admin.view(None)), dict(admin.game.items(offices.HOLDER))


def test_a_running_game_moves_in_and_plays_on(client):
    game = find(start(client, name=name()).url.split("/")[2])
    whole, holders = shown(game)
    assert [rule["number"] for rule in whole["rules"] if rule["imported"]] == [101, 102]
    assert [(p["name"], p["attributes"]["points"]) for p in whole["players"]] == [("Ann", 12), ("Bob", -3), ("Cat", 0)]
    assert list(holders.values()) == ["Ann", "Ann"]
    assert [(p["number"], p["author"]) for p in whole["proposals"]] == [(1, "host"), (407, "Cat"), (410, "Bob")]
    assert game.seats.get(name="Ann").account == game.seats.get(name="host").account

    for voter, votes in (("Ann", "vote yes 410\nvote yes 407"), ("Cat", "vote yes 410"), ("Bob", "vote no 407")):
        hall.submit(game, voter, f"{votes}\nvote yes 1")
    hall.submit(game, "Ann", 'propose "Tea": text Tea is at four.')
    whole, _ = shown(game)
    statuses = {p["number"]: p["status"] for p in whole["proposals"]}
    assert statuses == {1: "accepted", 407: "rejected", 410: "accepted", 412: "voting"}
    assert [rule["number"] for rule in whole["rules"] if rule["imported"]] == [101]
    assert any("is ratified" in line.text for line in hall.history(game, None))


@pytest.mark.parametrize("preset", ["suber", "agora", "blognomic"])
def test_the_hosts_figures_prevail_over_any_presets(client, preset):
    game = find(start(client, preset=preset, quorum="1", players="name,office\nAnn\nBob,Leader\nCat").url.split("/")[2])
    with hall.reading(game) as admin:
        assert admin.game[voting.VOTERS_NEEDED, 407] == 1
        assert admin.game.items(offices.HOLDER) == [("leader", "Bob")]
        assert [standing.cited_as for standing in admin.game.rules if standing.cited_as[0] != "W"] == ["101", "102"]


def test_a_correction_is_shown_before_the_game_starts(client):
    first = client.post("/move-in", {"ruleset": RULESET}).text
    assert "2 rules found" in first
    assert MARKUP not in first
    assert "two thirds" in first.partition("say about voting")[2]
    sent = carried_over(first)
    sent["ruleset"] = sent["ruleset"].replace("We began", "### Rule 100: Origins\r\nWe began")
    second = client.post("/move-in", {**sent, **GAME, "start": ""}).text
    assert "3 rules found" in second
    assert "You have changed the rules" in second
    assert client.post("/move-in", {**carried_over(second), **GAME, "start": ""}).status_code == 302


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"you": "Dan"}, "not among the players"),
        ({"players": "name,offices\nAnn,Judge\nBob,judge"}, "Both Ann and Bob hold"),
        ({"proposals": "number,title,author,text\n4,Hats,Anne,Hats."}, 'Did you mean "Ann"?'),
        ({"next_proposal": 408}, "must be above 410"),
        ({"period": "soon"}, "not a length of time"),
        ({"tally_by_hand": "on"}, "Choose one way"),
        ({"ruleset": "Nothing much."}, "No rules were found"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(client, changed, words):
    page = html.unescape(start(client, **changed).text)
    assert words in page
    assert (GAME | changed)["players"] in page


@pytest.mark.parametrize(
    "saved",
    [
        'name,points,offices\nAnn,12,"Judge, Clerk"\nBob,,\n',
        'Scores for May\r\n\r\nPlayer;Score;Office;Notes\r\nAnn;12,0;"Judge;Clerk";away\r\n;;;\r\nBob\r\nTotal;12\r\n',
        "OFFICES\tNAME\tPOINTS\nJudge; Clerk\t Ann \t+12\n\tBob\t\n",
    ],
)
def test_a_roster_is_read_however_it_was_saved(saved):
    remarks = []
    assert tables.members(saved, remarks) == [("Ann", 12, ("Judge", "Clerk")), ("Bob", None, ())]
    assert len(remarks) == (3 if "Notes" in saved else 0)


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("Ann,12\nBob,3", "names its columns"),
        ("name;points\nAnn;1.200", 'Line 2 of the players: "1.200"'),
        ("name,points\nAnn,1,200", "more cells"),
    ],
)
def test_an_ambiguous_roster_is_refused(saved, words):
    with pytest.raises(Malformed, match=words):
        tables.members(saved, [])


def test_a_roster_may_be_uploaded(client):
    file = SimpleUploadedFile("players.csv", "\ufeffName;Score\r\nAnn;4\r\nBob;0\r\nCat;9\r\n".encode())
    whole, _ = shown(find(start(client, players="name, points, offices", players_file=file).url.split("/")[2]))
    assert [player["attributes"]["points"] for player in whole["players"]] == [4, 0, 9]


def test_an_uploaded_folder_keeps_the_names_of_its_folders(client):
    texts = {"immutable/1.md": "Obey.", "mutable/2.md": "Sing.", "repealed/2.md": "Dance.", "logo.png": "\0"}
    folder = [SimpleUploadedFile(path, text.encode()) for path, text in texts.items()]
    page = client.post("/move-in", {"folder": folder, "paths": "\r\n".join(texts)}).text
    understood = carried_over(page)["ruleset"].replace("\r\n", "\n")
    assert "## immutable\n\n### Rule 1\n(immutable)\n\nObey.\n\n## mutable\n\n### Rule 2\n(mutable)\n" in understood
    assert "(Left out: repealed/2.md; not in force)" in understood
    assert "(Left out: logo.png; a kind of file that is not read)" in understood
