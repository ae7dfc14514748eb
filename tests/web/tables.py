"""A stored game, with a test client in each seat."""

import html
import uuid

from django.test import Client

from lawspeaker.service import founding, seating, tokens
from lawspeaker.web.visits import hall

MARKUP = "<script>alert(1)</script>"


def name():
    return uuid.uuid4().hex[:20]


class Table:
    def __init__(self, game="castle", people=("ann", "bob"), **options):
        self.game = founding.found(hall, name(), game, people, manual_clock=True, seed=1, **options)
        self.url = f"/g/{self.game.name}/"
        self.clients = {"anonymous": Client(), "stranger": Client()}
        self.clients["stranger"].post("/sign-up", {"username": name()})
        for seat in seating.open_seats(self.game):
            self.clients[seat.name] = Client()
            self.clients[seat.name].post(f"/join/{seat.invitation}", {"username": name()})

    def get(self, who, page="", **headers):
        return self.clients[who].get(self.url + page, headers=headers)

    def text(self, who, page=""):
        return html.unescape(self.get(who, page).text)

    def from_the_api(self, seat, route):
        token = tokens.make(self.game.seats.get(name=seat).account, "A test")
        return Client().get(f"/api/games/{self.game.name}/{route}", headers={"Authorization": f"Bearer {token}"})

    def post(self, who, page, **fields):
        return html.unescape(self.clients[who].post(self.url + page, fields, follow=True).text)

    def do(self, who, command):
        hall.submit(self.game, who, command)

    def history(self, viewer=None):
        return [line.text for line in hall.history(self.game, viewer)]

    def visit(self, open_browser, site, who, page="", **options):
        """A browser that is signed in as the holder of a seat."""
        browser = open_browser(**options)
        session = self.clients[who].cookies["lawspeaker"].value
        browser.context.add_cookies([{"name": "lawspeaker", "value": session, "url": site}])
        browser.goto(site + self.url + page)
        return browser
