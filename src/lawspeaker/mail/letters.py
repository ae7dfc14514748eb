"""Writing a letter, and putting it in the outbox."""

import textwrap
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lawspeaker.engine.codec import digest
from lawspeaker.engine.commands import UNPRINTABLE
from lawspeaker.mail import quoting
from lawspeaker.service import uptime
from lawspeaker.storage.mail import Letter, Subscription
from lawspeaker.storage.models import Account

WIDTH = 64  # so that a client which quotes a line has no need to wrap it
LONGEST_SECTION = 100_000  # characters

Sections = Mapping[str, Sequence[str]]  # each heading, with the game's or a player's words


def body(opening: str, sections: Sections | None = None, link: str = "", footer: Sequence[str] = ()) -> str:
    paragraphs = [textwrap.fill(f"{quoting.MARK} {opening}", WIDTH), link]
    paragraphs += ["\n".join([f"{heading}:", *_barred(items)]) for heading, items in (sections or {}).items() if items]
    paragraphs.append("\n".join(["-- ", *footer]) if footer else "")
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _barred(items: Iterable[str]) -> Iterable[str]:
    length = 0
    for item in items:
        if (length := length + len(item)) > LONGEST_SECTION:
            yield f"{quoting.BAR} (There is more on the site.)"
            return
        # An item's later lines are indented, so that a player's words cannot pass for a line of history.
        for at, line in enumerate(item.splitlines()):
            first, later = f"{quoting.BAR} {'  ' if at else ''}", f"{quoting.BAR}   "
            words = UNPRINTABLE.sub(" ", line)
            yield textwrap.fill(words, WIDTH, initial_indent=first, subsequent_indent=later) or quoting.BAR


def post(account: Account, subject: str, text: str, **details: Any) -> None:
    now, subject = time.time(), " ".join(UNPRINTABLE.sub(" ", subject).split())[:200]
    details.setdefault("to", account.email)
    Letter.objects.create(account=account, subject=subject, body=text, written=now, due=now, **details)


def post_about(
    subscription: Subscription, subject: str, opening: str, sections: Sections, *, is_notice: bool = False, **more: str
) -> None:
    """A letter to which the player can reply with commands."""
    site, game, mailbox = uptime.public_url(), subscription.game, subscription.mailbox
    footer = ["Reply with commands to play. Keep the reply address to yourself.", f"{site}/g/{game.name}/"]
    if is_notice:
        more["unsubscribe_link"] = f"{site}/mail/unsubscribe/{mailbox.unsubscribe_token}"
        footer += ["To stop these notices:", more["unsubscribe_link"]]
    text = body(opening, sections, footer=footer)
    post(mailbox.account, subject, text, game=game, reply_tag=reply_tag(subscription), **more)


def reply_tag(subscription: Subscription) -> str:
    """It ends with the sessions that could have read it. No game's name has a dot in it."""
    account = subscription.mailbox.account
    return f"{subscription.game_id}.{digest(f'{subscription.secret} {account.password} {account.sign_outs}')[:32]}"
