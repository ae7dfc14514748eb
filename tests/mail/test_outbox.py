"""Sending, to a real SMTP server that is sometimes down."""

import smtplib
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lawspeaker.mail import configuration, letters, outbox
from lawspeaker.storage.mail import Letter
from tests.mail.servers import Smtp


@pytest.fixture
def smtp(monkeypatch):
    smtp = Smtp()
    monkeypatch.setenv("LAWSPEAKER_SMTP_URL", f"smtp://127.0.0.1:{smtp.port}")
    return smtp


def send(_=None):
    outbox.send_due(configuration.smtp())


def test_a_dead_server_delays_no_move_and_loses_no_letter(club, smtp):
    assert club.reply("bob", "propose Café: text Déjà vu.") == "Carried out."
    with pytest.raises(ConnectionRefusedError):
        send()
    with smtp.running():
        send()
    assert "Déjà vu." in smtp.received[0].get_content()
    assert not Letter.objects.exists()


def test_a_server_is_given_ten_minutes_to_take_a_letter_lest_it_get_it_twice(club, smtp, monkeypatch):
    waits = []

    def data(connection, letter, give=smtplib.SMTP.data):
        waits.append(connection.sock.gettimeout())
        return give(connection, letter)

    monkeypatch.setattr(smtplib.SMTP, "data", data)
    club.reply("bob", "vote yes 1")
    with smtp.running():
        send()
    assert (waits, len(smtp.received), Letter.objects.exists()) == ([600], 1, False)  # RFC 5321, 4.5.3.2.6


def test_one_recipients_trouble_is_theirs_alone(club, smtp):
    refusals = {"ann": "450 4.2.0 Greylisted", "bob": "550 5.1.1 No such user", "host": "550 5.7.1 Relaying denied"}
    smtp.refusals = {club.email(who): answer for who, answer in refusals.items()}
    for who in ("ann", "bob", "host", "cy"):
        letters.post(club.accounts[who], who, "Text.")
    with smtp.running():
        send()
        smtp.refusals = {}
        send()
        assert [letter["Subject"] for letter in smtp.received] == ["cy"]
        Letter.objects.update(due=0)
        Letter.objects.filter(subject="host").update(written=time.time() - 5 * 24 * 3600)
        send()
    assert [letter["Subject"] for letter in smtp.received] == ["cy", "ann"]
    assert not Letter.objects.exists()


def test_of_several_servers_one_sends_each_letter(club, smtp):
    for number in range(20):
        letters.post(club.accounts["bob"], f"{number:02}", "Text.")
    with smtp.running(), ThreadPoolExecutor(3) as pool:
        list(pool.map(send, range(3)))
    assert sorted(letter["Subject"] for letter in smtp.received) == [f"{number:02}" for number in range(20)]
