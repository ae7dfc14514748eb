"""Clicks that are made before the last is answered."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.clicking import press, select
from tests.web.tables import Table


@contextmanager
def unanswered(page):
    """What the page sends meanwhile gets no further."""
    held, is_holding = [], True
    page.route("**/g/**", lambda route: held.append(route) if is_holding else route.continue_())
    yield
    page.wait_for_timeout(50)
    is_holding = False
    for route in held:
        route.continue_()


def rich_castle(open_browser, site):
    table = Table()
    table.do("ann", "castle 2,2")
    table.do("bob", "castle 8,8")
    table.do("host", "decree Gift: edit gold of ann to 100")
    ann = table.visit(open_browser, site, "ann")
    select(ann, 2, 2)
    return table, ann


def test_orders_and_the_click_that_sends_them_all_count_in_turn(open_browser, site):
    _, ann = rich_castle(open_browser, site)
    with unanswered(ann):
        for unit in ("knight", "knight", "church"):
            ann.locator("#selection").get_by_role("button", name=unit).click()
        press(ann, "Send no orders")
    expect(ann.locator("#sheet .tag")).to_have_text("sent, and sealed")
    expect(ann.locator("#sheet li")).to_contain_text(["knight", "knight", "church"], ignore_case=True)


def test_a_click_is_not_carried_into_another_phase_and_the_player_is_told(open_browser, site):
    table, ann = rich_castle(open_browser, site)
    table.do("bob", "hold")
    with unanswered(ann):
        press(ann, "Send no orders")
        ann.locator("#selection").get_by_role("button", name="knight").click()
    expect(ann.get_by_role("alert")).to_contain_text("came before the page had caught up, and did nothing")
    expect(ann.locator("#sheet li", has_text="knight")).to_have_count(0)


@pytest.mark.parametrize(
    ("withdrawn", "cast", "alerts"),
    [(1, 0, ["Your next 3 clicks, on “No”", "withdrawn"]), (4, 3, ["Your next click, on “No”"])],
)
def test_votes_count_in_turn_until_one_is_refused_or_its_button_is_gone(open_browser, site, withdrawn, cast, alerts):
    table = Table("nomic", ("ann", "bob", "cid"), figures=["open_limit=4"])
    for number in range(4):
        table.do("bob", f'propose "Idea {number}": text Hats.')
    ann = table.visit(open_browser, site, "ann", "proposals")
    with unanswered(ann):
        for number in (1, 2, 3, 4):
            ann.locator(f'[value^="vote no"][value*="{number}"]').click()
        table.do("bob", f"withdraw {withdrawn}")
    expect(ann.get_by_role("alert")).to_contain_text(alerts)
    assert sum("ann votes" in line for line in table.history()) == cast


def test_a_command_that_is_begun_before_the_last_is_answered_stays_in_the_box(open_browser, site):
    ann = Table("nomic").visit(open_browser, site, "ann")
    ann.keyboard.press("/")
    with unanswered(ann):
        ann.keyboard.type("roll d6\nroll d8")
    expect(ann.locator("#answer")).to_contain_text("d6")
    expect(ann.get_by_role("combobox", name="Command")).to_have_value("roll d8")
