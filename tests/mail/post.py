"""A stored game whose players have verified addresses, and their mail."""

import uuid
from base64 import b64encode
from email.message import EmailMessage
from email.utils import formatdate

import dkim
from django.test import Client
from nacl.signing import SigningKey

from lawspeaker.mail import configuration, inbox, letters, mailboxes, notices, outbox
from lawspeaker.service import founding, seating, sign_in
from lawspeaker.storage.mail import Letter
from lawspeaker.web.visits import hall

ADDRESS = "nomic@games.example"
KEY = SigningKey(bytes(range(32)))


def dns(name, timeout=5):
    """Every domain has the same key, so only alignment tells them apart."""
    return b"v=DKIM1; k=ed25519; p=" + b64encode(bytes(KEY.verify_key))


def signed(raw, domain=b"players.example", key=KEY, **options):
    secret = b64encode(bytes(key))
    return dkim.sign(raw, b"s", domain, secret, signature_algorithm=b"ed25519-sha256", **options) + raw


def message(sender, to, text, subtype="plain", **headers):
    made = EmailMessage()
    usual = {"From": sender, "To": to, "Subject": "My move", "Date": formatdate(usegmt=True)}
    usual["Message-ID"] = f"<{uuid.uuid4().hex}@players.example>"
    for name, value in (usual | {name.replace("_", "-"): value for name, value in headers.items()}).items():
        if value:
            made[name] = value
    made.set_content(text, subtype=subtype)
    return made.as_bytes(policy=made.policy.clone(linesep="\r\n", max_line_length=998))


def deliver(raw, hall=hall):
    return inbox.deliver(hall, raw, look_up=dns)


class Club:
    def __init__(self, game, players=("ann", "bob", "cy"), accounts=None, **options):
        name = uuid.uuid4().hex[:12]
        self.game = founding.found(hall, name, game, players, **{"manual_clock": True, "seed": 1, **options})
        self.url, self.address = f"/g/{name}/", configuration.tagged(name)
        self.accounts = accounts or {}
        for seat in seating.open_seats(self.game):
            if seat.name not in self.accounts:
                account = self.accounts[seat.name] = sign_in.account_named(f"{seat.name}{name}")[0]
                mailboxes.set_address(account, f"{account.username}@players.example")
            seating.claim(hall, seat, self.accounts[seat.name])

    def do(self, who, command):
        hall.submit(self.game, who, command)

    def wait(self, hours):
        hall.change(self.game, lambda admin: admin.set_clock(step=hours * 3600))

    def history(self, viewer=None):
        return [line.text for line in hall.history(self.game, viewer)]

    def head(self):
        self.game.refresh_from_db()
        return self.game.head

    def email(self, who):
        return self.accounts[who].email

    def secret(self, who):
        return configuration.tagged(letters.reply_tag(mailboxes.subscription_of(self.accounts[who], self.game)))

    def reply(self, who, text, **headers):
        return deliver(message(self.email(who), self.secret(who), text, **headers))

    def write(self, who, text, **headers):
        """To the open address, with no proof."""
        return message(self.email(who), headers.pop("To", self.address), text, **headers)

    def letters(self, who):
        """Those in the outbox, which are then taken out."""
        waiting = Letter.objects.filter(account=self.accounts[who]).order_by("pk")
        found = [outbox.as_message(letter) for letter in waiting]
        waiting.delete()
        return found

    def notices(self, who):
        notices.write_due(hall)
        return self.letters(who)

    def subjects(self, who):
        return [letter["Subject"].partition("] ")[2] for letter in self.notices(who)]

    def browser(self, who):
        client = Client()
        client.force_login(self.accounts[who])
        return client


def words(letter):
    """Its text with no bars or line breaks."""
    return " ".join(letter.get_content().replace("\n|", " ").split())
