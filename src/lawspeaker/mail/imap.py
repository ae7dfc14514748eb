"""Taking unread mail from a mailbox. A message is marked read only once it has been dealt with."""

import imaplib
import ssl
from email.utils import quote
from typing import Any

from django.db import Error as DatabaseError

from lawspeaker.mail import inbox
from lawspeaker.mail.configuration import PATIENCE, Server
from lawspeaker.mail.message import LARGEST
from lawspeaker.service.hall import Hall, Unavailable, log

AT_A_TIME = 500


def collect(hall: Hall, server: Server) -> None:
    try:
        with _connect(server) as imap:
            if server.needs_starttls:
                imap.starttls(ssl.create_default_context())
            imap.login(_quoted(server.user), server.password)
            _checked(imap.select(_quoted(server.folder)))
            for uid in (_checked(imap.uid("SEARCH", "UNSEEN"))[0] or b"").decode().split()[:AT_A_TIME]:
                parts = _checked(imap.uid("FETCH", uid, f"(BODY.PEEK[]<0.{LARGEST + 1}>)"))
                raw = next((part[1] for part in parts if isinstance(part, tuple)), b"")
                _checked(imap.uid("STORE", uid, "+FLAGS.SILENT", _deliver(hall, raw)))
    except imaplib.IMAP4.error as error:
        raise ConnectionError(f"The IMAP server said: {error}") from None


def _deliver(hall: Hall, raw: bytes) -> str:
    """The flags that the message has earned."""
    try:
        inbox.deliver(hall, raw)
    except (DatabaseError, Unavailable):  # it stays unread, for the next round
        raise
    except Exception:
        log.exception("A message could not be dealt with, and is flagged in the mailbox")
        return r"(\Seen \Flagged)"
    return r"(\Seen)"


def _connect(server: Server) -> imaplib.IMAP4:
    if server.starts_encrypted:
        return imaplib.IMAP4_SSL(server.host, server.port, ssl_context=ssl.create_default_context(), timeout=PATIENCE)
    return imaplib.IMAP4(server.host, server.port, timeout=PATIENCE)


def _quoted(name: str) -> str:
    """imaplib quotes only the password, and a bare name may hold no space or backslash (RFC 3501, section 9)."""
    return f'"{quote(name)}"'


def _checked(answer: tuple[str, list[Any]]) -> list[Any]:
    status, data = answer
    if status != "OK":
        raise imaplib.IMAP4.error(data[0])
    return data
