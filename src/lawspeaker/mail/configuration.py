"""What the operator has set up, from the environment."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from lawspeaker.engine import Malformed

PATIENCE = 30  # seconds, for each answer of a mail server
_PORTS = {"smtp": 587, "smtps": 465, "imap": 143, "imaps": 993}


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    starts_encrypted: bool
    user: str
    password: str = field(repr=False)
    folder: str

    @property
    def needs_starttls(self) -> bool:
        """Mail holds secret orders and reply addresses, so it is in the clear only within this machine."""
        return not self.starts_encrypted and self.host not in ("127.0.0.1", "::1", "localhost")


def own_address() -> str | None:
    address = os.environ.get("LAWSPEAKER_MAIL_ADDRESS", "").strip().lower()
    if address and not re.fullmatch(r"[a-z0-9._-]+@[a-z0-9.-]+", address):
        raise Malformed("LAWSPEAKER_MAIL_ADDRESS should be a bare address with no + in it, like nomic@example.org.")
    return address or None


def tagged(tag: str) -> str:
    """One of the addresses that lead to the same mailbox, such as nomic+club@example.org."""
    address = own_address() or ""
    return address.replace("@", f"+{tag}@") if tag else address


def smtp() -> Server | None:
    return _server("smtp")


def imap() -> Server | None:
    return _server("imap")


def imap_seconds() -> int:
    typed = os.environ.get("LAWSPEAKER_IMAP_SECONDS", "").strip() or "20"
    if not re.fullmatch(r"[1-9]\d{0,4}", typed):
        raise Malformed("LAWSPEAKER_IMAP_SECONDS should be a whole number of seconds, like 20.")
    return int(typed)


def is_set_up() -> bool:
    return smtp() is not None


def allowed_channels() -> list[str]:
    return os.environ.get("LAWSPEAKER_CHANNELS", "").split()


def _server(protocol: str) -> Server | None:
    variable = f"LAWSPEAKER_{protocol.upper()}_URL"
    if not (typed := os.environ.get(variable, "").strip()):
        return None
    mistake = Malformed(
        f"{variable} should look like {protocol}s://user:password@mail.example.org, "
        "with any / ? or # in the password written as %2F, %3F or %23."
    )
    try:
        url = urlsplit(typed)
        port = url.port
    except ValueError:
        raise mistake from None
    if url.scheme not in (protocol, f"{protocol}s") or not url.hostname or url.query or url.fragment:
        raise mistake
    if not own_address():
        raise Malformed(f"{variable} needs LAWSPEAKER_MAIL_ADDRESS too: the address to which players write.")
    user, password, folder = (unquote(part or "") for part in (url.username, url.password, url.path.strip("/")))
    return Server(url.hostname, port or _PORTS[url.scheme], url.scheme != protocol, user, password, folder or "INBOX")
