"""Posting a game's public history to a chat room, through Apprise.

What a host types never reaches Apprise, whose addresses can name any server, fetch a template from one, or read a
file. Its tokens are picked out and set in an address of our own making, unless the operator wrote all of it.
"""

import re
import time
from urllib.parse import quote, unquote

from django.db.models import F, Max

from lawspeaker.engine import Malformed, Refusal
from lawspeaker.mail import configuration
from lawspeaker.mail.outbox import TAKEN_FOR, pause_after
from lawspeaker.service.hall import Hall, log, stored_history
from lawspeaker.storage.mail import Channel
from lawspeaker.storage.models import StoredGame

LONGEST_POST = 1_900  # characters; Discord takes 2,000
LONGEST_LINE = 500
MOST_BEHIND = 300  # lines; a channel that is further behind skips the oldest
BETWEEN_POSTS = 2  # seconds

_DISCORD = r"(?:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/|discord://)(\d+)/([\w-]+)/?"
_SLACK = r"(?:https://hooks\.slack\.com/services/|slack://)(T[A-Z0-9]+)/([A-Z0-9]+)/([A-Za-z0-9]+)/?"
_MATRIX = r"(matrixs?://)([\w.~-]+)@([a-z0-9.-]+(?::\d+)?)/((?:[!#]|%2[13])[\w.=+-]+(?:(?::|%3A)[a-z0-9.-]+)?)/?"
_MATRIX_ORG = "matrixs://matrix-client.matrix.org"
# Discovery would let a homeserver send us on to any other.
_MATRIX_OPTIONS = "mode=off&discovery=no&e2ee=no&hsreq=no&msgtype=notice&format=text"


def destination(typed: str) -> tuple[str, str]:
    """The name of the service, and the address to give Apprise."""
    allowed = configuration.allowed_channels()
    if found := re.fullmatch(_DISCORD, typed, re.ASCII):
        return "Discord", f"discord://{found[1]}/{found[2]}/?format=text&avatar=no&parse=no"
    if found := re.fullmatch(_SLACK, typed, re.ASCII):
        return "Slack", f"slack://{found[1]}/{found[2]}/{found[3]}/?format=text&image=no&footer=no"
    if found := re.fullmatch(_MATRIX, typed, re.ASCII):
        server = found[1] + found[3]
        server = _MATRIX_ORG if server == "matrixs://matrix.org" else server
        if server != _MATRIX_ORG and server not in (entry.rstrip("/") for entry in allowed):
            raise Malformed(f"The operator has not allowed the homeserver {server}. Any room works with matrix.org.")
        return "Matrix", f"{server}/{quote(unquote(found[4]), safe='')}?token={found[2]}&{_MATRIX_OPTIONS}"
    if typed in allowed and not typed.startswith("matrix"):
        return "a channel that the operator allows", typed
    raise Malformed(
        "Give the address of a Discord or Slack webhook, or matrixs://TOKEN@matrix.org/!ROOM:SERVER, with nothing "
        "after it. Any other needs the operator's leave."
    )


def connect(hall: Hall, game: StoredGame, typed: str) -> None:
    """From the latest line on, so that the host sees at once whether it works."""
    destination(typed[:1000])
    with hall.reading(game) as admin:
        posted = admin.public_lines - 1
    details = {"address": typed[:1000], "posted": posted, "due": 0, "failures": 0, "head": 0}
    Channel.objects.update_or_create(game=game, defaults=details)


def post_due() -> None:
    due = Channel.objects.filter(head__lt=F("game__head"), due__lte=time.time()).select_related("game")
    for channel in due.order_by("due"):
        taken_until = time.time() + TAKEN_FOR
        if Channel.objects.filter(pk=channel.pk, due=channel.due).update(due=taken_until):
            outcome = _post_next(channel)
            Channel.objects.filter(pk=channel.pk, due=taken_until).update(**outcome)


def _post_next(channel: Channel) -> dict[str, float]:
    game, posted = channel.game, channel.posted
    skipped = max(0, game.lines.aggregate(latest=Max("number"))["latest"] - posted - MOST_BEHIND)
    lines = stored_history(game, None, posted + skipped + 1)
    if not lines:
        return {"head": game.head, "due": time.time()}
    text = f"[{game.name}]" + (f" ({skipped} earlier lines are on the site.)" if skipped else "")
    for line in lines:
        if len(longer := f"{text}\n{_inert(line.text)}") > LONGEST_POST:
            break
        text, posted = longer, line.number
    if _send(channel.address, text):
        return {"posted": posted, "failures": 0, "due": time.time() + BETWEEN_POSTS}
    log.warning("The channel of the game %s did not take a post", game.name)
    return {"failures": channel.failures + 1, "due": time.time() + pause_after(channel.failures + 1)}


def _inert(text: str) -> str:
    """On one line, with no mention, masked link or other markup of a chat's left working."""
    words = " ".join(text.split())
    words = words if len(words) <= LONGEST_LINE else words[: LONGEST_LINE - 3] + "..."
    return words.replace("@", "@\u200b").replace("](", "]\u200b(").replace("<", "\u2039").replace(">", "\u203a")


def _send(typed: str, text: str) -> bool:
    from apprise import Apprise, AppriseAsset

    try:
        _, address = destination(typed)  # again, as the operator may have withdrawn their leave
    except Refusal:
        return False
    asset = AppriseAsset(app_id="Lawspeaker", http_redirects=False, async_mode=False)
    service = Apprise.instantiate(address, asset=asset)
    return service is not None and bool(Apprise(service, asset=asset).notify(text))
