"""An account's verified address, and how often it hears from its games."""

from django.core import signing
from django.db import IntegrityError, transaction

from lawspeaker.engine import HOST, Refusal
from lawspeaker.mail import configuration, letters
from lawspeaker.service import uptime
from lawspeaker.service.rates import Rate
from lawspeaker.storage.mail import Frequency, HeldMessage, Mailbox, Subscription, new_secret
from lawspeaker.storage.models import Account, StoredGame

LINK_LASTS = 24 * 3600  # seconds

# Anyone may make an account and name any address, so a stranger's inbox and the server's good name need guarding.
ASKED_BY_AN_ACCOUNT = Rate("addresses to verify", 5, minutes=60)
ASKED_OF_AN_ADDRESS = Rate("messages to that address", 3, minutes=24 * 60)
ASKED_IN_ALL = Rate("addresses to verify on this server", 200, minutes=60)


@transaction.atomic
def ask_to_verify(account: Account, address: str) -> None:
    address = address.lower()
    if not configuration.is_set_up():
        raise Refusal("No mail is set up on this server.")
    if not address.isascii():
        raise Refusal("Give the address in ASCII, with its domain in the xn-- form.")
    if untagged(address) == configuration.own_address():
        raise Refusal("That is this server's own address.")
    ASKED_BY_AN_ACCOUNT.spend(account.pk)
    ASKED_OF_AN_ADDRESS.spend(untagged(address))
    ASKED_IN_ALL.spend(None)
    link = f"{uptime.public_url()}/mail/verify/{signing.dumps(address, salt=_salt(account))}"
    opening = (
        "Someone asked to get their games' mail at this address. If it was you, open this link within a day, "
        "in a browser where you are signed in. If not, do nothing."
    )
    letters.post(account, "Confirm your address for Lawspeaker", letters.body(opening, link=link), to=address)


def address_in(account: Account, token: str) -> str | None:
    """A link works only for the account that asked, so a mistyped address gives a stranger no way in."""
    try:
        return str(signing.loads(token, salt=_salt(account), max_age=LINK_LASTS))
    except signing.BadSignature:
        return None


def set_address(account: Account, address: str) -> None:
    """Or remove it, if it is empty. Nothing that was sent to the old one works afterwards."""
    try:
        with transaction.atomic():
            Account.objects.filter(pk=account.pk).update(email=address)
            account.letters.all().delete()
            mailbox, _ = Mailbox.objects.update_or_create(account=account, defaults={"unsubscribe_token": new_secret()})
            for subscription in mailbox.subscriptions.all():
                renew_secret(subscription)
            HeldMessage.objects.filter(subscription__mailbox=mailbox).delete()
            mailbox.subscriptions.update(told="", head=0, not_before=0)
    except IntegrityError:
        raise Refusal("Another account has that address. Remove it there first.") from None
    account.email = address


@transaction.atomic
def set_frequency(mailbox: Mailbox, frequency: str) -> None:
    """For every game but those that have been silenced one by one."""
    Mailbox.objects.filter(pk=mailbox.pk).update(frequency=frequency)
    mailbox.subscriptions.exclude(frequency=Frequency.OFF).update(frequency="", not_before=0)
    if frequency == Frequency.OFF:
        mailbox.account.letters.exclude(unsubscribe_link="").delete()


def subscription_of(account: Account, game: StoredGame) -> Subscription:
    return Subscription.objects.get_or_create(mailbox=Mailbox.objects.get(account=account), game=game)[0]


def renew_secret(subscription: Subscription) -> None:
    subscription.secret = new_secret()
    subscription.save(update_fields=("secret",))


def seats_of(subscription: Subscription) -> list[str]:
    """Those that its account holds now. Mail speaks for the first: the player's, if the host also plays."""
    seats = subscription.game.seats.filter(account_id=subscription.mailbox.account_id)
    return sorted(seats.values_list("name", flat=True), key=lambda name: name == HOST)


def untagged(address: str) -> str:
    name, _, domain = address.rpartition("@")
    return f"{name.partition('+')[0]}@{domain}"


def _salt(account: Account) -> str:
    return f"verify {account.pk} {account.email} {account.sign_outs}"
