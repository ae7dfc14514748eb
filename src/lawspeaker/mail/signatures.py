"""Whether a DKIM signature shows that a message's sender wrote all of it, lately, and to this game."""

import logging
import re
import time
from collections import Counter
from collections.abc import Callable, Collection
from email.utils import mktime_tz, parsedate_tz
from hashlib import sha256

import dkim

from lawspeaker.mail.message import LONGEST_HEAD, Mail

LookUp = Callable[..., bytes | None]  # the TXT record of a name

MOST_SIGNATURES = 5
OLDEST = 3 * 24 * 3600  # seconds
# A reader takes the first of two such headers, and a signature covers the last.
SINGLE = (b"from", b"to", b"cc", b"subject", b"date", b"message-id", b"content-type", b"content-transfer-encoding")
# On a lone CR or a stray "From " line the two parsers differ, and one would read what the other had not checked.
_PLAIN_HEAD = re.compile(rb"(?:From [^\r\n]*\r?\n)?(?:[!-9;-~]+:(?:[^\r\n]*\r?\n)(?:[ \t][^\r\n]*\r?\n)*+)++\r?\n")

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
    except (ValueError, OverflowError):
        return None
    if not _PLAIN_HEAD.match(mail.raw, 0, LONGEST_HEAD):
        return None
    message = dkim.DKIM(mail.raw, logger=_quiet)
    headers = Counter(name.lower() for name, _ in message.headers)
    if any(headers[name] > 1 for name in SINGLE):
        return None
    needed = {name for name in (b"from", b"date", b"subject") if headers[name]}
    naming = {name.encode() for name in ("to", "cc") if set(mail.addresses(name)) & set(meant_for)}
    for index in range(min(headers[b"dkim-signature"], MOST_SIGNATURES)):
        try:
            tags, signed, _ = message.verify_headerprep(index)
            is_fit = needed <= set(signed) and naming & set(signed) and _is_whole_and_aligned(tags, sender)
            if is_fit and message.verify(index, look_up):
                return f"{mktime_tz(date)} {sha256(b''.join(message.body.split())).hexdigest()}"
        except Exception:  # on a malformed signature or key the library raises much besides its own errors
            continue
    return None


def _is_whole_and_aligned(tags: dict[bytes, bytes], sender: str) -> bool:
    """With l= anyone may add to the body. A parent domain controls its children anyway, but not the reverse."""
    signer, domain = tags[b"d"].decode().lower(), sender.rpartition("@")[2]
    is_aligned = domain == signer or ("." in signer and domain.endswith(f".{signer}"))
    return is_aligned and b"l" not in tags and tags[b"a"] != b"rsa-sha1"
