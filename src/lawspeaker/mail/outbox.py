"""Sending the letters that are due. A server takes each for a while first, so that no other sends it too."""

import smtplib
import ssl
import time
from contextlib import closing, suppress
from email import policy
from email.message import EmailMessage
from email.utils import formataddr, formatdate

from lawspeaker.mail import configuration
from lawspeaker.mail.configuration import PATIENCE, Server
from lawspeaker.service.hall import log
from lawspeaker.storage.mail import Letter

# A server that is slow to answer may have taken the letter, which would then go twice (RFC 5321, 4.5.3.2.6).
PATIENCE_IN_SENDING = 600  # seconds
TAKEN_FOR = 3 * PATIENCE_IN_SENDING  # seconds, after which a letter whose server died is sent by another
GIVE_UP_AFTER = 4 * 24 * 3600
AT_A_TIME = 50

# Folding would turn a long link into encoded words, which RFC 8058 readers do not decode.
_POLICY = policy.SMTP.clone(refold_source="none", cte_type="7bit")


def pause_after(failures: int) -> float:
    """From half a minute to an hour."""
    return float(min(15 * 2 ** min(failures, 10), 3600))


def send_due(server: Server) -> None:
    """If the server cannot be reached this raises, and every letter keeps its place."""
    due = list(Letter.objects.filter(due__lte=time.time()).order_by("due", "pk")[:AT_A_TIME])
    if not due:
        return
    if dropped := Letter.objects.filter(written__lt=time.time() - GIVE_UP_AFTER).delete()[0]:
        log.error("Gave up on %d letters that could not be sent for four days", dropped)
    with closing(_connect(server)) as smtp:
        for letter in due:
            row = Letter.objects.filter(pk=letter.pk)
            if not row.filter(due=letter.due).update(due=time.time() + TAKEN_FOR):
                continue
            try:
                smtp.sendmail(configuration.tagged(""), [letter.to], as_message(letter).as_bytes())
            except OSError as error:
                if not _is_hopeless(error):
                    row.update(due=time.time() + pause_after(letter.tries + 1), tries=letter.tries + 1)
                    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError):
                        continue
                    raise
                log.error("The mail server refused a letter to %s for good", letter.account.username)
            row.delete()
        with suppress(OSError):
            smtp.quit()


def _is_hopeless(error: OSError) -> bool:
    """No such mailbox. Any other refusal may come of the operator's set-up, and pass once that is mended."""
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return False
    return all(code in (550, 551, 553) and b"5.7." not in words for code, words in error.recipients.values())


def _connect(server: Server) -> smtplib.SMTP:
    place = (server.host, server.port, configuration.tagged("").partition("@")[2])
    smtp = (
        smtplib.SMTP_SSL(*place, timeout=PATIENCE, context=ssl.create_default_context())
        if server.starts_encrypted
        else smtplib.SMTP(*place, timeout=PATIENCE)
    )
    try:
        if server.needs_starttls:
            smtp.starttls(context=ssl.create_default_context())
        if server.user:
            smtp.login(server.user, server.password)
        assert smtp.sock is not None
        smtp.sock.settimeout(PATIENCE_IN_SENDING)
    except OSError:
        smtp.close()
        raise
    return smtp


def as_message(letter: Letter) -> EmailMessage:
    message, own = EmailMessage(_POLICY), configuration.tagged("")
    message["From"] = formataddr(("Lawspeaker", own))
    message["To"] = letter.to
    message["Subject"] = letter.subject.replace("=?", "= ?")  # or a title could hide a line break in an encoded word
    message["Date"] = formatdate(letter.written, usegmt=True)
    plain = {
        "Message-ID": f"<{letter.name}@{own.partition('@')[2]}>",
        "Reply-To": letter.reply_tag and configuration.tagged(letter.reply_tag),
        "In-Reply-To": letter.in_reply_to,
        "References": letter.in_reply_to,
        "Auto-Submitted": "auto-replied" if letter.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "List-Unsubscribe": letter.unsubscribe_link and f"<{letter.unsubscribe_link}>",
        "List-Unsubscribe-Post": letter.unsubscribe_link and "List-Unsubscribe=One-Click",
    }
    for name, value in plain.items():
        if value:
            message.set_raw(name, value)
    message.set_content(letter.body)
    return message
