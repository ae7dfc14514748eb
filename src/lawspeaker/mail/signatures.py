"""Whether a DKIM signature shows that a message's sender wrote all of it, lately, and to this game."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Collection
from email.utils import mktime_tz, parsedate_tz

import dkim

from lawspeaker.mail.message import Mail

LookUp = Callable[..., bytes | None]  # the TXT record of a name

MOST_SIGNATURES = 5
OLDEST = 3 * 24 * 3600  # seconds
# A reader takes the first of two such headers, and a signature covers the last.
SINGLE = (b"from", b"to", b"cc", b"subject", b"date", b"message-id", b"content-type", b"content-transfer-encoding")

_quiet = logging.Logger("dkim", logging.CRITICAL)


def in_dns(name: bytes, timeout: int = 5) -> bytes | None:
    record: bytes | None = dkim.dnsplug.get_txt(name, timeout)
    return record


def proof(mail: Mail, sender: str, meant_for: Collection[str], look_up: LookUp) -> str | None:
    """If it does, a name for the message that no change to its unsigned headers can alter."""
    try:
        date = parsedate_tz(mail.header("Date"))
        if not date or abs(time.time() - mktime_tz(date)) > OLDEST or mail.addresses("From") != [sender]:
            return None
        headers = Counter(name.lower() for name, _ in dkim.rfc822_parse(mail.raw)[0])
    except (dkim.DKIMException, ValueError, OverflowError, IndexError):
        return None
    if any(headers[name] > 1 for name in SINGLE):
        return None
    needed = {name for name in (b"from", b"date", b"subject") if headers[name]}
    naming = {name.encode() for name in ("to", "cc") if set(mail.addresses(name)) & set(meant_for)}
    message = dkim.DKIM(mail.raw, logger=_quiet)
    for index in range(min(headers[b"dkim-signature"], MOST_SIGNATURES)):
        try:
            tags, signed, _ = message.verify_headerprep(index)
            is_fit = needed <= set(signed) and naming & set(signed) and _is_whole_and_aligned(tags, sender)
            if is_fit and message.verify(index, look_up):
                return f"{mktime_tz(date)} {mail.text.split()}"
        except Exception:  # on a malformed signature or key the library raises much besides its own errors
            continue
    return None


def _is_whole_and_aligned(tags: dict[bytes, bytes], sender: str) -> bool:
    """With l= anyone may add to the body. A parent domain controls its children anyway, but not the reverse."""
    signer, domain = tags[b"d"].decode().lower(), sender.rpartition("@")[2]
    is_aligned = domain == signer or ("." in signer and domain.endswith(f".{signer}"))
    return is_aligned and b"l" not in tags and tags[b"a"] != b"rsa-sha1"
