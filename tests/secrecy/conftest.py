"""This file is read before Django has started, so its fixture imports what it needs."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import pytest


@pytest.fixture
def still_site(monkeypatch):
    """A site on which no time passes, no bot moves, nothing is rationed, and a preview is waited for."""
    from lawspeaker.service import previews, rates
    from lawspeaker.web import allowances, visits

    now, load = time.time(), visits.hall.load_catalogue
    monkeypatch.setattr(time, "time", lambda: now)
    monkeypatch.setattr(visits.Admin.__init__, "__defaults__", (lambda: now, *visits.Admin.__init__.__defaults__[1:]))
    monkeypatch.setattr(visits.hall, "load_catalogue", cache(lambda name: replace(load(name), bot=None)))
    monkeypatch.setattr(rates.Rate, "spend", lambda *_: None)
    monkeypatch.setattr(allowances, "spend", lambda *_: None)
    monkeypatch.setenv("LAWSPEAKER_MAIL_ADDRESS", "nomic@games.example")
    monkeypatch.setenv("LAWSPEAKER_SMTP_URL", "smtp://127.0.0.1:1")  # nothing here empties the outbox
    monkeypatch.setattr(previews, "PATIENCE", 100)
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(previews.workshop, "_pools", (pool, pool))
        yield
