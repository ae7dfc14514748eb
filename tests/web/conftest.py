import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def open_browser():
    """Opens a page with cookies of its own. An error in any page's script fails the test."""
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        pytest.skip("Browser tests need Chromium on the PATH.")
    expect.set_options(timeout=15_000)
    errors = []
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=QUIET) as browser:

        def new_page():
            page = browser.new_context().new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
            return page

        yield new_page
    assert errors == []
