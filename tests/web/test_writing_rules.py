import re

from playwright.sync_api import expect

from tests.programs import Lawspeaker
from tests.web.clicking import follow, order, press, reaches, select, send, sit_down, tab


def test_a_player_who_writes_no_code_adds_a_unit_and_a_whenever_rule(open_browser, tmp_path):
    lawspeaker, ada = Lawspeaker(tmp_path), open_browser()
    with lawspeaker.serving() as site:
        links = lawspeaker.json("new", "keep", "--game", "castle", "--players", "Ada,Ben", "--manual-clock")["links"]
        sit_down(ada, site, links["Ada"])
        follow(ada, "Propose a change")
        follow(ada, "Forms")
        for label, words in {"Name": "Giant", "Movement": "1", "Combat": "5", "Cost": "1 gold 4 food"}.items():
            ada.locator("#kind-form").get_by_label(label).fill(words)
        press(ada, "Add the kind")
        expect(ada.locator("#draft .python")).to_contain_text('UnitKind("giant", "Giant"')
        press(ada, "Propose")

        tab(ada, "Proposals")
        follow(ada, "Write a proposal")
        follow(ada, "Forms")
        ada.get_by_label("When", exact=True).select_option(label="[unit] appears at [square]")
        ada.get_by_label("Condition 1").select_option("kind of unit")
        ada.get_by_label("Compared with 1").fill("knight")
        ada.get_by_label("Comparison 1").select_option("is not")
        ada.get_by_label("Value 1").fill("7")
        ada.get_by_label("Target 1").select_option("gold of owner of unit")
        ada.get_by_label("A title for the rule").fill("Bounty")
        press(ada, "Add the rule")
        press(ada, "Propose")
        expect(ada.locator(".proposal")).to_contain_text("add 7 to the gold of the owner of the unit")

        lawspeaker("do", "keep", "--as", "Ben", "vote yes 1; vote yes 2; castle 7,7")
        tab(ada, "Play")
        select(ada, 2, 2)
        press(ada, "Castle at (2,2)")
        reaches("Turn 1", ada)

    with lawspeaker.serving(site.rpartition(":")[2]):
        lawspeaker("do", "keep", "--as", "Ben", "hold")
        ada.reload()
        select(ada, 2, 2)
        order(ada, "Buy Giant at (2,2)")
        send(ada)
        expect(ada.locator("#at-2-2")).to_have_attribute("aria-label", re.compile("Ada's Giant 3"))
        # Gold: 2, 1 of income, less 1, and the bounty of 7. Food: 2, 10 of income, less 4.
        expect(ada.locator("#standings tr", has_text="Ada").locator("td")).to_have_text(["9", "8", "8"])


def test_the_editor_colours_a_script_and_marks_its_mistakes_by_line(open_browser, tmp_path):
    lawspeaker, ada = Lawspeaker(tmp_path), open_browser()
    with lawspeaker.serving() as site:
        sit_down(ada, site, lawspeaker.json("new", "club", "--game", "nomic", "--players", "Ada")["links"]["Ada"])
        follow(ada, "Propose a change")
        follow(ada, "Script")
        expect(ada.locator(".problems")).to_contain_text("The script is sound.")
        expect(ada.locator(".editor .keyword").first).to_have_text("from")
        expect(ada.get_by_text("points.POINTS")).to_be_attached()

        editor = ada.get_by_label("Script")
        sound = editor.input_value()
        editor.fill(sound.replace("accepted.author", "accepted.auther"))
        expect(ada.locator(".problems")).to_contain_text("Line 16:")
        expect(ada.locator(".editor .wrong")).to_contain_text("accepted.auther")
        press(ada, "Add to the proposal")
        expect(ada.get_by_role("alert")).to_contain_text("Line 16:")
        assert "auther" in editor.input_value()

        editor.fill(sound)
        press(ada, "Add to the proposal")
        press(ada, "Propose")
        tab(ada, "Rules")
        ada.get_by_role("link", name="Applause").click()
        expect(ada.locator(".python")).to_contain_text("def the_author_is_applauded")
