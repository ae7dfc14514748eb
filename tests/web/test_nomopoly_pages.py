import re
from itertools import islice

import pytest
from django.test import Client

from lawspeaker.boards import ways
from lawspeaker.engine import Admin, core, forms
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.games.nomopoly import CATALOGUE
from lawspeaker.games.nomopoly.drawing.guide import NomopolyGuide
from lawspeaker.games.nomopoly.drawing.marks import initials
from lawspeaker.games.nomopoly.drawing.squares import runs
from lawspeaker.games.nomopoly.rules.government import players
from lawspeaker.procedure import bots
from lawspeaker.simulation.playing import play_on, seat_bots
from lawspeaker.storage.models import StoredGame
from lawspeaker.web.visits import hall
from tests.web.tables import Table, name

PAGES = ("", "?at=A4", "page/players", "page/gangs", "page/casino", "offices", "replay")
SHRINE = '''"""There is a shrine on A9, at which a player may pray."""

from lawspeaker.engine import EVERYONE, Action, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards

rule = Rule("shrine", "Shrine")
PIETY = rule.attribute("piety", of=Player, holds=int, default=0, seen_by=EVERYONE)


@rule.action("pray", seen_by=EVERYONE)
class Pray(Action):
    """Gain piety."""


@rule.carry_out(Pray)
def it_is_heard(game: Game, prayer: Pray) -> None:
    game[PIETY, prayer.actor] += 7


@rule.adjust(boards.notes)
def it_is_noted(game: View, notes: tuple[str, ...], square: str) -> tuple[str, ...]:
    return (*notes, "a shrine") if square == "a9" else notes
'''


def table(preset="still", changes=""):
    made = Table("nomopoly", preset=preset)
    if changes:
        made.do("host", f"decree trial: {changes}")
    return made


def commands(text):
    return re.findall(r'name="command" value="([^"]*)"', text)


def test_only_what_is_possible_here_and_now_is_offered():
    game = table(changes="edit square of bob to A2; edit money of ann to 1000")
    assert [c for c in commands(game.text("ann")) if c.startswith("buy")] == ["buy first-aid-kit", "buy paint-can"]
    assert not [c for c in commands(game.text("bob")) if c.startswith("buy")]
    assert "roll" in commands(game.text("bob"))
    game.do("bob", "roll")
    assert "roll" not in commands(game.text("bob"))
    assert commands(game.text("host")) == []


def test_a_move_is_told_with_what_it_set_off_and_outlasts_a_refresh():
    game = table(changes="send ann to A13")
    for _ in range(2):
        story = game.text("ann").partition('id="story"')[2].partition("</section>")[0]
        assert re.search(r"from A1 to A13.*from A13 to M13.*ann is wounded", story, re.DOTALL)
    assert "A13" not in game.text("bob").partition('id="story"')[2].partition("</section>")[0]


def test_a_roll_shows_what_a_card_added_to_it():
    game = table(changes="enact cards")
    game.do("host", "decree trial: edit playing_field to Fast World")
    assert "+1 by the rules in play" in game.post("ann", "command", command="roll")


def test_a_hand_and_the_suits_of_markers_show_only_to_their_holder():
    game = table(changes="enact cards; enact markers")
    game.do("ann", "roll")
    card = next(line for line in game.history("ann") if "draws a card" in line).rpartition(": ")[2][:-1]
    assert card in game.text("ann").partition('id="hand"')[2].partition("</section>")[0]
    assert re.search(r"\d[♠♥♦♣]", game.text("ann"))
    for who in ("bob", "host"):
        for address in ("", "page/players", "replay"):
            assert not re.search(r"[♠♥♦♣]|draws a card|gets a marker|Hand:", game.text(who, address))


def test_markers_are_swapped_by_ticking_them():
    game = table(changes="enact markers")
    game.do("ann", "roll")
    text = game.text("ann").partition('id="markers"')[2].partition("<details")[2].partition("</form>")[0]
    fields = dict(re.findall(r'name="(action|tick-[^"]*)" value="([^"]*)"', text))
    assert "ann swaps" in game.post("ann", "do", **fields)


def test_what_a_players_own_rule_adds_is_drawn_and_offered():
    game = table()
    hall.submit(game.game, "host", "decree trial", SHRINE)
    assert "📌 Shrine" in game.text("ann")
    assert 'aria-label="A9\na shrine"' in game.text("ann")
    assert "pray" in commands(game.text("ann"))
    assert "Piety: 7" in game.post("ann", "command", command="pray")


def test_pages_come_and_go_with_their_rules():
    game = table()
    assert game.get("ann", "page/casino").status_code == 404
    game.do("host", "decree trial: enact casino")
    assert "page/casino" in game.text("ann")
    assert "Open a Wager" in game.text("ann", "page/casino")
    assert "Open a Wager" not in game.text("host", "page/casino")


def test_citizenship_is_asked_for_on_the_offices_page():
    game = table(changes="enact offices")
    request = next(command for command in commands(game.text("ann", "offices")) if "citizenship" in command)
    game.post("ann", "command", command=request)
    assert "citizen of A" in game.text("bob", "offices")


def test_a_trail_is_broken_where_it_wraps():
    assert runs(["a39", "a40", "a1", "a2"]) == [["a39", "a40"], ["a1", "a2"]]
    assert runs(["a9", "a10", "a11", "m11"]) == [["a9", "a10", "a11"], ["m11"]]


def test_no_two_players_have_the_same_initials():
    names = ["Ann", "Al", "Alf", "Bob", "Bot 1", "Bot 12", "Zoe"]
    view = Admin.found(CATALOGUE, names, preset="still").view(None)
    assert [initials(view, player) for player in names] == ["An", "A2", "A3", "B4", "B1", "B12", "Z"]


@pytest.mark.parametrize(("day", "speed", "absence"), [(86400, 1, 21 * 24), (5, 17280, 17280)])
def test_a_new_game_is_paced_by_its_day_and_removes_nobody_within_a_real_hour(day, speed, absence):
    client, game = Client(), name()
    client.post("/sign-up", {"username": name()})
    client.post("/new", {"preset": "nomopoly classic", "name": game, "bots": 0, "pace": 60, "day": day, "plays": 1})
    with hall.reading(StoredGame.objects.get(name=game)) as admin:
        assert admin.game[core.SPEED] == pytest.approx(speed)
        assert admin.game[players.Absence.every.most] == absence


@pytest.mark.slow
def test_throughout_a_game_every_button_is_legal_and_no_possible_kind_of_action_is_missing():
    admin = seat_bots(CATALOGUE, "full", 4, seed=3)
    for _ in islice(play_on(admin), 0, 3000, 100):
        for player in admin.game.players:
            view = admin.view(player)
            guide = NomopolyGuide(view)
            panels = [*guide.panels(), *(panel for name in (*guide.pages(), "offices") for panel in guide.page(name))]
            rows = [row for panel in panels for row in panel.rows]
            actions = [choice.action for row in rows for choice in row.choices]
            assert all(bots.allowed(view, action) for action in actions)
            offered = {*map(type, actions), *(row.blank.kind for row in rows if row.blank)}
            own = (kind for kind in forms.available(view) if not kind.declared.rule.startswith(GOVERNING))
            assert {kind for kind in own if list(islice(ways.completions(view, kind), 1))} <= offered
