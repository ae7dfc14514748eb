from playwright.sync_api import expect

from tests.manual import ROOT
from tests.programs import Lawspeaker
from tests.web.clicking import press, sit_down


def test_a_voter_sees_the_verdict_and_the_bots_findings_arrive_and_then_practises(open_browser, tmp_path):
    lawspeaker, page = Lawspeaker(tmp_path), open_browser()
    link = lawspeaker.json("new", "club", "--game", "nomic", "--players", "Ann,Bob,Cy")["links"]["Ann"]
    lawspeaker("do", "club", "--as", "Bob", "--script", ROOT / "examples/scripts/reward.py", 'propose "Reward"')
    with lawspeaker.serving() as site:
        sit_down(page, site, link)
        page.goto(f"{site}/g/club/proposals/1")
        expect(page.locator(".preview")).to_contain_text("acted in 8 of 8 games", timeout=90_000)
        lawspeaker("do", "club", "--as", "Cy", "vote no 1")
        expect(page.locator(".ballot")).to_contain_text("Cy: no")
        expect(page.locator(".outcome")).to_contain_text("No trouble found")
        press(page, "Play a practice copy")
        expect(page.locator("main")).to_contain_text('The rule "Reward" is now in force.')
