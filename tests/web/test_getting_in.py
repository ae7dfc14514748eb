"""Sign-in limits, revoked sessions, the settings behind a TLS proxy, health and the log."""

import logging
import os
import subprocess
import sys
import time

import pytest
from django.db import OperationalError
from django.test import Client, RequestFactory, override_settings

from lawspeaker.service import sign_in, uptime
from lawspeaker.service.rates import Rate, TooOften
from lawspeaker.storage.models import Account, Heartbeat
from lawspeaker.web.allowances import network_of
from lawspeaker.web.logs import Discreet
from lawspeaker.web.views import reading
from lawspeaker.web.visits import hall
from tests.web.tables import Table, name

PASSWORD = "correct horse"


@pytest.fixture
def username():
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):  # for speed
        yield Account.objects.create_user(f"x{name()}", password=PASSWORD).username


def attempt(username, password, address="192.0.2.1", client=None):
    return (client or Client()).post("/sign-in", {"username": username, "password": password}, REMOTE_ADDR=address)


def test_ten_wrong_passwords_shut_that_address_out_of_that_account_for_a_while(username, monkeypatch):
    spellings = [username, username.upper(), f" {username} "]
    assert [attempt(spellings[n % 3], "guess").status_code for n in range(10)] == [200] * 10
    refused = attempt(username, PASSWORD)
    assert refused.status_code == 429
    assert "too many wrong passwords (at most 10 in 15 minutes). Try again in 15 minutes" in refused.text
    assert attempt(username, PASSWORD, address="192.0.2.2").status_code == 302
    later = time.time() + 15 * 60 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert attempt(username, PASSWORD).status_code == 302


def test_right_passwords_use_up_nothing(username):
    assert {attempt(username, PASSWORD).status_code for _ in range(12)} == {302}


def test_a_rate_counts_each_person_apart():
    rate = Rate("knocks", 2, minutes=1)
    for who in ("ann", "bob", "ann"):
        rate.spend(who)
    with pytest.raises(TooOften, match=r"too many knocks \(at most 2 a minute\)\. Try again in a minute"):
        rate.spend("ann")
    rate.spend("bob")


@pytest.mark.parametrize(
    ("address", "network"),
    [("192.0.2.7", "192.0.2.7"), ("::ffff:192.0.2.7", "192.0.2.7"), ("2001:db8:1:2:3::4", "2001:db8:1:2::/64")],
)
def test_one_subscriber_counts_once(address, network):
    assert network_of(RequestFactory().get("/", REMOTE_ADDR=address)) == network


def test_signing_out_elsewhere_ends_other_sessions_and_unused_links(username):
    here, there = Client(), Client()
    for client in (here, there):
        attempt(username, PASSWORD, client=client)
    link = sign_in.link_for(hall, Account.objects.get(username=username))
    here.post("/sign-out-elsewhere")
    assert [client.get("/account").status_code for client in (here, there)] == [200, 302]
    assert there.post("/sign-in/" + link.rpartition("/")[2]).status_code == 404


def test_a_server_by_invitation_makes_accounts_only_for_the_invited():
    with override_settings(BY_INVITATION=True):
        table = Table("nomic")
        assert "by invitation" in Client().post("/play", {"username": name()}).text
    assert [table.clients[who].get("/account").status_code for who in ("ann", "stranger")] == [200, 302]


def test_behind_a_tls_proxy_the_deployment_check_is_clean_and_plain_http_is_sent_on(tmp_path):
    program = """
from lawspeaker import storage
storage.open_database("lawspeaker.web.settings")
from django.core.management import call_command
from django.test import Client
call_command("check", deploy=True, fail_level="DEBUG")
for said in ({}, {"X-Forwarded-Proto": "https"}, {"X-Forwarded-Proto": "http"}):
    reply = Client().get("/sign-in", headers={"Host": "nomic.example.org", **said})
    print(reply.status_code, reply.get("Location"), "Strict-Transport-Security" in reply)
"""
    environment = os.environ | {"LAWSPEAKER_HOME": str(tmp_path), "LAWSPEAKER_PUBLIC_URL": "https://nomic.example.org"}
    printed = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert printed.stdout.splitlines() == [
        "System check identified no issues (0 silenced).",
        "200 None True",
        "200 None True",
        "301 https://nomic.example.org/sign-in False",
    ], printed.stderr
    assert (tmp_path / "secret-key").stat().st_mode & 0o777 == 0o600


def test_health_fails_when_the_clocks_stop_or_the_database_is_lost(monkeypatch):
    def asked():
        reply = Client().get("/health")
        return reply.status_code, reply.json()

    def lost():
        raise OperationalError

    Heartbeat.objects.all().delete()
    assert asked() == (503, {"database": True, "clocks": False})
    uptime.beat("http://testserver")
    assert asked() == (200, {"database": True, "clocks": True})
    Heartbeat.objects.all().delete()
    monkeypatch.setattr(uptime, "is_beating", lost)
    assert asked() == (503, {"database": False, "clocks": False})


def test_the_log_says_where_a_page_failed_and_quotes_neither_its_address_nor_its_values(monkeypatch, caplog):
    table, lair = Table("nomic"), "the lair is at 4,2"

    def fails(*_):
        raise ValueError(lair) from OSError("No space left on device")

    monkeypatch.setattr(reading, "Paginator", fails)
    table.clients["ann"].raise_request_exception = False
    with caplog.at_level(logging.ERROR):
        assert table.get("ann", "proposals").status_code == 500
    caplog.records[-1].exc_text = None
    logged = Discreet().format(caplog.records[-1])
    assert logged.startswith("500 for GET /g/<slug:name>/proposals")
    assert all(words in logged for words in ("in fails", "ValueError", "OSError: No space left on device"))
    assert not any(secret in logged for secret in (lair, table.game.name))
