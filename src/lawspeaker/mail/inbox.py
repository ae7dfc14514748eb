"""A message arrives: whose it is, whether that is proven, and the answer.

Every answer goes to a player's verified address, never to one that the message names, and only so often. So there is
no backscatter, nothing reaches a list, and a loop with an unmarked auto-reply soon ends.
"""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from secrets import compare_digest

from django.db import IntegrityError, transaction
from django.db.models.functions import Lower

from lawspeaker.engine import Admin, Refusal
from lawspeaker.engine.codec import digest
from lawspeaker.engine.journal import Line
from lawspeaker.mail import acting, configuration, letters, mailboxes, reading, signatures
from lawspeaker.mail.acting import NoAction, Outcome
from lawspeaker.mail.message import Mail
from lawspeaker.service import uptime
from lawspeaker.service.hall import Hall, Unavailable
from lawspeaker.service.rates import Rate
from lawspeaker.storage.mail import HeldMessage, SeenMessage, Subscription
from lawspeaker.storage.models import Account, StoredGame

HELD_FOR = 3 * 24 * 3600  # seconds
CONFIRMING = "confirm."  # begins the tag of an address

ANSWERS = Rate("answers", 120, minutes=60)
REFUSALS = Rate("refusals", 30, minutes=60)
HINTS = Rate("hints", 3, minutes=60)
DOUBTS = Rate("answers to mail that may be forged", 20, minutes=24 * 60)

_ENVELOPE = ("X-Original-To", "Delivered-To", "Envelope-To")


class Ignored(Refusal):
    """Nothing is done, and nobody is written to."""


@dataclass(frozen=True)
class _Request:
    subscription: Subscription
    message_id: str
    subject: str
    text: str
    is_public: bool


def deliver(hall: Hall, raw: bytes, recipient: str = "", look_up: signatures.LookUp = signatures.in_dns) -> str:
    """Deal with a message, and say how in words that are fit for a log. `recipient` is the envelope's."""
    try:
        return _deliver(hall, Mail(raw), recipient.lower(), look_up)
    except Ignored as ignored:
        return f"Ignored: {ignored}"


def vouched_for(hall: Hall, game: StoredGame, seat: str, raw: bytes) -> list[Line]:
    """Carry out a message that the operator says is this seat's. Nobody is written to."""
    mail = Mail(raw)
    outcomes: list[Outcome] = []
    account = Account.objects.filter(seats__game=game, seats__name=seat).first()
    if mail.is_automatic:
        raise Refusal("That is an auto-reply or a bounce, so nothing is taken from it.")

    def note() -> None:
        if mail.message_id and outcomes[-1].lines:
            SeenMessage.objects.create(digest=digest(repr((game.pk, seat, mail.message_id))))
            if account:  # in case it is delivered as well
                SeenMessage.objects.get_or_create(digest=_receipt(account, mail.message_id))

    def work(admin: Admin) -> None:
        outcomes.append(acting.carry_out(admin, seat, mail.text, is_public=mail.is_from_a_list))

    try:
        hall.change(game, work, note)
    except IntegrityError:
        raise Refusal("A message with that Message-ID has been carried out already.") from None
    if refusal := outcomes[-1].refusal:
        raise refusal
    return outcomes[-1].lines


def held(token: str) -> HeldMessage | None:
    return HeldMessage.objects.filter(token=token, expires__gt=time.time()).first()


def would_do(hall: Hall, message: _Request | HeldMessage) -> list[str]:
    """Its actions alone, so that none can hide among its prose."""
    with hall.reading(message.subscription.game) as admin:
        view = admin.view(_seat(message.subscription))
        return [typed.words for typed in acting.actions_in(view, message.text, is_public=message.is_public).typed]


def confirm(hall: Hall, message: HeldMessage) -> Outcome:
    request = _Request(message.subscription, message.message_id, message.subject, message.text, message.is_public)
    try:
        outcome = _act(hall, request, message.message_id)
    except Ignored as ignored:
        outcome = Outcome(refusal=Refusal(f"Nothing more was done: {ignored}"))
    message.delete()
    return outcome


def _deliver(hall: Hall, mail: Mail, recipient: str, look_up: signatures.LookUp) -> str:
    if mail.is_automatic:
        raise Ignored("it is an auto-reply or a bounce.")
    named = mail.addresses("To", "Cc")
    ours = [address for address in (recipient, *named, *mail.addresses(*_ENVELOPE)) if _is_ours(address)]
    tags = list(dict.fromkeys(tag for address in ours if (tag := address.rpartition("@")[0].partition("+")[2])))[:10]
    if token := next((tag.removeprefix(CONFIRMING) for tag in tags if tag.startswith(CONFIRMING)), None):
        return _confirm_by_reply(hall, mail, token)
    keyed = _by_secret(tags)
    account = keyed.mailbox.account if keyed else _claimed_sender(mail)
    message_id = mail.message_id or digest(
        repr((mail.header("Date"), re.split(rb"\r?\n\r?\n", mail.raw, maxsplit=1)[-1]))
    )
    if SeenMessage.objects.filter(pk=_receipt(account, message_id)).exists():
        raise Ignored("it is a duplicate.")
    try:
        subscription = keyed or mailboxes.subscription_of(account, _game_meant(account, tags))
    except Refusal as refusal:
        return _doubt(account, mail, message_id, refusal)
    is_public = mail.is_from_a_list or any(address not in (*ours, account.email) for address in named)
    if keyed and is_public:
        mailboxes.renew_secret(keyed)  # whoever else got this message has seen it
    has_the_secret = keyed and not is_public and mail.addresses("From") == [account.email]
    try:
        request = _Request(subscription, message_id, mail.subject, mail.text, is_public)
    except Refusal as refusal:
        return _doubt(account, mail, message_id, refusal)
    if has_the_secret:
        return _said(_act(hall, request, message_id))
    if signed := signatures.proof(mail, account.email, _addresses_of(subscription, named), look_up):
        return _said(_act(hall, request, message_id, signed))
    return _hold(hall, request, mail)


def _is_ours(address: str) -> bool:
    own = configuration.own_address()
    return mailboxes.untagged(address) == own if own else "+" in address


def _by_secret(tags: list[str]) -> Subscription | None:
    for found in filter(None, (re.fullmatch(r"(\d{1,15})\.[0-9a-f]{32}", tag, re.ASCII) for tag in tags)):
        subscriptions = Subscription.objects.filter(game_id=int(found[1])).exclude(mailbox__account__email="")
        for subscription in subscriptions.select_related("game", "mailbox__account"):
            if compare_digest(letters.reply_tag(subscription), found[0]):
                return subscription
    return None


def _claimed_sender(mail: Mail) -> Account:
    """A list may put its own address in From, and the author's elsewhere."""
    headers = ("From", "X-Original-From", "Reply-To", "Cc") if mail.is_from_a_list else ("From",)
    verified = Account.objects.exclude(email="").filter(mailbox__isnull=False).alias(address=Lower("email"))
    for header in headers:
        addresses = [address for address in mail.addresses(header)[:1] if address.isprintable()]
        if account := verified.filter(address__in=addresses).first():
            return account
        if not set(mail.addresses("From")) <= set(mail.addresses("List-Post", "To")):
            break
    raise Ignored("its sender is no player's verified address.")


def _game_meant(account: Account, tags: list[str]) -> StoredGame:
    """A reply address that has been replaced still names its game."""
    games = list(StoredGame.objects.filter(seats__account=account).distinct().order_by("-pk"))
    meant = [g for g in games if not tags or any(tag == g.name or tag.startswith(f"{g.pk}.") for tag in tags)]
    if len(meant) != 1:
        addresses = ", ".join(configuration.tagged(game.name) for game in games[:10])
        raise Refusal(f"Write to just one of your games: {addresses}." if games else "You have no seat in any game.")
    return meant[0]


def _addresses_of(subscription: Subscription, named: list[str]) -> list[str]:
    """A signature must cover one of these, or a message meant for another game or server could be replayed here."""
    if not configuration.own_address():
        return []
    replies = [address for address in named if _is_ours(address) and f"+{subscription.game_id}." in address]
    return [configuration.tagged(subscription.game.name), subscription.mailing_list.lower(), *replies]


def _act(hall: Hall, request: _Request, *names: str) -> Outcome:
    subscription, outcomes = request.subscription, []

    def work(admin: Admin) -> None:
        outcomes.append(acting.carry_out(admin, _seat(subscription), request.text, is_public=request.is_public))

    def note_and_answer() -> None:
        _note(subscription.mailbox.account, *names)
        _answer(request, outcomes[-1])

    with _once():
        hall.change(subscription.game, work, note_and_answer)
    return outcomes[-1]


def _seat(subscription: Subscription) -> str:
    if not (seats := mailboxes.seats_of(subscription)):
        raise Ignored("its sender no longer has a seat in the game.")
    return seats[0]


def _answer(request: _Request, outcome: Outcome) -> None:
    refusal, game = outcome.refusal, request.subscription.game
    if isinstance(refusal, NoAction) and request.is_public:
        return  # it is the players' own talk
    rate = HINTS if isinstance(refusal, NoAction) else REFUSALS if refusal else ANSWERS
    if not rate.allows(request.subscription.pk):
        return
    opening = f"Your message to {game.name} was {'refused' if refusal else 'carried out'}."
    sections = {
        "Why": [str(refusal)] if refusal else [],
        "What happened": [line.text for line in outcome.lines],
        "Passed over, as not being actions": [line[:200] for line in outcome.passed_over[-20:]],
    }
    subject = f"[{game.name}] {'Refused' if refusal else 'Done'}: {_bare(request.subject)}"
    letters.post_about(request.subscription, subject, opening, sections, in_reply_to=_thread(request.message_id))


def _hold(hall: Hall, request: _Request, mail: Mail) -> str:
    subscription = request.subscription
    account, game = subscription.mailbox.account, subscription.game
    try:
        actions = would_do(hall, request)
    except (Ignored, Unavailable):
        raise
    except Refusal as refusal:
        if isinstance(refusal, NoAction) and request.is_public:
            raise Ignored("it holds no action.") from None
        return _doubt(account, mail, request.message_id, refusal, subscription)
    with _once(), transaction.atomic():
        _note_doubt(account, request.message_id, request.text)
        HeldMessage.objects.filter(expires__lt=time.time()).delete()
        message = HeldMessage.objects.create(**vars(request), expires=time.time() + HELD_FOR)
        opening = (
            f"A message to {game.name} bears your name, but no proof that it is yours, so nothing has been done. "
            'If you sent it, reply with the one word "confirm", or use this link, within three days.'
        )
        link = f"{uptime.public_url()}/mail/confirm/{message.token}"
        text = letters.body(opening, {"It would do this": actions}, link)
        subject = f"[{game.name}] Did you send this? {_bare(request.subject)}"
        letters.post(account, subject, text, game=game, reply_tag=CONFIRMING + message.token)
    return "Held until the player confirms it."


def _doubt(account: Account, mail: Mail, message_id: str, why: Refusal, about: Subscription | None = None) -> str:
    """Refuse a message that is not proven to be the player's."""
    if mail.is_from_a_list and about is None:
        raise Ignored("it is from a list, and cannot be read or names none of its sender's games.")
    with _once(), transaction.atomic():
        _note_doubt(account, message_id, str(why))
        subject, opening = f"Refused: {_bare(mail.subject)}", "A message that bears your name was refused."
        if about:
            letters.post_about(about, f"[{about.game.name}] {subject}", opening, {"Why": [str(why)]})
        else:
            letters.post(account, subject, letters.body(opening, {"Why": [str(why)]}))
    return "Refused."


def _confirm_by_reply(hall: Hall, mail: Mail, token: str) -> str:
    message = held(token) if token.isalnum() else None
    if message is None or mail.is_from_a_list:
        raise Ignored("it confirms no message that is held.")
    try:
        words = reading.own_lines(mail.text)
    except Refusal:
        words = []
    if not any(re.fullmatch(r"(?i)\W*(?:I )?confirm(?:ed)?[^\w?]*", line[:40]) for line in words):
        raise Ignored('it does not say "confirm".')
    return _said(confirm(hall, message))


def _note_doubt(account: Account, message_id: str, words: str) -> None:
    """Under a name of its own, or a forger could use up the Message-ID of a real message."""
    _note(account, repr(("unproven", message_id, words)))
    if not DOUBTS.allows(account.pk):
        raise Ignored("too much unproven mail has borne this player's name today.")


def _note(account: Account, *names: str) -> None:
    SeenMessage.objects.bulk_create(SeenMessage(_receipt(account, name)) for name in names)


def _receipt(account: Account, name: str) -> str:
    return digest(repr((account.pk, name)))


@contextmanager
def _once() -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise Ignored("it is a duplicate.") from None


def _said(outcome: Outcome) -> str:
    return "Refused." if outcome.refusal else "Carried out."


def _bare(subject: str) -> str:
    return re.sub(r"(?i)^(?:(?:re|aw|done|refused): ?|\[[\w-]+\] ?)+", "", subject) or "your message"


def _thread(message_id: str) -> str:
    return message_id if message_id.startswith("<") else ""
