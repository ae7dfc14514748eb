"""The ways in which a command can fail."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """A command was turned down, and nothing changed."""

    def __init__(self, reason: str, rule: str | None = None, action: object = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.action = action
        self.line: int | None = None
        self.command: str | None = None

    def __str__(self) -> str:
        place = f"Line {self.line} ({self.command}): " if self.line else ""
        citation = f" [rule: {short_id(self.rule)}]" if self.rule else ""
        return f"{place}{self.reason}{citation}"


class Malformed(Refusal):
    """The words are no command of this game."""


class Ambiguous(Malformed):
    """The words could mean more than one thing."""


class Illegal(Refusal):
    """The command is understood, and a rule forbids it."""


class Fault(Refusal):
    """A rule's code raised. The cause is chained for the operator, as it may hold secrets."""


class Suspension(Fault):
    """A player's script failed, and play went on without it."""


class ScriptFailed(Exception):
    """The command is to be undone, and carried out again without the script."""


class Endless(Exception):
    """Rules set each other off without end."""


class Misdeclared(Exception):
    """A rule file uses the API wrongly."""


def short_id(qualified: str) -> str:
    return qualified.rpartition("/")[2]


def nearest(word: str, known: Iterable[str]) -> str | None:
    by_lower = {candidate.lower(): candidate for candidate in known}
    matches = get_close_matches(word.lower(), by_lower, n=1, cutoff=0.55)
    return by_lower[matches[0]] if matches else None


def unknown(what: str, word: str, known: Iterable[str]) -> Malformed:
    """The error for a name that is not among `known`, with the best help that fits."""
    choices = list(dict.fromkeys(known))
    if guess := nearest(word, choices):
        hint = f' Did you mean "{guess}"?'
    elif 0 < len(choices) <= 12:
        hint = f" Choose from: {', '.join(choices)}."
    else:
        hint = ""
    return Malformed(f'There is no {what} "{word}".{hint}')
