"""This file is read before Django has started, so its fixtures import what they need."""

import pytest


@pytest.fixture(autouse=True)
def mail_is_set_up(monkeypatch):
    """Letters stay in the outbox. A test that sends any names a server of its own instead."""
    from lawspeaker.storage.mail import Channel, Letter, Mailbox
    from lawspeaker.storage.models import Account

    monkeypatch.setenv("LAWSPEAKER_MAIL_ADDRESS", "nomic@games.example")
    monkeypatch.setenv("LAWSPEAKER_SMTP_URL", "smtp://127.0.0.1:1")
    yield
    for model in (Letter, Mailbox, Channel):
        model.objects.all().delete()
    Account.objects.exclude(email="").update(email="")


@pytest.fixture
def club():
    """Ann's proposal 1 is open, and Bob and Cy have yet to vote."""
    from tests.mail.post import Club

    club = Club("nomic")
    club.do("ann", 'propose "Hats": text Everyone wears a hat.')
    return club


@pytest.fixture
def castle():
    """At the start of turn 1."""
    from tests.mail.post import Club

    club = Club("castle", players=("ann", "bob"))
    club.do("ann", "castle 4,2")
    club.do("bob", "castle 8,8")
    return club
