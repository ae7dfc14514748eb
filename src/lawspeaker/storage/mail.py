"""The tables for mail and chat channels. An account's `email` is set only once it is verified."""

import secrets

from django.db import models


def new_secret() -> str:
    """In one letter case, which is all that survives in an address."""
    return secrets.token_hex(16)


class Frequency(models.TextChoices):
    AT_ONCE = "at once", "At once"
    DAILY = "daily", "In a daily digest"
    OFF = "off", "Never"


class Mailbox(models.Model):
    """An account that has, or has had, a verified address."""

    account = models.OneToOneField("storage.Account", models.CASCADE, related_name="mailbox")
    frequency = models.CharField(max_length=10, choices=Frequency, default=Frequency.AT_ONCE)
    unsubscribe_token = models.CharField(max_length=32, unique=True, default=new_secret)

    def __str__(self) -> str:
        return f"The mailbox of {self.account}"


class Subscription(models.Model):
    """One account's mail for one game, and how much of that game it has been told."""

    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="subscriptions")
    game = models.ForeignKey("storage.StoredGame", models.CASCADE, related_name="subscriptions")
    secret = models.CharField(max_length=32, default=new_secret, help_text="Part of its reply address.")
    frequency = models.CharField(max_length=10, choices=Frequency, blank=True, help_text="Empty for the mailbox's.")
    mailing_list = models.EmailField(blank=True, help_text="Signed mail to this address is meant for the game too.")
    head = models.PositiveBigIntegerField(default=0, help_text="The game's, when it was last looked at.")
    look_at = models.FloatField(null=True, help_text="When to look again, even if the game has not moved.")
    not_before = models.FloatField(default=0)
    looks = models.PositiveBigIntegerField(default=0, help_text="Of two servers that look at once, one raises this.")
    told = models.TextField(default="")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("mailbox", "game"), name="one_subscription_to_a_game"),)

    def __str__(self) -> str:
        return f"{self.mailbox}, for {self.game}"


class Letter(models.Model):
    """A message in the outbox."""

    account = models.ForeignKey("storage.Account", models.CASCADE, related_name="letters")
    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    game = models.ForeignKey("storage.StoredGame", models.CASCADE, null=True, related_name="letters")
    reply_tag = models.CharField(max_length=100, blank=True)
    in_reply_to = models.CharField(max_length=250, blank=True)
    unsubscribe_link = models.CharField(max_length=600, blank=True, help_text="Only a notice has one.")
    name = models.CharField(max_length=32, default=new_secret, help_text="Its Message-ID, the same at every try.")
    written = models.FloatField()
    due = models.FloatField(db_index=True)
    tries = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.subject


class SeenMessage(models.Model):
    """A message that has been dealt with."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest


class HeldMessage(models.Model):
    """A message that may be forged, kept until the player whom it names confirms it."""

    token = models.CharField(max_length=32, primary_key=True, default=new_secret)
    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="held")
    message_id = models.TextField()
    subject = models.TextField()
    text = models.TextField()
    is_public = models.BooleanField()
    expires = models.FloatField(db_index=True)

    def __str__(self) -> str:
        return self.subject


class Channel(models.Model):
    """The chat room to which a game's public history goes."""

    game = models.OneToOneField("storage.StoredGame", models.CASCADE, related_name="channel")
    address = models.CharField(max_length=1000)
    posted = models.PositiveBigIntegerField(help_text="The number of the last public line that it was sent.")
    due = models.FloatField(default=0)
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    head = models.PositiveBigIntegerField(default=0, help_text="The game's, when nothing was left to post.")

    def __str__(self) -> str:
        return f"The channel of {self.game}"
