"""Why a line came about, the game at an earlier moment, and numbers over time."""

import csv
import html
import io
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from lawspeaker.games.castle.rules.wilds import dragon
from lawspeaker.service import exporting, standings
from lawspeaker.service.past import Past
from lawspeaker.storage import journal
from lawspeaker.web.visits import Visit, hall
from tests.programs import Lawspeaker
from tests.service.files import brought_in, read, text_of
from tests.web.clicking import follow, press, sit_down, tab
from tests.web.tables import Table

FIGHT = (
    'decree "A fight": create unit with kind = knight, owner = ann, square = 5,5; '
    "create unit with kind = knight, owner = bob, square = 5,5"
)


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def number_of(table, text):
    return next(line.number for line in hall.history(table.game, None) if text in line.text)


@pytest.fixture
def fought(monkeypatch):
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 4)
    table = Table("castle")
    for who, command in (("ann", "castle 2,2"), ("bob", "castle 7,7"), ("host", FIGHT), ("ann", "hold")):
        table.do(who, command)
    table.do("bob", "hold")
    return table


def test_a_line_opens_to_the_dice_and_the_rule_behind_it(fought):
    line = next(line for line in hall.history(fought.game, None) if " rolls " in line.text)
    first, second = re.findall(r"rolls (\d)", line.text)
    why = fought.get("ann", f"history/{line.number}")
    assert f"Dice {first} d6 {second} d6" in words(why)
    assert f'href="{fought.url}rules/castle/combat"' in why.text


def test_every_line_of_a_viewers_history_opens_and_only_their_own_do(fought):
    places = re.findall(r'id="line-([\d-]+)"', fought.get("ann", "history").text)
    lines = hall.history(fought.game, "ann")
    for place, line in zip(reversed(places), lines, strict=True):
        assert " ".join(line.text.split()) in words(fought.get("ann", f"history/{place}"))
    private = [place for place in places if "-" in place]
    assert {fought.get("host", f"history/{place}").status_code for place in private} == {400}


def test_the_past_shows_what_the_viewer_knew_and_after_the_end_every_secret(fought):
    early, late = f"replay?line={number_of(fought, 'A fight')}", "replay"
    assert ["At (5,5)" in fought.get("ann", page).text for page in (early, late)] == [False, True]
    with hall.reading(fought.game) as admin:
        lair, seed = "Lair: ({},{})".format(*admin.game[dragon.LAIR]), admin.dice.seed.hex()
    assert not any(secret in fought.get("ann", page).text for secret in (lair, seed) for page in (early, late))
    hall.change(fought.game, lambda admin: admin.intervene(lambda game: game.finish("won", ["bob"])))
    assert all(secret in fought.get("ann", early).text for secret in (lair, seed))
    assert lair not in fought.get("ann", early + "&as=bob").text


def test_the_past_shows_no_seed_from_an_end_that_may_yet_be_undone(fought, monkeypatch):
    with hall.reading(fought.game) as admin:
        telling, mark = Past.telling, admin.game._mark()

    def meanwhile(past, line):
        admin.game.finish("won", ["bob"])  # as another thread's command would, before it is stored
        return telling(past, line)

    def undone_by_then(visit, template, **context):
        admin.game._roll_back(mark)
        return page_later(visit, template, **context)

    page_later = Visit.page_later
    monkeypatch.setattr(Past, "telling", meanwhile)
    monkeypatch.setattr(Visit, "page_later", undone_by_then)
    page = fought.get("ann", "replay")
    assert page.status_code == 200
    assert admin.dice.seed.hex() not in page.text


def test_the_past_has_the_rules_of_its_time():
    table = Table("nomic")
    table.do("ann", 'propose "Hats": text Wear hats.')
    table.do("bob", "vote yes 1")
    table.do("host", 'decree "Bare heads": repeal hats')
    lines = [1, number_of(table, '"Hats" is now in force'), number_of(table, "is repealed")]
    assert ["Hats</h3>" in table.get("ann", f"replay?line={line}").text for line in lines] == [False, True, False]
    assert "no line 999" in table.get("ann", "replay?line=999").text


def test_the_csv_has_a_row_for_each_change_of_a_public_number_and_keeps_names_as_text():
    table = Table("nomic", people=("ann", "1-2"))
    table.do("host", 'decree "Dues": declare private number dues starting at 3; add 5 to points of ann')
    table.do("host", 'decree "Fine": add -7 to points of ann')
    rows = list(csv.reader(io.StringIO(table.get("ann", "standings.csv").content.decode("utf-8-sig"))))
    assert [row[2:] for row in rows if row[2] != "wins"] == [
        ["number", "of", "value"],
        ["points", "ann", "0"],
        ["points", "'1-2", "0"],
        ["points", "ann", "5"],
        ["points", "ann", "-2"],
    ]


def test_a_first_look_at_the_standings_reads_none_of_the_past_and_the_chart_follows(monkeypatch):
    table = Table("nomic")
    table.do("host", 'decree "Prize": add 5 to points of bob')
    with monkeypatch.context() as patched:
        patched.delattr(Past, "entries")
        first = table.get("ann", "standings")
    assert "Player Points bob 5 ann 0" in words(first)
    assert f'hx-get="{table.url}standings" hx-trigger="load"' in first.text
    assert "bob 5 ann 0 Download" in words(table.get("ann", "standings", HX_Request="true"))  # the chart's key


def test_a_long_games_chart_is_kept_as_it_goes_or_is_imported_and_an_older_ones_once_it_has_been_drawn(monkeypatch):
    table = Table("nomic")
    table.do("host", 'decree "Dues": declare private number dues starting at 3')
    for _ in range(10):
        table.do("ann", "roll d6\n" * 20)
        table.do("host", "decree Prize: add 1 to points of bob")
    lines = hall.history(table.game, None)
    prizes = [line.number for line in lines if "decrees (Prize)" in line.text]
    loaded, after = [], Past.after
    monkeypatch.setattr(Past, "after", lambda past, sequence: loaded.append(sequence) or after(past, sequence))

    def loads_for_the_chart():
        standings._sample.cache_clear()  # as in a server that has just started
        loaded.clear()
        samples = table.from_the_api("ann", "standings?most=8").json()
        assert [sample["line"] // 32 for sample in samples[:-1]] == list(range(8))
        assert samples[-1]["line"] == lines[-1].number
        for sample in samples:
            assert sample["numbers"]["points"]["bob"] == sum(line <= sample["line"] for line in prizes)
            assert "dues" not in sample["numbers"]
        return len(loaded)

    assert loads_for_the_chart() == 1  # the first line
    exported = text_of(exporting.whole(hall, table.game))
    table.game.samples.all().delete()
    assert [loads_for_the_chart(), loads_for_the_chart()] == [8, 1]

    imported = brought_in(exported)
    standings._sample.cache_clear()
    loaded.clear()
    charts = [read(game, partial(standings.Course, game)).over_time(8) for game in (imported, table.game)]
    assert charts[0] == charts[1]
    assert loaded == [1, 1]


def test_play_goes_on_though_the_standings_cannot_be_worked_out(monkeypatch):
    table = Table("nomic")
    monkeypatch.setattr(standings, "numbers", lambda view: 1 / 0)
    table.do("ann", "roll d6\n" * standings.KEPT_EVERY)
    assert len(table.history()) > standings.KEPT_EVERY


def test_a_player_asks_why_slides_through_the_game_and_charts_a_number(open_browser, tmp_path):
    lawspeaker, ann = Lawspeaker(tmp_path), open_browser()
    links = lawspeaker.json("new", "club", "--game", "nomic", "--players", "Ann,Bob")["links"]
    lawspeaker("do", "club", "--as", "Ann", 'propose "Pay": add 5 to points of Ann')
    lawspeaker("do", "club", "--as", "Bob", "vote yes 1")
    with lawspeaker.serving() as site:
        sit_down(ann, site, links["Ann"])
        tab(ann, "History")
        ann.get_by_text("The players accept").click()
        expect(ann.locator("details[open] .why")).to_contain_text("count the votes")
        follow(ann, "See the game at this moment")
        points = ann.locator("#standings tbody td").first
        expect(points).to_have_text("5")
        press(ann, "← Earlier")
        expect(points).to_have_text("0")
        ann.get_by_label("Line of the history").press("End")
        expect(points).to_have_text("5")
        tab(ann, "Standings")
        expect(ann.locator(".series li")).to_have_text(["Ann 5", "Bob 0"])
