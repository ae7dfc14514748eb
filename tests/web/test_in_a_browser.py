import re

from playwright.sync_api import expect

from tests.programs import Lawspeaker
from tests.web.clicking import follow, order, press, reaches, select, send, tab


def test_two_people_vote_elves_into_a_running_game_and_build_one_across_a_restart(open_browser, tmp_path):
    lawspeaker, ada, ben = Lawspeaker(tmp_path), open_browser(), open_browser()
    with lawspeaker.serving() as site:
        ada.goto(site)
        follow(ada, "start a game with friends")
        ada.get_by_label("Your name").fill("Ada")
        press(ada, "Create my account")
        ada.get_by_label("Friends to invite").fill("Ben")
        ada.get_by_label("Bots").fill("0")
        press(ada, "Start the game")
        ben.goto(ada.locator("#invitations").get_by_label("Ben").input_value())
        press(ben, "Take the seat")
        tab(ada, "Play")
        for page, (x, y) in ((ada, (2, 2)), (ben, (7, 7))):
            select(page, x, y)
            page.get_by_label("A name for a new castle").fill(f"Fort {x}")
            press(page, f"Castle at ({x},{y})")
        reaches("Turn 1", ada, ben)

        select(ada, 2, 2)
        ada.locator("#at-2-3.target").click()
        expect(ada.locator("#sheet")).to_contain_text("Move Sir Alder to (2,3)")
        expect(ada.locator(".board .arrow")).to_have_count(1)
        send(ada)
        send(ben)
        reaches("After turn 1", ada, ben)
        expect(ben.locator("#at-2-3")).to_have_attribute("aria-label", re.compile("Ada's Sir Alder"))

        follow(ada, "Propose a change")
        press(ada, "Enact Elves")
        expect(ada.get_by_label("Title")).to_have_value("Elves")
        press(ada, "Propose")
        expect(ada.get_by_role("heading", name="Proposal 1: Elves")).to_be_visible()

    with lawspeaker.serving(site.rpartition(":")[2]):
        press(ben, "Yes")  # his page has caught up by itself
        expect(ada.locator(".tag.accepted")).to_have_text("accepted")
        for page in (ada, ben):
            press(page, "Pass")
        reaches("Turn 2", ada, ben)

        # Buildings go up after units, so the Enclave comes one turn and its first Elf the next.
        select(ada, 2, 1)
        order(ada, "Build Elf Enclave at (2,1)")
        send(ada)
        send(ben)
        reaches("After turn 2", ada, ben)
        for page in (ada, ben):
            press(page, "Pass")
        reaches("Turn 3", ada, ben)
        select(ada, 2, 1)
        order(ada, "Buy Elf at (2,1)")
        send(ada)
        send(ben)
        expect(ben.locator("#at-2-1")).to_have_attribute("aria-label", re.compile("Ada's Elf 3"))
        # 2 gold and 2 food to start, 1 and 10 for each of three turns, less 2 and 2, less 1 and 2.
        expect(ben.locator("#standings tr", has_text="Ada").locator("td")).to_have_text(["2", "28", "8"])
        tab(ben, "Rules")
        expect(ben.locator("#rule-elves")).to_contain_text("31. Elves")


def test_a_newcomer_is_playing_against_bots_in_a_few_clicks_and_keeps_what_they_are_typing(open_browser, tmp_path):
    lawspeaker, page = Lawspeaker(tmp_path), open_browser()
    with lawspeaker.serving() as site:
        page.goto(site)
        page.get_by_label("Your name").fill("Ada")
        press(page, "Play CastleNomic")
        # A bot may pick the same square, and then both pick again.
        for x in range(1, 11):
            select(page, x, 5)
            if page.get_by_role("button", name="Castle at").count():
                press(page, f"Castle at ({x},5)")
                expect(page.locator("#selection")).to_have_count(0)
            if page.locator("#sheet").count():
                break
        select(page, x, 5)
        order(page, f"Buy Knight at ({x},5)")
        send(page)
        reaches("After turn 1", page)

        tab(page, "Commands")
        page.get_by_label("Type a command").fill("roll 2d6 for lu")
        lawspeaker("do", page.url.split("/")[-2], "--as", "host", "pause")
        reaches("Paused", page)
        expect(page.get_by_label("Type a command")).to_have_value("roll 2d6 for lu")
