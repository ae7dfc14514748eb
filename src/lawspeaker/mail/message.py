"""A raw message: what its headers claim, and its text."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.header import Header, decode_header, make_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from functools import cached_property

import webencodings

from lawspeaker.engine import Malformed

LARGEST = 2_000_000  # bytes
LONGEST_HEAD = 100_000  # bytes of headers
MOST_LINES = 50_000  # quoted ones too
MOST_TAGS = 40_000

# Past these, the standard library's parser is slow or overflows its stack.
_LIMITS = (
    (rb"(?im)^content-type:\s*(?:multipart|message)/", 50, "more than 50 nested parts"),
    (rb"\n--", 2_000, "more than 2,000 parts"),
    (rb"(?im)^content-[\w-]+:(?:.|\n[ \t]){2000}", 0, "a Content header of more than 2,000 characters"),
)
_LIST_HEADERS = ("List-Id", "List-Post", "Mailing-List", "X-Mailing-List")
_SIGNATURES = '//*[contains(@class, "gmail_signature") or contains(@class, "moz-signature") or @id="Signature"]'


class Mail:
    """Nothing here is proof of anything. Read no more than `LARGEST + 1` bytes to make one."""

    def __init__(self, raw: bytes) -> None:
        self.raw = raw.removeprefix(BOM_UTF8).lstrip(b"\r\n")
        self._head = BytesHeaderParser(policy=policy.compat32).parsebytes(self.raw[:LONGEST_HEAD])

    def header(self, name: str) -> str:
        return " ".join(str(self._head.get(name, "")).split())

    def addresses(self, *names: str) -> list[str]:
        values = [" ".join(str(value).split()) for name in names for value in self._head.get_all(name, ())]
        try:
            return list(dict.fromkeys(address.lower() for _, address in getaddresses(values) if "@" in address))
        except RecursionError:  # comments within comments
            return []

    @property
    def message_id(self) -> str:
        found = re.search(r"<[!-;=?-~]{1,240}>", self.header("Message-ID"))
        return found[0] if found else ""

    @property
    def subject(self) -> str:
        subject: str | Header = self.header("Subject")[:1000]
        try:
            return " ".join(str(make_header(decode_header(subject))).split())[:150]
        except Exception:  # the library raises several kinds, and a subject is only an ornament
            return ""

    @property
    def is_from_a_list(self) -> bool:
        return any(name in self._head for name in _LIST_HEADERS) or self.header("Precedence").lower() == "list"

    @property
    def is_automatic(self) -> bool:
        """An auto-reply or a bounce, by the marks in RFC 3834 and those that common servers use instead."""
        precedence = self.header("Precedence").lower()
        return (
            re.split(r"[ ;(]", self.header("Auto-Submitted").lower())[0] not in ("", "no")
            or any(name in self._head for name in ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients"))
            or precedence in ("auto_reply", "junk")
            or (precedence == "bulk" and not self.is_from_a_list)
            or self.header("Return-Path") == "<>"
            or self._head.get_content_type() == "multipart/report"
            or any(sender.startswith("mailer-daemon@") for sender in self.addresses("From"))
        )

    @cached_property
    def text(self) -> str:
        if len(self.raw) > LARGEST:
            raise Malformed(f"A message may be at most {LARGEST // 1_000_000} MB. Send it without attachments.")
        if "From" not in self._head:  # copied from a window or an archive, with no headers
            text = _decoded(self.raw, "utf-8")
        else:
            for pattern, most, what in _LIMITS:
                if len(re.findall(pattern, self.raw)) > most:
                    raise Malformed(f"The message has {what}.")
            text = "\n\n".join(_texts(message_from_bytes(self.raw)))
        if len(lines := text.splitlines()) > MOST_LINES:
            raise Malformed(f"A message may have at most {MOST_LINES:,} lines. Leave out what it quotes.")
        return "\n".join(lines)


def _texts(part: Message) -> Iterator[str]:
    """What a reader would be shown. Attachments and forwarded messages are not the sender's own words."""
    kind, content = part.get_content_type(), part.get_payload()
    if part.get_content_disposition() == "attachment" or kind.startswith("message/"):
        return
    if isinstance(content, list):
        versions = ("\n\n".join(_texts(inner)) for inner in content if isinstance(inner, Message))
        if kind == "multipart/alternative":  # the plainest comes first
            yield next((version for version in versions if version.strip()), "")
        else:
            yield from versions
    elif kind in ("text/plain", "text/html") and not part.get_filename():
        payload = part.get_payload(decode=True)
        assert isinstance(payload, bytes)
        text = _decoded(payload, part.get_content_charset("utf-8"))
        if kind == "text/html":
            yield _without_markup(text)
        elif str(part.get_param("format")).lower() == "flowed":
            yield "".join(_unflowed(text, deletes_space=str(part.get_param("delsp")).lower() == "yes"))
        else:
            yield text


def _decoded(payload: bytes, charset: str) -> str:
    """By the labels that browsers and mail clients use, where "iso-8859-1" has curly quotes."""
    try:
        return str(webencodings.decode(payload, charset)[0])
    except LookupError:
        raise Malformed(f'The character set "{charset[:40]}" is not known here. Send it as UTF-8.') from None


def _unflowed(text: str, *, deletes_space: bool) -> Iterator[str]:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    flowing_at = None
    for line in text.splitlines():
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        if flowing_at != depth or words == "-- ":
            yield "\n" + ("> " if depth else "")
        flowing_at = depth if words.endswith(" ") and words != "-- " else None
        yield words[:-1] if deletes_space and flowing_at is not None else words


def _without_markup(html: str) -> str:
    """With quotations, rules and signatures marked as they are in plain text."""
    from inscriptis import Inscriptis
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.model.config import ParserConfig
    from lxml.html import HTMLParser, document_fromstring

    too_much = Malformed("The message's HTML is too long or too deeply nested. Send it as plain text.")
    if html.count("<") > MOST_TAGS:
        raise too_much
    parser = HTMLParser(encoding="utf-8")
    page = document_fromstring(b"<html>" + html.encode() + b"<br>", parser)
    if parser.error_log.filter_from_fatals():  # it has stopped short, and half a message must not count
        raise too_much
    for path, mark in (("//blockquote", "> ..."), ('//hr | //*[@id="divRplyFwdMsg"]', "_" * 32), (_SIGNATURES, "--")):
        for element in page.xpath(path):
            element.clear(keep_tail=True)
            element.tag, element.text = "div", mark
    for element in page.xpath("//table | //tr | //td | //th"):  # laid out, cells would be padded and interleaved
        element.tag = "div"
    for element in page.iter("*"):  # a margin would be drawn as that many spaces or lines
        if "none" not in element.get("style", ""):
            element.attrib.clear()
        else:
            element.set("style", "display:none" if re.search(r"display:\s*none", element.get("style")) else "")
    return str(Inscriptis(page, ParserConfig(css=CSS_PROFILES["strict"])).get_text())
