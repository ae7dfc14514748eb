import re

import pytest
from playwright.sync_api import expect

from tests.programs import Lawspeaker
from tests.web.clicking import press, sit_down, tab

pytestmark = pytest.mark.slow

# Every square has stairs, and none within a roll of A1 has anything else: so any roll raises the same choice.
SET_UP = "enact board-levels; set stairs_every 1; enact casino; enact one-die-at-a-time"


def test_a_turn_a_choice_a_spell_and_a_bet(open_browser, tmp_path):
    lawspeaker, ann, bob = Lawspeaker(tmp_path), open_browser(), open_browser()
    links = lawspeaker.json(
        "new", "race", "--game", "nomopoly", "--preset", "still", "--players", "Ann,Bob", "--seed", 1
    )["links"]
    lawspeaker("do", "race", "--as", "host", f"decree trial: {SET_UP}")
    with lawspeaker.serving() as site:
        bob.set_viewport_size({"width": 375, "height": 800})
        for page, seat in ((ann, "Ann"), (bob, "Bob")):
            sit_down(page, site, links[seat])
        boxes = [[page.locator(f"#at-{square}").bounding_box() for square in ("A1", "M1")] for page in (ann, bob)]
        assert [(a["y"] == m["y"], a["x"] == m["x"]) for a, m in boxes] == [(True, False), (False, True)]

        press(ann, "Roll")
        expect(ann.locator("#story .pips")).to_have_count(2)
        number = 1 + sum(map(int, ann.locator("#story .pips").all_inner_texts()))
        expect(ann.locator("#decision h2")).to_have_text(f"Take the stairs from A{number}, for $150?")
        expect(ann.locator(".footfall")).to_have_count(number)
        expect(ann.locator("#turn, #here")).to_have_count(0)
        press(ann, "To level 2")
        expect(ann.locator("#story .step")).to_have_text(
            [f"Ann moves forward from A1 to A{number}.", f"Ann jumps from A{number} to A{number}.2 (the stairs)."]
        )
        expect(ann.locator("#character")).to_contain_text("$9,850")
        expect(ann.locator(f"#at-A{number}-2")).to_be_visible()
        expect(bob.locator("#standings")).to_contain_text(f"A on A{number}.2")

        press(bob, "Study Creation")
        expect(bob.locator("#spells")).to_contain_text("Grow Tree")
        bob.locator("#at-A1").focus()
        for key in ("ArrowUp", "ArrowRight", "Enter"):
            bob.keyboard.press(key)
        expect(bob.locator("#selection h2")).to_have_text("A19")
        bob.locator("#selection").get_by_role("button", name="Cast Grow Tree on A19").click()
        expect(bob.locator("#story")).to_contain_text("Bob casts Grow Tree on A19, for 30 ME.")
        expect(ann.locator("#at-A19")).to_have_attribute("aria-label", re.compile("oak|pine|birch"))
        assert bob.evaluate("document.documentElement.scrollWidth") == 375

        for page in (ann, bob):
            tab(page, "Casino")
        press(ann, "Open a Wager on a duel")
        press(bob, "Bet $50 against")
        ann.get_by_text("Bet another sum").click()
        ann.get_by_label("Amount").last.fill("$27.50")
        press(ann, "Bet")
        expect(bob.locator("#wager-1")).to_contain_text(re.compile(r"\$77\.50.*Ann \$27\.50.*Bob \$50", re.DOTALL))
        expect(bob.locator("#wager-1 button")).to_have_count(0)
