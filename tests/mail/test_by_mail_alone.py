"""The installed program, with real mail servers."""

import re
import smtplib
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tests.mail.post import ADDRESS, message, words
from tests.mail.servers import Smtp, dovecot
from tests.programs import Lawspeaker
from tests.stored_games import eventually

pytestmark = pytest.mark.slow


class Player:
    """Visits the site once, to take a seat and give an address."""

    def __init__(self, name, site, invitation, smtp):
        self.address, self.smtp, self.read = f"{name}@players.example", smtp, []
        with httpx.Client(base_url=site, trust_env=False, timeout=60) as browser:

            def submit(page, **fields):
                browser.get(page)
                assert browser.post(
                    page, data=fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
                ).is_redirect

            submit(httpx.URL(invitation).path, username=name)
            submit("/mail", address=self.address)
            submit(re.search(r"/mail/verify/\S+", self.awaits("get their games' mail").get_content())[0])
        self.awaits("News of club")

    def awaits(self, text):
        def unread():
            mine = [letter for letter in self.smtp.received if letter["To"] == self.address]
            return [each for each in mine if each["Message-ID"] not in self.read and text in words(each)]

        self.latest = eventually(unread)[0]
        self.read.append(self.latest["Message-ID"])
        return self.latest

    def reply(self, text):
        quoted = "".join(f"> {line}\n" for line in self.latest.get_content().splitlines())
        return message(self.address, self.latest["Reply-To"], f"{text}\n\nOn Monday, Lawspeaker wrote:\n{quoted}")

    def sends(self, raw):
        with smtplib.SMTP("127.0.0.1", self.smtp.port, "players.example") as smtp:
            smtp.sendmail(self.address, [ADDRESS], raw)

    def says(self, text):
        self.sends(self.reply(text))


def test_a_proposal_a_vote_and_a_turn(tmp_path):
    lawspeaker = Lawspeaker(tmp_path)
    links = lawspeaker.json("new", "club", "--game", "castle", "--players", "ann,bob", "--seed", 1)["links"]
    with ExitStack() as stack:
        imap_port, append = stack.enter_context(dovecot())
        smtp = stack.enter_context(Smtp(append).running())
        lawspeaker.environment |= {
            "LAWSPEAKER_MAIL_ADDRESS": ADDRESS,
            "LAWSPEAKER_SMTP_URL": f"smtp://127.0.0.1:{smtp.port}",
            "LAWSPEAKER_IMAP_URL": f"imap://nomic:secret@127.0.0.1:{imap_port}",
            "LAWSPEAKER_IMAP_SECONDS": "1",
        }
        # Two servers share the database and the mailbox, and still everything happens once.
        site, _ = (stack.enter_context(lawspeaker.serving()) for _ in range(2))
        ann, bob = (Player(name, site, links[name], smtp) for name in ("ann", "bob"))
        ann.says("castle 4,2")
        bob.says("castle 8,8")
        for player in (ann, bob):
            player.awaits("Send your orders for turn 1")

        ann.says("Orders for turn 1\nbuy knight named Lancelot")
        ann.awaits("Your sealed orders: buy")
        assert lawspeaker("mail", "deliver", stdin=bob.reply("hold").decode()) == "Carried out.\n"
        assert "Lancelot" in words(ann.awaits("The results of turn 1"))

        ann.says('I submit the following proposal entitled "Hats":\n{\nEveryone wears a hat.\n}')
        bob.awaits("Vote on proposal 1")
        bob.sends(message(bob.address, "nomic+club@games.example", "I vote YES on proposal 1."))
        bob.awaits("no proof that it is yours")
        bob.says("confirm")
        ann.awaits('The players accept proposal 1 "Hats"')

    assert [(each["title"], each["status"]) for each in lawspeaker.json("show", "club")["proposals"]] == [
        ("Hats", "accepted")
    ]
    sent = [(letter["To"], letter.get_content()) for letter in smtp.received]
    assert len(set(sent)) == len(sent)


def test_a_saved_message(tmp_path):
    lawspeaker, sample = Lawspeaker(tmp_path), Path(__file__).with_name("proposal.txt")
    lawspeaker("new", "club", "--game", "unicycle", "--players", "ann,bob")
    lawspeaker("do", "club", "--as", "ann", "--mail", sample)
    shown = lawspeaker.json("show", "club")
    assert ([each["title"] for each in shown["proposals"]], len(shown["pieces"]["pledge"])) == (
        ["We Need Hats^WWheels"],
        1,
    )
    assert lawspeaker.run("do", "club", "--as", "ann", "--mail", sample, "resign").returncode == 2
