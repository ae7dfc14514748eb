import re

import pytest
from playwright.sync_api import expect

from tests.programs import Lawspeaker
from tests.web.clicking import press, reaches, send, sit_down

pytestmark = pytest.mark.slow

ANN = ["rim-1", "spoke-1", *(f"pedal-{number}" for number in range(1, 9))]
SET_UP = [
    *(f"edit holder of {territory} to Ann" for territory in ANN),
    "edit holder of rim-2 to Bob; edit gnomes of rim-2 to 5; edit holder of rim-3 to Bob; edit holder of seat-1 to Bob",
]


def click(page, territory, card, heading):
    page.locator(f"#at-{territory}").click()
    expect(page.locator(f"{card} h2")).to_have_text(heading)


def order(page, words):
    press(page, words)
    expect(page.locator("#sheet")).to_contain_text(words)


def test_a_turn_is_played_by_clicking_and_then_explained(open_browser, tmp_path):
    lawspeaker, ann, bob = Lawspeaker(tmp_path), open_browser(), open_browser()
    links = lawspeaker.json("new", "ride", "--game", "unicycle", "--players", "Ann,Bob", "--seed", 1)["links"]
    lawspeaker("do", "ride", "--as", "host", f"decree position: {'; '.join(SET_UP)}")
    with lawspeaker.serving() as site:
        bob.set_viewport_size({"width": 375, "height": 800})
        for page, seat in ((ann, "Ann"), (bob, "Bob")):
            sit_down(page, site, links[seat])
        reaches("Setting up", ann, bob)
        click(ann, "spoke-1", "#selection", "Straight Spoke")
        order(ann, "Place 15 on Straight Spoke")
        bob.locator("#at-seat-1").scroll_into_view_if_needed()
        token = bob.locator("#at-seat-1").bounding_box()
        bob.mouse.click(token["x"] + token["width"] / 2, token["y"] - 8)  # a finger that just misses
        order(bob, "Place 15 on Front Rail")
        send(ann)
        press(bob, "Send 1 order")
        reaches("Turn 1", ann, bob)

        click(ann, "rim-1", "#selection", "Valve")
        order(ann, "Place 2 on Valve")
        click(ann, "rim-2", "#aim", "Valve → Tread")
        order(ann, "Attack Tread from Valve with 2")
        click(ann, "spoke-1", "#selection", "Straight Spoke")
        click(ann, "rim-2", "#aim", "Straight Spoke → Tread")
        order(ann, "Support Valve into Tread from Straight Spoke with 3")
        order(ann, "Torque")
        expect(ann.locator(".own-orders .sortie")).to_have_text(["2", "3"])
        send(ann)
        expect(bob.locator("#standings")).to_contain_text("orders sent")
        expect(bob.locator(".sortie")).to_have_count(0)
        assert "Tread from" not in bob.content()

        first_down = bob.locator("#at-rim-1").get_attribute("d")
        click(bob, "seat-1", "#selection", "Front Rail")
        bob.get_by_role("button", name=re.compile("^Place")).last.click()
        expect(bob.locator(".pill.placed")).to_have_count(1)
        press(bob, "Send 1 order")
        reaches("Turn 2", ann, bob)
        expect(bob.locator("#results")).to_contain_text(
            "Ann takes Tread from Bob: 5 (2 from Valve and 3 in support) against a defence of 5."
        )
        expect(bob.locator(".last-turn .sortie")).to_have_count(2)
        expect(bob.locator("#at-rim-2")).to_have_attribute("aria-label", re.compile("Ann: 0 Gnomes"))
        expect(bob.locator(".legend")).to_contain_text("Next down: Skid Mark and Puncture")
        expect(bob.locator("#at-rim-3")).to_have_attribute("d", first_down)
        assert bob.evaluate("document.documentElement.scrollWidth") == 375
