"""What a person does in the browser."""

import re

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()  # a new page can be seen before its scripts hear a click


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def sit_down(page, site, invitation):
    page.goto(f"{site}/join/{invitation.rpartition('/')[2]}")
    press(page, "Take the seat")


def select(page, x, y):
    page.locator(f"#at-{x}-{y}").click()
    expect(page.locator("#selection h2")).to_contain_text(f"({x},{y})")


def order(page, words):
    page.locator("#selection").get_by_role("button", name=words).click()
    expect(page.locator("#sheet")).to_contain_text(words)


def reaches(headline, *pages):
    for page in pages:
        expect(page.locator("#headline")).to_have_text(headline)


def send(page):
    expect(page.locator(".htmx-request:not(#poll)")).to_have_count(0)
    page.get_by_role("button", name="Send ").click()
    expect(page.get_by_role("button", name="Send ")).to_have_count(0)


def tab(page, name):
    link = page.get_by_label("This game").get_by_role("link", name=re.compile(f"^{name}"))
    expect(page.locator("#more")).to_be_visible()
    if not link.count():
        page.locator("#more summary").click()
    link.click()
    page.wait_for_load_state()
