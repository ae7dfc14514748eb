"""The database's tables. Times are seconds since 1970, in UTC, as the engine has them."""

import secrets
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower

from lawspeaker.storage import mail as mail  # Django finds models through this module
from lawspeaker.storage import talk as talk

UNFINISHED = "_importing-"  # begins the name of a game until all of it is stored. No player can give such a name.


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Accounts(UserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        return self.get(username__iexact=username)


class Account(AbstractUser):
    sign_outs = models.PositiveIntegerField(default=0, help_text="Raising it ends every session.")

    objects: ClassVar[Accounts] = Accounts()

    class Meta:
        constraints = (
            models.UniqueConstraint(Lower("username"), name="one_account_to_a_name"),
            models.UniqueConstraint(Lower("email"), condition=~models.Q(email=""), name="one_account_to_an_address"),
        )

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}.{self.sign_outs}"


class LoginLink(models.Model):
    digest = models.CharField(max_length=64, primary_key=True)
    account = models.ForeignKey(Account, models.CASCADE)
    expires = models.FloatField()

    def __str__(self) -> str:
        return f"A sign-in link for {self.account}"


class RateCount(models.Model):
    key = models.CharField(max_length=64, primary_key=True, help_text="A digest of what is counted, and for whom.")
    used = models.PositiveIntegerField(default=0)
    until = models.FloatField(db_index=True)

    def __str__(self) -> str:
        return f"{self.used} so far"


class StoredGame(models.Model):
    name = models.SlugField(max_length=60, unique=True)
    catalogue = models.CharField(max_length=60)
    preset = models.CharField(max_length=60)
    format = models.PositiveSmallIntegerField()
    is_public = models.BooleanField(default=False)
    awaits_players = models.BooleanField(default=False, help_text="Its clock starts once every seat is taken.")
    head = models.PositiveBigIntegerField(default=0, help_text="The sequence number of its latest entry.")
    size = models.PositiveBigIntegerField(default=0, help_text="The characters of entries and snapshots counted.")
    next_due = models.FloatField(null=True, db_index=True, help_text="When a server should next wake it.")
    excused_until = models.FloatField(help_text="Outages before this have been accounted for.")

    def __str__(self) -> str:
        return self.name


class Seat(models.Model):
    """A player's place in a game or, under the name "host", a host's."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=60)
    account = models.ForeignKey(Account, models.PROTECT, null=True, related_name="seats")
    invitation = models.CharField(max_length=40, db_index=True, default=new_token, help_text="Empty once it is used.")
    draft = models.TextField(default="", help_text="Orders that are not yet sent, as they would be typed.")
    proposal_draft = models.JSONField(default=list, help_text="Changes that are not yet proposed, packed.")
    seen = models.CharField(max_length=30, default="0.0", help_text="The cursor at its holder's last visit.")
    glance = models.JSONField(default=dict, help_text="What the front page last said of the game.")
    talk_read = models.JSONField(default=dict, help_text="How many messages of each thread have been read.")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("game", "name"), condition=~models.Q(name="host"), name="one_seat_to_a_name"
            ),
        )

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    """Lets a program play as an account. Only its digest is kept."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="tokens")
    game = models.ForeignKey(StoredGame, models.CASCADE, null=True, help_text="The one game that it is good for.")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    made = models.FloatField()

    def __str__(self) -> str:
        return self.label


class JournalEntry(models.Model):
    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="entries", db_index=False)
    sequence = models.PositiveBigIntegerField()
    body = models.TextField()
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "sequence"), name="one_entry_to_a_number"),)

    def __str__(self) -> str:
        return f"Entry {self.sequence}"


class Receipt(models.Model):
    """The answer to a command that came with a key, written with its entries, so that a retry applies nothing."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="receipts", db_index=False)
    seat = models.CharField(max_length=60)
    key = models.CharField(max_length=100)
    request = models.CharField(max_length=64, help_text="Its digest.")
    answer = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "seat", "key"), name="one_answer_to_a_key"),)

    def __str__(self) -> str:
        return self.key


class StoredSnapshot(models.Model):
    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="snapshots", db_index=False)
    sequence = models.PositiveBigIntegerField()
    body = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "sequence"), name="one_snapshot_to_a_number"),)

    def __str__(self) -> str:
        return f"The state after entry {self.sequence}"


class HistoryLine(models.Model):
    """An index of the journal for reading: a row for each public line, and for each reader of a private one."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="lines", db_index=False)
    reader = models.CharField(max_length=60, help_text="Empty for everyone.")
    number = models.PositiveBigIntegerField()
    time = models.FloatField()
    text = models.TextField()
    rule = models.CharField(max_length=200)
    clause = models.CharField(max_length=200)
    cited_to = models.JSONField(null=True, help_text="The only readers who may know the rule, if it is secret.")

    class Meta:
        indexes = (models.Index(fields=("game", "number")),)

    def __str__(self) -> str:
        return self.text


class LawWrite(models.Model):
    """An index of the journal for the rulebook: a row for each write to the tables that hold the rules."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="law_writes")
    sequence = models.PositiveBigIntegerField()
    time = models.FloatField()
    line = models.PositiveBigIntegerField(help_text="The number of the latest public line, after its entry.")
    attribute = models.CharField(max_length=60)
    key = models.TextField(help_text="The id of a rule or a parameter.")
    value = models.TextField(help_text="In JSON, or empty where the cell went back to its default.")

    def __str__(self) -> str:
        return f"The {self.attribute} of {self.key}"


class StoredSample(models.Model):
    """An index of the journal for the standings: the numbers that a spectator could see after one public line."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="samples", db_index=False)
    line = models.PositiveBigIntegerField()
    body = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "line"), name="one_sample_to_a_line"),)

    def __str__(self) -> str:
        return f"The numbers after line {self.line}"


class Heartbeat(models.Model):
    """The one row that servers keep fresh, so that a gap shows an outage."""

    time = models.FloatField()
    public_url = models.CharField(max_length=500)

    def __str__(self) -> str:
        return self.public_url


class Outage(models.Model):
    start = models.FloatField()
    end = models.FloatField(db_index=True)

    def __str__(self) -> str:
        return f"From {self.start} to {self.end}"


class StoredPreview(models.Model):
    """One viewer's latest preview of one proposal. Sharing it would show that two viewers know the same."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="previews", db_index=False)
    viewer = models.CharField(max_length=60, help_text="Empty for spectators.")
    subject = models.CharField(max_length=20, help_text='A number, or "draft".')
    key = models.CharField(max_length=64, help_text="A digest of what the viewer knew.")
    pairs = models.PositiveIntegerField()
    findings = models.JSONField(null=True)
    pairs_played = models.PositiveIntegerField(default=0)
    failure = models.TextField(default="")
    heard_from = models.FloatField(db_index=True, help_text="When the server that runs it last reported.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "viewer", "subject"), name="one_preview_to_a_viewer"),)

    def __str__(self) -> str:
        return f"A preview of {self.subject}"
