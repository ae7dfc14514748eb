"""Stored games with no accounts, in a `Hall` of the test's choosing."""

import uuid

from lawspeaker.service import founding


def new(hall, game="nomic", people=("ann", "bob"), **options):
    return founding.found(hall, uuid.uuid4().hex, game, people, **{"seed": 1, "manual_clock": True, **options})


def read(hall, game, what):
    with hall.reading(game) as admin:
        return what(admin)


def texts(hall, game, viewer=None):
    return [line.text for line in hall.history(game, viewer)]
