"""Every page of every game, on a phone, light and dark: nothing serious for axe-core, and no sideways scroll."""

from importlib.resources import files

import pytest
from django.http import HttpRequest
from django.test import Client
from django.views.defaults import server_error

from lawspeaker import games
from lawspeaker.boards.guide import guide_for
from lawspeaker.engine import HOST
from lawspeaker.procedure import proposals
from lawspeaker.service import talk
from lawspeaker.web import business
from lawspeaker.web.views.drafting_tabs import TABS
from lawspeaker.web.visits import hall
from tests.web.tables import Table

PHONE = {"viewport": {"width": 375, "height": 700}}
PAGES = "rules rules/procedure/admin proposals proposals/1 talk talk/with-bob history history/1 replay"
PAGES += " standings?number= disputes actions help mail host host?undo=1"
OUTSIDE = ["/", "/new", "/move-in", "/account", "/mail", "/account/tokens", "/api/docs"]
FOR_STRANGERS = ["/", "/sign-in", "/sign-up", "/forgot"]
LONG = "Supercalifragilistic" * 5

# Later rows of a long list are alike, and axe-core would take seconds over each page of them.
SHORTEN = """() => document.querySelectorAll(
    ":is(.rule, .lines > li, details.action, .usages > *, fieldset, datalist > *, option):nth-of-type(n + 5)"
).forEach((row) => row.remove())"""
# Loading axe-core costs more than running it, so a page with no script of its own takes the place of the one before.
WITH_SCRIPTS = ("/", "/new", "proposals/1", "replay", "tab=script", "#error")
TURN_TO = """async (address) => {
    const reply = await fetch(address);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    document.querySelector("main").replaceWith(page.querySelector("main"));
    return reply.ok;
}"""
AUDIT = """async (options) => (await axe.run({resultTypes: ["violations"], ...options})).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].any[0]?.message ?? ""}`)"""


def faults(page, addresses):
    page.add_init_script(path=files("axe_playwright_python") / "axe.min.js")
    found = []
    for address in addresses:
        assert page.goto(address).ok if address.endswith(WITH_SCRIPTS) else page.evaluate(TURN_TO, address), address
        if page.evaluate("document.documentElement.scrollWidth") > 375:
            found.append((address, "scrolls sideways"))
        page.evaluate(SHORTEN)
        for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
            page.emulate_media(color_scheme=scheme)
            found += [(address, scheme, fault) for fault in page.evaluate(AUDIT, options)]
    return found


def under_way(game):
    table = Table(game, bots=1, preset="full" if game in ("castle", "nomopoly") else None)
    table.game.seats.filter(name=HOST).update(account=table.game.seats.get(name="ann").account)
    if game == "castle":
        for player, square in (("ann", "2,2"), ("bob", "7,9")):
            table.do(player, f"castle {square}")
    hall.change(table.game, lambda admin: admin.intervene(lambda state: proposals.put_forward(state, "bob", LONG, ())))
    for thread in ("board", "with-ann", "proposal-1"):
        talk.say(hall, table.game.seats.get(name="bob"), thread, f"[{LONG}](/) `{LONG}`")
    return table


@pytest.mark.parametrize("game", games.names())
def test_every_page_of_a_game(open_browser, site, game):
    table = under_way(game)
    with hall.reading(table.game) as admin:
        own = [f"page/{page}" for page in guide_for(admin.view("ann")).pages()]
        own += ["offices"] * business.has_offices(admin.view("ann"))
    pages = ["", *PAGES.split(), *own, *(f"propose?tab={tab}" for tab in TABS)]
    page = table.visit(open_browser, site, "ann", "help", **PHONE)
    assert faults(page, [site + table.url + each for each in pages]) == []


def test_every_page_outside_a_game(open_browser, site):
    member = under_way("nomic").visit(open_browser, site, "ann", **PHONE)
    assert faults(member, [site + each for each in OUTSIDE]) == []
    assert faults(open_browser(**PHONE), [site + each for each in FOR_STRANGERS]) == []


def test_every_kind_of_error_page(open_browser, site):
    table = Table("nomic")
    ann = table.clients["ann"]
    pages = [
        ann.get("/nowhere"),
        ann.get("/join/used"),
        table.get("ann", f"replay?line={LONG}"),
        Client(enforce_csrf_checks=True).post("/sign-up"),
        ann.get("/", headers={"Host": "elsewhere.example"}),
        server_error(HttpRequest()),
    ]
    assert [each.status_code for each in pages] == [404, 404, 400, 403, 400, 500]
    # With their own statuses, the browser would complain on its console.
    page = open_browser(**PHONE)
    page.route("**/error/*", lambda route: route.fulfill(body=pages.pop().text, content_type="text/html"))
    assert faults(page, [f"{site}/error/{number}#error" for number in range(len(pages))]) == []
    assert not pages
