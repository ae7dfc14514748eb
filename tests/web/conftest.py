import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import Lawspeaker

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# What the browser and htmx say when a test stops the server or cuts the connection.
OF_AN_OUTAGE = (
    "net::ERR_CONNECTION",
    "net::ERR_SOCKET_NOT_CONNECTED",
    "net::ERR_INTERNET",
    "net::ERR_EMPTY",
    "htmx:sendError",
    "htmx:afterRequest",
)
CUT_SHORT = "net::ERR_CONTENT_LENGTH_MISMATCH"  # a fault of ours, unless the server was killed in mid-answer


@pytest.fixture
def open_browser(monkeypatch):
    """Opens a page with cookies of its own. An error on its console, or a request to another host, fails the test."""
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        pytest.skip("Browser tests need Chromium on the PATH.")
    expect.set_options(timeout=15_000)
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread
    errors, killed_before = [], Lawspeaker.servers_killed

    def on_console(said):
        if CUT_SHORT in said.text and Lawspeaker.servers_killed > killed_before:
            return
        if said.type == "error" and not any(words in said.text for words in OF_AN_OUTAGE):
            errors.append(said.text)

    def on_request(request):
        if urlsplit(request.url).hostname != "127.0.0.1":
            errors.append(f"A request to {request.url}")

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=QUIET) as browser:

        def new_page(**options):
            page = browser.new_context(**options).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("console", on_console)
            page.on("request", on_request)
            page.on("websocket", on_request)
            return page

        yield new_page
    assert errors == []
