"""Whose a message is, and what comes of it."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from email.utils import formatdate

import pytest
from django.db import OperationalError
from django.test import Client
from nacl.signing import SigningKey

from lawspeaker.engine import Refusal
from lawspeaker.mail import inbox, letters, mailboxes
from lawspeaker.service.hall import Hall
from lawspeaker.storage.mail import HeldMessage, Letter
from lawspeaker.web.visits import hall
from tests.mail.post import ADDRESS, Club, deliver, message, signed, words

VOTED = 'bob votes yes on proposal 1 "Hats".'
HELD = "Held until the player confirms it."
LIST = {"To": "club@lists.example", "List_Id": "<club.lists.example>"}


def test_a_reply_is_carried_out_and_answered(club):
    assert club.reply("bob", "Fine hats.\nvote yes 1", Reply_To="elsewhere@lists.example") == "Carried out."
    [answer] = club.letters("bob")
    assert club.history()[-1] == VOTED
    assert (answer["To"], answer["Reply-To"]) == (club.email("bob"), club.secret("bob"))
    assert f"{VOTED} Passed over, as not being actions: Fine hats." in words(answer)


def test_the_answer_says_where_reading_stopped(club):
    club.reply("bob", "vote yes 1\n\nAs I said at 9:30:\nresign")
    assert "(All from line 3 on: As I said at 9:30:)" in words(club.letters("bob")[0])


def test_all_or_nothing(club):
    head = club.head()
    assert club.reply("bob", "vote yes 1\n\nwithdraw 1") == "Refused."
    assert "Line 3 (withdraw 1): Proposal 1 is not yours. [rule: proposals]" in words(club.letters("bob")[0])
    assert club.head() == head


@pytest.mark.parametrize("headers", [{}, {"Message_ID": None}])
def test_a_message_counts_once_even_when_two_processes_get_it(club, headers):
    raw = message(club.email("bob"), club.secret("bob"), "propose Mine: text Mine.", **headers)
    with ThreadPoolExecutor(3) as pool:
        outcomes = [*pool.map(deliver, [raw] * 3, [Hall(), Hall(), Hall()]), deliver(raw)]
    assert sorted(outcomes) == ["Carried out."] + ["Ignored: it is a duplicate."] * 3
    assert sum("Mine" in line for line in club.history()) == len(club.letters("bob")) == 1


def test_the_move_the_note_and_the_answer_are_stored_together(club, monkeypatch):
    def fail(*_, **__):
        raise OperationalError("disk full")

    raw = message(club.email("bob"), club.secret("bob"), "vote yes 1")
    with monkeypatch.context() as patch:
        patch.setattr(letters, "post", fail)
        with pytest.raises(Refusal):
            deliver(raw)
    assert VOTED not in club.history()
    assert deliver(raw) == "Carried out."


@pytest.mark.parametrize("domain", [b"players.example", b"PLAYERS.example"])
def test_an_aligned_signature_is_proof(club, domain):
    assert deliver(signed(club.write("bob", "vote yes 1"), domain)) == "Carried out."
    assert club.history()[-1] == VOTED


def forgeries(club):
    def write(**headers):
        return club.write("bob", "vote yes 1", **headers)

    def covering(*names):
        return signed(write(), include_headers=names)

    delivered = f"Delivered-To: {club.address}\r\n".encode()
    yield "a bare From line", write()
    yield "a guessed secret", write(To=f"nomic+{club.game.pk}.{'0' * 32}@games.example")
    yield "a claim of checks made", write(Authentication_Results="games.example; dkim=pass header.d=players.example")
    yield "another key", signed(write(), key=SigningKey(bytes(32)))
    for domain in (b"evil.example", b"layers.example", b"shared.players.example", b"example"):
        yield f"signed by {domain}", signed(write(), domain)
    yield "an altered body", signed(club.write("bob", "vote no 1")).replace(b"vote no", b"vote yes")
    yield "added to after l=", signed(club.write("bob", "Hello."), length=True) + b"vote yes 1\r\n"
    yield "To unsigned", covering(b"from", b"date", b"subject")
    yield "Date unsigned", covering(b"from", b"to", b"subject")
    yield "Subject unsigned", covering(b"from", b"to", b"date")
    yield "a second Subject", b"Subject: Other\r\n" + signed(write())
    yield "a second From", f"From: {club.email('bob')}\r\n".encode() + signed(club.write("cy", "vote yes 1"))
    yield "a second To", f"To: {club.address}\r\n".encode() + signed(write(To=club.email("bob")))
    yield "an unsigned Cc", f"Cc: {club.address}\r\n".encode() + signed(write(To="friend@players.example"))
    yield "a header behind a lone CR", f"X: x\rTo: {club.address}\r\n".encode() + signed(write(To=club.email("bob")))
    for trick in (b"X: x\r\rvote yes 1", b"From me. I vote YES on proposal 1."):
        yield trick, signed(club.write("bob", "\nHello.")).replace(b"\r\n\r\n", b"\r\n" + trick + b"\r\n\r\n", 1)
    yield "meant for another server", delivered + signed(write(To=club.address.replace("games.", "other.")))
    yield "meant for a list", delivered + signed(write(**LIST))
    yield "long ago", signed(write(Date=formatdate(time.time() - 4 * 24 * 3600)))
    yield "a broken signature", b"DKIM-Signature: v=1; d=\xff; a\r\n" + write()


def test_a_forged_message_changes_nothing(club, monkeypatch):
    monkeypatch.setattr(inbox, "DOUBTS", replace(inbox.DOUBTS, most=100))
    head = club.head()
    for name, raw in forgeries(club):
        assert (deliver(raw), club.head()) == (HELD, head), name
    assert set(Letter.objects.values_list("to", flat=True)) == {club.email("bob")}


def test_a_secret_address_is_one_players_and_needs_their_from_line(club):
    assert deliver(message(club.email("cy"), club.secret("bob"), "resign")) == HELD
    assert (len(club.letters("bob")), len(club.letters("cy"))) == (1, 0)


def test_a_signed_message_cannot_be_replayed(club):
    other = Club("nomic", accounts=club.accounts)
    other.do("ann", "propose Theirs: text Ann wins.")
    raw = signed(club.write("bob", "vote yes 1\n\n<Bob>"), include_headers=[b"from", b"to", b"date", b"subject"])
    head = other.head()
    assert inbox.deliver(hall, raw, other.address, look_up=None) == "Refused."
    assert deliver(raw) == "Carried out."
    again = raw.replace(b"Message-ID: <", b"Message-ID: <2").replace(b"text/plain", b"text/html")
    assert deliver(again) == "Ignored: it is a duplicate."
    assert other.head() == head


def test_a_signature_survives_the_pipe_from_a_mail_server(club):
    piped = b"From bob@players.example  Mon Jan  4 09:00:00 2027\n" + signed(club.write("bob", "vote yes 1"))
    assert deliver(piped.replace(b"\r\n", b"\n")) == "Carried out."


def test_a_forger_cannot_use_up_a_message_id(club):
    assert deliver(club.write("bob", "resign", Message_ID="<1@players.example>")) == HELD
    assert club.reply("bob", "vote yes 1", Message_ID="<1@players.example>") == "Carried out."


def test_confirming_by_reply(club):
    raw = club.write("bob", "vote yes 1")
    assert [deliver(raw), deliver(raw)] == [HELD, "Ignored: it is a duplicate."]
    [asked] = club.letters("bob")

    def answer(text):
        return deliver(message(club.email("bob"), asked["Reply-To"], text + "\n\n" + asked.get_content()))

    for text in ("I am away.", "I do not confirm", "> confirm", "confirm?"):
        assert answer(text).startswith("Ignored")
    assert answer("Confirm.") == "Carried out."
    assert answer("Confirm.").startswith("Ignored")
    assert club.history().count(VOTED) == 1


def test_confirming_by_link_takes_a_click_in_time(club):
    deliver(club.write("bob", "vote yes 1"))
    link = re.search(r"/mail/confirm/\w+", club.letters("bob")[0].get_content())[0]
    assert "vote yes 1" in Client().get(link).text
    HeldMessage.objects.update(expires=time.time() - 1)
    assert Client().post(link).status_code == 404
    assert VOTED not in club.history()
    HeldMessage.objects.update(expires=time.time() + 60)
    assert "It is carried out" in Client().post(link).text
    assert club.history()[-1] == VOTED


def test_a_list_that_the_player_has_named(club):
    def post(text):
        return deliver(f"Delivered-To: {club.address}\r\n".encode() + signed(club.write("bob", text, **LIST)))

    club.browser("bob").post(club.url + "mail", {"mailing_list": "Club@lists.example"})
    assert post("I vote YES on proposal 1.") == "Carried out."
    post("What fine hats.")
    assert [letter["To"] for letter in club.letters("bob")] == [club.email("bob")]


def test_a_list_that_rewrites_from(club):
    raw = message("Bob via Club <club@lists.example>", LIST["To"], "vote yes 1", Cc=club.email("bob"), List_Id="<c>")
    assert inbox.deliver(hall, raw, club.address) == HELD


@pytest.mark.parametrize("headers", [{"List_Id": "<club.lists.example>"}, {"Cc": "club@lists.example"}])
def test_secret_orders_are_not_taken_from_a_list(castle, headers):
    head, secret = castle.head(), castle.secret("bob")
    assert deliver(signed(castle.write("bob", "buy knight", **headers))) == "Refused."
    assert castle.reply("bob", "buy knight", **headers) == "Refused."
    assert castle.head() == head
    assert all(
        "secret order" in words(letter) and letter["To"] == castle.email("bob") for letter in castle.letters("bob")
    )
    assert deliver(message(castle.email("bob"), secret, "buy knight")) == HELD  # others have seen that address
    assert castle.reply("bob", "buy knight") == "Carried out."


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied; owner-email=x"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"Return_Path": "<>"},
        {"From": "MAILER-DAEMON@players.example"},
    ],
)
def test_auto_replies_and_bounces_get_nothing(club, headers):
    assert club.reply("bob", "resign", **headers).startswith("Ignored")
    assert not Letter.objects.exists()


def test_strangers_and_rubbish_get_nothing(club):
    mailboxes.set_address(club.accounts["cy"], "")
    rubbish = [
        b"",
        b"\xff\x00",
        b"From: " + b"(" * 5000,
        b"From: \xff\x00@x\nTo: nomic+confirm.\xff@games.example\n\nx",
    ]
    for raw in (*rubbish, message("who@else.example", club.address, "resign"), message("", club.address, "resign")):
        assert deliver(raw).startswith("Ignored")
    assert not Letter.objects.exists()


def test_loops_and_floods_end(club):
    for number in range(25):
        club.reply("bob", "I am on holiday.")
        deliver(club.write("cy", f"propose P{number}: text Spam."))
    assert (len(club.letters("bob")), len(club.letters("cy"))) == (3, 20)
    assert club.reply("cy", "vote no 1") == "Carried out."


def test_the_plain_address_serves_a_player_of_one_game(club):
    assert deliver(club.write("bob", "vote yes 1", To=ADDRESS)) == HELD
    other = Club("nomic", accounts=club.accounts)
    assert deliver(club.write("bob", "vote yes 1", To=ADDRESS)) == "Refused."
    assert other.address in words(club.letters("bob")[-1])


def test_each_role_may_do_by_mail_only_what_it_may_do_otherwise(club):
    secret = club.secret("cy")
    club.do("host", "reopen cy")
    head = club.head()
    assert deliver(message(club.email("cy"), secret, "vote yes 1")).startswith("Ignored")
    assert [club.reply("bob", 'decree "Mine": repeal voting'), club.reply("host", "vote yes 1")] == ["Refused."] * 2
    assert club.head() == head
    assert club.reply("host", 'decree "Mine": add 1 to points of ann') == "Carried out."


def test_a_new_address_ends_what_the_old_one_was_sent(club):
    deliver(club.write("bob", "resign"))
    secret = club.secret("bob")
    mailboxes.set_address(club.accounts["bob"], "new@players.example")
    assert not HeldMessage.objects.exists()
    assert not Letter.objects.exists()
    assert deliver(message(club.email("bob"), secret, "resign")) == HELD


def test_signing_out_everywhere_ends_the_reply_address(club):
    secret = club.secret("bob")
    club.browser("bob").post("/sign-out-elsewhere")
    assert deliver(message(club.email("bob"), secret, "resign")) == HELD
    assert deliver(signed(message(club.email("bob"), secret, "vote yes 1"))) == "Carried out."


def test_the_operator_vouches_once(club):
    raw = club.write("bob", "vote yes 1")
    assert [line.text for line in inbox.vouched_for(hall, club.game, "bob", raw)] == [VOTED]
    with pytest.raises(Refusal, match="already"):
        inbox.vouched_for(hall, club.game, "bob", raw)


def test_a_message_may_vote_on_the_proposals_that_it_makes(club):
    made = 'I submit the following proposal entitled "Socks": {Wear socks.}\n\npropose Ties: text Wear ties.\n\n'
    assert club.reply("bob", made + "I vote NO on proposal 4.") != "Carried out."
    assert club.reply("bob", made + "I vote NO on proposal 3.") == "Carried out."
    assert club.history()[-1] == 'bob votes no on proposal 3 "Ties".'
