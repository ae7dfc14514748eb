import re

from playwright.sync_api import expect

from tests.programs import Lawspeaker
from tests.web.clicking import press, reaches, sit_down

ENEMY = "create unit with kind = soldier, owner = Bob, territory = 2"
SET_UP = f"""
decree rules: enact money, attack, letters, harvesting, move, unit-training, hit-points
decree troops: edit reserve of Ann to 4; {ENEMY}; {ENEMY}
decree secrets: edit letters of Ann to IJQUXZ; edit resources of 8 to 777M; edit experience of 1 to 13
"""


def test_a_turn_is_played_by_clicking_and_its_secrets_stay_off_the_other_page(open_browser, tmp_path):
    lawspeaker, ann, bob = Lawspeaker(tmp_path), open_browser(), open_browser()
    links = lawspeaker.json("new", "war", "--game", "risk", "--preset", "initial", "--players", "Ann,Bob", "--seed", 1)[
        "links"
    ]
    for decree in SET_UP.strip().splitlines():
        lawspeaker("do", "war", "--as", "host", decree)
    with lawspeaker.serving() as site:
        for page, seat in ((ann, "Ann"), (bob, "Bob")):
            sit_down(page, site, links[seat])
        reaches("Round 1: Ann's turn", ann, bob)

        board = ann.locator(".board")
        framed = board.get_attribute("viewBox")
        ann.locator("#at-1").drag_to(ann.locator("#at-5"))
        press(ann, "Zoom out")
        moved = board.get_attribute("viewBox")
        assert moved != framed
        expect(ann.locator("#selection")).to_have_count(0)  # a drag is no click

        ann.get_by_label("Try a word").fill("quiz")
        expect(ann.locator(".verdicts")).to_contain_text("Earns 2 Soldiers")
        ann.locator("#at-8").click()
        press(ann, "Place all 4")
        expect(ann.locator("#told")).to_contain_text("Ann puts 4 Soldiers on territory 8")
        expect(board).to_have_attribute("viewBox", moved)
        press(ann, "Spell")  # the word has outlasted two refreshes
        expect(ann.locator(".tile")).to_have_text(["J", "X"])

        press(ann, "Select 1 Soldier")
        press(ann, "Harvest with 1 Soldier")
        expect(ann.locator("#selection")).to_contain_text("harvesting")

        ann.locator("#at-2").hover()
        expect(ann.get_by_role("tooltip")).to_contain_text(re.compile(r"Bob: 2 . Soldier \(.*, 2/2 HP, level 1\)"))
        ann.locator("#at-2.target").click()
        expect(ann.locator(".odds td.quiet")).to_have_text(["1445/3888", "2611/7776", "2275/7776"])
        expect(ann.locator(".die")).to_have_count(0)
        press(ann, "Attack with 3 Soldiers")
        expect(ann.locator(".die")).to_have_count(5)
        expect(ann.locator(".die.won")).to_have_count(2)
        expect(ann.get_by_role("button", name="Attack with")).to_be_visible()

        ann.locator("#at-9.target").click()
        press(ann, "Move 1 Soldier")
        expect(ann.locator("#selection h2")).to_have_text("Territory 9")
        expect(bob.locator("#at-9")).to_have_attribute("aria-label", re.compile("Ann: 1 . Soldier"))

        for page in (ann, bob):
            page.locator("#at-8").press("Escape")
            expect(page.locator("#selection")).to_have_count(0)
            page.locator("#at-8").click()
            expect(page.locator("#selection h2")).to_have_text("Territory 8")
        # The host's decrees are public, so the history is left out.
        own, other = (re.sub(r"The host decrees[^<]*", "", page.content()) for page in (ann, bob))
        for secret in (">J<", ">X<", "$777,000,000", ">777M<", "13 XP", "XP, harvesting", "to harvest"):
            assert (secret in own, secret in other) == (True, False), secret
        expect(bob.locator("#selection")).not_to_contain_text(re.compile("XP|harvesting"))

        press(ann, "End turn")
        reaches("Round 1: Bob's turn", ann, bob)
        expect(board).to_have_attribute("viewBox", moved)
        ann.set_viewport_size({"width": 375, "height": 700})
        assert ann.evaluate("document.documentElement.scrollWidth") == 375
