"""Addresses, passwords and feeds."""

import html
import re
from xml.etree.ElementTree import fromstring

import pytest
from django.test import Client

from lawspeaker.engine import Malformed
from lawspeaker.mail import configuration
from lawspeaker.storage.mail import Letter
from lawspeaker.storage.models import Account
from tests.mail.post import Club

ATOM = "{http://www.w3.org/2005/Atom}"


def link_in(letter):
    return re.search(r"https?://\S+", letter.get_content())[0]


def email(club, who):
    return Account.objects.get(pk=club.accounts[who].pk).email


def test_an_address_counts_once_its_own_account_has_used_the_link(club):
    bob = club.browser("bob")
    bob.post("/mail", {"address": "New@Players.example"})
    [letter] = club.letters("bob")
    assert letter["To"] == "new@players.example"
    link = link_in(letter)
    assert [who.status_code for who in (Client().post(link), club.browser("cy").post(link))] == [302, 404]
    bob.get(link)
    assert email(club, "bob") == club.email("bob")
    bob.post(link)
    assert email(club, "bob") == "new@players.example"
    assert bob.post(link).status_code == 404


def test_an_address_is_one_accounts(club):
    bob = club.browser("bob")
    bob.post("/mail", {"address": club.email("cy")})
    assert "Another account has that address" in bob.post(link_in(club.letters("bob")[0]), follow=True).text


def test_a_stranger_cannot_be_flooded(club):
    for number, who in enumerate(["ann", "bob", "cy", "host"]):
        page = club.browser(who).post("/mail", {"address": f"victim+{number}@players.example"})
    assert "too many messages to that address" in page.text
    assert "own address" in club.browser("ann").post("/mail", {"address": club.address}).text
    assert Letter.objects.count() == 3


def test_a_password_is_reset_by_mail(club):
    visitor, elsewhere = Client(), club.browser("bob")
    addresses = [club.email("bob").upper(), "nobody@players.example"]
    pages = [visitor.post("/forgot", {"email": address}, follow=True) for address in addresses]
    assert all("If an account has that address" in page.text for page in pages)
    [letter] = club.letters("bob")
    form = visitor.get(link_in(letter)).url
    visitor.post(form, {"new_password1": "a wheel and a hat", "new_password2": "a wheel and a hat"})
    assert [browser.get(club.url).status_code for browser in (visitor, elsewhere)] == [200, 302]
    assert "no longer works" in Client().get(link_in(letter), follow=True).text


def test_nobody_sees_anothers_address(club):
    secret = club.secret("bob")
    assert secret in club.browser("bob").get(club.url + "mail").text
    for who in ("ann", "host"):
        page = club.browser(who).get(club.url + "mail").text
        assert secret not in page
        assert club.email("bob") not in page


def test_the_site_says_when_no_mail_is_set_up(club, monkeypatch):
    monkeypatch.delenv("LAWSPEAKER_SMTP_URL")
    bob = club.browser("bob")
    for page in ("/mail", "/forgot", club.url + "mail"):
        assert "No mail is set up" in bob.get(page).text
    bob.post("/mail", {"address": "new@players.example"})
    bob.post("/forgot", {"email": club.email("bob")})
    assert not Letter.objects.exists()


@pytest.mark.parametrize("url", ["mail.example", "imap://mail.example", "smtp://a:b/c@mail.example", "smtp://a:b#c@x"])
def test_a_mistaken_setting_is_named_without_its_password(monkeypatch, url):
    monkeypatch.setenv("LAWSPEAKER_SMTP_URL", url)
    with pytest.raises(Malformed, match="LAWSPEAKER_SMTP_URL should look like") as refusal:
        configuration.smtp()
    assert "a:b" not in str(refusal.value)


def test_only_this_machine_is_spoken_to_in_the_clear(monkeypatch):
    assert not configuration.smtp().needs_starttls
    monkeypatch.setenv("LAWSPEAKER_SMTP_URL", "smtp://me%40x:p%2Fw@mail.example")
    server = configuration.smtp()
    assert (server.needs_starttls, server.port, server.user, server.password) == (True, 587, "me@x", "p/w")


def test_a_private_games_feed_has_a_key_and_only_public_lines(club):
    club.do("bob", "seal Bid: Twelve crowns.")
    club.do("ann", "propose Markup: text <script>x</script> \uffff")
    link = html.unescape(re.search(r'value="(http\S+/feed\S*)"', club.browser("bob").get(club.url + "mail").text)[1])
    response = Client().get(link)
    entries = fromstring(response.content).findall(f"{ATOM}entry")
    assert len({entry.findtext(f"{ATOM}id") for entry in entries}) == len(club.history())
    assert "&lt;script&gt;" in entries[0].findtext(f"{ATOM}summary")
    assert "Twelve" not in response.text
    assert Client().get(club.url + "feed").status_code == Client().get(link + "é").status_code == 404
    club.do("host", "reopen bob")
    assert Client().get(link).status_code == 404


def test_a_public_games_feed_is_open():
    response = Client().get(Club("nomic", is_public=True).url + "feed")
    assert response["Content-Type"].startswith("application/atom+xml")
