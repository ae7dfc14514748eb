"""Telling a sender's own words from what they quote, and from their signature."""

import re
from collections.abc import Sequence
from functools import cache

# Our letters begin with the mark and set the game's words behind the bar, so that they never read as commands,
# however a client quotes them.
MARK = "[Lawspeaker]"
BAR = "|"

_SIGNATURE_OR_RULE = re.compile(r"--|_{4,}|-{2,} ?[^\W\d][^-]*-{2,}")
_LABEL = re.compile(r"\*?[^\W\d](?:[^\W\d]|[\s-]){0,20}[:\uff1a]")
_ADDRESS_OR_TIME = re.compile(r"\w@\w|\d:\d\d")
_WIDEST = 200  # of a line that clients write
_WIDEST_WITHOUT_A_TIME = 80  # or an address; the library's patterns are slow on longer ones


def is_quoted(line: str) -> bool:
    return line.lstrip().startswith((">", BAR))


def ends_own_words(lines: Sequence[str], at: int) -> bool:
    """Whether this line begins a signature, a footer, or an earlier message that is not marked line by line."""
    line = lines[at].strip()
    if MARK in line or _SIGNATURE_OR_RULE.fullmatch(line[:_WIDEST]):
        return True
    ahead = [later.strip()[:_WIDEST] for later in lines[at : at + 3]]
    labelled = [bool(_LABEL.match(later)) for later in ahead]
    if labelled[:2] == [True, True] and (
        "@" in line or labelled == [True] * 3 or _is_header(f"{ahead[0][:30]}\n{ahead[1][:30]}")
    ):
        return True
    if line.endswith((":", "\uff1a")) and _is_attribution(ahead[0], lines[at - 1].strip()[-_WIDEST:] if at else ""):
        following = next((lines[later] for later in range(at + 1, len(lines)) if lines[later].strip()), "")
        return not is_quoted(following)
    return False


def _is_attribution(line: str, before: str) -> bool:
    """Such as "On Monday, Ann wrote:", which may have been wrapped."""
    wrapped = f"{before} {line}" if len(before) > 50 and not is_quoted(before) else line
    return bool(_ADDRESS_OR_TIME.search(wrapped)) or _is_header(line) or _is_header(wrapped)


def _is_header(text: str) -> bool:
    return len(text) <= _WIDEST_WITHOUT_A_TIME and _headers().match(text) is not None


@cache
def _headers() -> re.Pattern[str]:
    """The library's own splitting would also cut up a proposal's body, and take a list of orders for a signature."""
    from mailparser_reply import EmailMessage
    from mailparser_reply.constants import MAIL_LANGUAGES

    pattern: re.Pattern[str] = EmailMessage("", list(MAIL_LANGUAGES)).HEADER_REGEX
    return pattern
