"""Finding the actions in a message's text: the game's commands, and the phrases of mailing-list Nomics.

Prose is passed over. What might be either prose or an action is refused, since a guess could resign for someone.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import accumulate

from lawspeaker.engine import HOST, Action, Illegal, Malformed, Refusal, Sender, View, commands, syntax
from lawspeaker.engine.commands import Typed, tidy
from lawspeaker.engine.errors import Ambiguous
from lawspeaker.engine.notation import Paragraphs, Words
from lawspeaker.mail import quoting
from lawspeaker.procedure import changes, proposals

MOST_LINES = 3_000  # of the sender's own, outside proposals' bodies
WRAPS_AT = 68  # no client wraps lines that are shorter

_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"'))
_BULLET = r"(?:[-*\u2022]|\d{1,3}[.)]) +"
_I = r"I\s+(?:(?:also|hereby)\s+){0,2}"
_SUBMIT = rf"{_I}submit\s+the\s+following\s+"
_TITLE = r'(?:en)?titled,?\s*"(?P<title>[^"]{0,1000})"'
_IN_PARAGRAPH = r"\S(?:[^\S\n]*+(?:\n[^\S\n]*+(?!>|--|__))?\S){0,2000}?"
_FULL_STOP = r"(?:[.!](?=\s|\Z)|[^\S\n]*+(?=\Z|\n(?![^\S\n]*(?-i:[a-z]))))"
_PARAGRAPH_END = r"(?:\.(?=[^\S\n]*(?:\n|\Z)|\s+I\s)|(?=[^\S\n]*+\n[^\S\n]*+(?:\n|>|--|__)|\s*+\Z))"


@dataclass(frozen=True)
class _Phrase:
    opening: str
    rest: str
    usage: str
    command: str | None  # None for the one that a body follows


_PHRASES = (
    _Phrase(
        rf"{_SUBMIT}proposal\b",
        rf",?\s+{_TITLE}\s*+[:.,]?\s*+(?={{)",
        'I submit the following proposal entitled "TITLE": { BODY }',
        None,
    ),
    _Phrase(
        rf"{_SUBMIT}pledge\b",
        rf"\s*:\s*If\s+the\s+proposal\s+{_TITLE},?\s*passes,?\s+I\s+pledge\s+to\s+(?P<promise>{_IN_PARAGRAPH})"
        + _PARAGRAPH_END,
        'I submit the following Pledge: If the proposal titled "TITLE" passes, I pledge to ACTION.',
        'pledge if "{title}" passes: {promise}',
    ),
    _Phrase(
        rf"{_I}vote\s+(?=(?:yes|no|for|against)\b)",
        rf"(?P<ballot>yes|no)\s+(?:on\s+)?(?:proposal\s+)?#?(?P<number>\d+){_FULL_STOP}",
        "I vote YES on proposal 3.",
        "vote {ballot} {number}",
    ),
    _Phrase(
        rf"{_I}self-\s*nominate\b",
        rf"\s+for\s+(?:election\s+to\s+)?(?:the\s+)?(?:office\s+of\s+)?(?P<office>{_IN_PARAGRAPH}){_FULL_STOP}",
        "I self-nominate for OFFICE.",
        "stand for {office}",
    ),
)
_OPENING = re.compile(r"\b(?:{})".format("|".join(f"({phrase.opening})" for phrase in _PHRASES)), re.IGNORECASE)
_FINISHED = re.compile(r"""(?i)(?:[.!?:}\]][)"']?|^.{0,30},|^(?:hi|hello|hey|dear)\b.{0,30}|\borders|\bturn \d+)$""")


@dataclass
class Reading:
    typed: list[Typed] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)


def read(view: View, text: str) -> Reading:
    return _Reader(view, text).read()


def own_lines(text: str) -> list[str]:
    lines = text.split("\n")[:MOST_LINES]
    end = next((at for at, line in enumerate(lines) if _ends_own_words(lines, at)), None)
    return [line.strip() for line in lines[:end] if line.strip() and not quoting.is_quoted(line)]


def _ends_own_words(lines: list[str], at: int) -> bool:
    return bool(lines[at].strip()) and not quoting.is_quoted(lines[at]) and quoting.ends_own_words(lines, at)


class _Reader:
    def __init__(self, view: View, text: str) -> None:
        self.view = view
        self.verbatim = text
        self.text = text.translate(_QUOTES)
        self.lines = self.text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.found = Reading()
        self.position = 0
        self.length = 0  # of the commands so far
        self.braces = 0  # open in prose, such as around a draft
        self.mid_sentence = self.after_a_command = False
        self.by_verb: dict[str, list[type[Action]]] = {}
        for kind in commands.known_actions(view):
            if kind.declared.sender is not (Sender.PLAYER if view.viewer == HOST else Sender.HOST):
                for verb in syntax.verbs(kind):
                    self.by_verb.setdefault(verb, []).append(kind)

    def read(self) -> Reading:
        own = 0
        while self.position < len(self.text):
            at = bisect_right(self.starts, self.position) - 1
            line = self.text[self.position : self.starts[at + 1] - 1]
            is_whole = self.position == self.starts[at]
            if not line.strip() or (is_whole and quoting.is_quoted(line)):
                self.mid_sentence = is_whole and self._is_wrapped(at) and not _FINISHED.search(line.rstrip()[-40:])
                self.after_a_command = False
                self.position = self.starts[at + 1]
                continue
            words = _words(line)
            if is_whole and self._stops_at(at):
                self.found.passed_over.append(f"(All from line {at + 1} on: {words[:70]})")
                break
            try:
                if (own := own + 1) > MOST_LINES:
                    raise Malformed(f"A message may have at most {MOST_LINES:,} lines of your own.")
                if is_whole and not self.braces and self._is_command(words):
                    self._take_command(at, words)
                else:
                    self._take_prose(at, line)
            except Refusal as refusal:
                refusal.line, refusal.command = at + 1, words[:70]
                raise
        if self.braces:
            raise Malformed("A { has no } to match it.")
        return self.found

    def _stops_at(self, at: int) -> bool:
        """Orders with colons in them can look like an earlier message's headers."""
        line = self.lines[at]
        return (quoting.MARK in line or _verb(_words(line)) not in self.by_verb) and _ends_own_words(self.lines, at)

    def _is_command(self, words: str) -> bool:
        """Or meant as one: a mistyped order must stop its sheet, not drop out of it."""
        verb = _verb(words)
        if self.mid_sentence:
            if self._fits(words):
                raise Ambiguous("That may be part of the sentence above. If it is a command, put a blank line first.")
            return False
        if verb in self.by_verb:
            return True
        if not re.search(r"\d", words) or _OPENING.search(words):
            return False
        guesses = get_close_matches(verb, self.by_verb, cutoff=0.75)
        return bool(verb and self.after_a_command) or any(self._fits(guess + words[len(verb) :]) for guess in guesses)

    def _fits(self, words: str) -> bool:
        first = words.partition(";")[0].rstrip(".!, ")
        return any(syntax.match(kind, first) for kind in self.by_verb.get(_verb(words), ()))

    def _is_wrapped(self, at: int) -> bool:
        following = self.lines[at + 1].split(maxsplit=1) if at + 1 < len(self.lines) else []
        width = len(self.lines[at].rstrip())
        return bool(following and width) and width <= 80 and width + 1 + len(following[0]) > WRAPS_AT

    def _take_command(self, first: int, words: str) -> None:
        """With the lines that go on from it: the rest of its paragraph if it ends in prose, as clients wrap lines."""
        has_prose = any(syntax.takes_rest(kind) for kind in self.by_verb.get(_verb(words), ()))
        pieces, at, self.mid_sentence = [self.lines[first].strip()], first, False
        for below in range(first + 1, len(self.lines)):
            line, wrapped = self.lines[below], below == at + 1 and self._is_wrapped(at)
            if not line.strip():
                continue
            if quoting.is_quoted(line) or self._stops_at(below):
                break
            if has_prose and _indent(line) > _indent(self.lines[first]):
                pieces.append("\n" * (below - at) + line)
            elif below > at + 1 or not (has_prose or wrapped):
                break
            elif self._fits(_words(line)) or _OPENING.match(line.strip()):
                self.mid_sentence = has_prose and wrapped and not _FINISHED.search(self.lines[at].rstrip()[-40:])
                break
            else:
                pieces.append(f" {line.strip()}" if wrapped else f"\n {line}")
            at = below
            if at - first > commands.MOST_COMMANDS:
                raise Malformed(f"A command may have at most {commands.MOST_COMMANDS:,} lines.")
        self._add(first, "".join(pieces))
        self.position, self.after_a_command = self.starts[at + 1], True

    def _take_prose(self, at: int, line: str) -> None:
        end = self.starts[at + 1]
        opening = None if self.braces else _OPENING.search(self.text, self.position, end + 80)
        if opening and opening.start() >= end:
            opening = None
        prose = (self.text[self.position : opening.start()] if opening else line).strip()
        self.after_a_command = False
        if prose and not re.fullmatch(_BULLET, prose + " "):
            self.found.passed_over.append(prose)
            self.mid_sentence = bool(re.search(r"\w", prose)) and not (
                _FINISHED.search(prose[-40:]) or prose.startswith("#")
            )
            self.braces += prose.count("{") - prose.count("}")
            if self.braces < 0:
                raise Malformed("A } has no { to match it.")
        if opening is None or self.braces:
            self.position = end
        elif self.mid_sentence or (prose.endswith((",", '"')) and not re.match(r"(?i)hi|hello|hey|dear", prose)):
            raise Ambiguous("That may be part of a longer sentence. If it is an action, put a blank line first.")
        else:
            self._take_phrase(at, opening)

    def _take_phrase(self, at: int, opening: re.Match[str]) -> None:
        phrase = _PHRASES[(opening.lastindex or 1) - 1]
        said = re.compile(phrase.rest, re.IGNORECASE | re.DOTALL).match(self.text, opening.end())
        if said is None:
            raise Malformed(f"That is not quite right. Write: {phrase.usage}")
        parts = {name: " ".join(words.split()) for name, words in said.groupdict().items()}
        self.position = said.end()
        if phrase.command:
            self._add(at, phrase.command.format(**parts))
            return
        if proposals.Propose not in self.by_verb.get("propose", ()):
            raise Illegal("No rule in force lets you propose.")
        actor, title = self.view.viewer or "", Words().read(self.view, tidy(parts["title"]))
        body = commands.UNPRINTABLE.sub("", self._take_body().expandtabs(4)).strip()
        Paragraphs().read(self.view, body)
        self._count(body)
        action = proposals.Propose(actor, title, (changes.AddText(actor, body),))
        self._keep(Typed(at + 1, f'propose "{title}":\n{body}', action))

    def _take_body(self) -> str:
        start, depth = self.position, 0
        for brace in re.compile("[{}]").finditer(self.text, start):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                self.position = brace.end()
                return self.verbatim[start + 1 : brace.start()]
        raise Malformed("The proposal's { has no } to match it.")

    def _add(self, at: int, command: str) -> None:
        self._count(command)
        for typed in commands.read(self.view, command):
            self._keep(replace(typed, line=at + 1))

    def _keep(self, typed: Typed) -> None:
        self.found.typed.append(typed)
        self.view = commands.foreseeing(self.view, typed.action)

    def _count(self, words: str) -> None:
        self.length += len(words)
        if "\ufffd" in words:
            raise Malformed("It is not in the character set that the message declares. Send it as UTF-8.")
        if self.length > commands.LONGEST_SUBMISSION or len(self.found.typed) >= commands.MOST_COMMANDS:
            raise Malformed(
                f"A message may have at most {commands.MOST_COMMANDS:,} actions, "
                f"in {commands.LONGEST_SUBMISSION:,} characters."
            )


def _words(line: str) -> str:
    """Enough of a line to tell what it is."""
    return re.sub(f"^{_BULLET}", "", tidy(line.strip()[:300]).strip())


def _verb(words: str) -> str:
    found = re.match(r"[^\W\d]+(?![\w'])", words)
    return found[0].lower() if found else ""


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
