"""Reading what people type: one command, or a sheet of them."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from operator import itemgetter
from typing import Any, Generic, TypeVar

from lawspeaker.engine import core, syntax
from lawspeaker.engine.attributes import HOST, Pieces
from lawspeaker.engine.errors import Illegal, Malformed, Refusal
from lawspeaker.engine.events import Action, Sender
from lawspeaker.engine.house import Unfit
from lawspeaker.engine.law import Law
from lawspeaker.engine.notation import Notation, words_of
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.values import listed
from lawspeaker.engine.view import View, supposing

A = TypeVar("A", bound=Action)

LONGEST_SUBMISSION = 100_000  # characters
MOST_COMMANDS = 1_000
MOST_PARTS = 100  # of one command, such as the changes of a proposal

_PLAIN = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\t\u00a0\u202f", " ")
    | dict.fromkeys("\ufeff\u200b", "")
)
# Control characters and direction overrides would let a name disguise what is printed around it.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BULLET = re.compile(r"(?:[-*\u2022]|\d{1,3}[.)]) +")
_HEADING = re.compile(r"[^,]*(?:\borders\b|\bturn \d+)[^,]*|[^,]*:", re.IGNORECASE)
_VERB = re.compile(r"[^\W\d]{1,40}")
_SEGMENT = re.compile(r'(?:"[^"]*"|[^;])*')


@dataclass(frozen=True)
class Typed:
    line: int | None  # None where the submission is one command, so that there is no line to name
    words: str
    action: Action


def printable(text: str) -> str:
    """Tabs and line feeds stay."""
    return UNPRINTABLE.sub(lambda found: "\t" if found[0] == "\t" else "", text)


def tidy(text: str) -> str:
    """The text with plain quotes and line ends, single spaces, and nothing unprintable."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.rstrip()
    lines = UNPRINTABLE.sub("", "\n".join(text.translate(_PLAIN).splitlines())).split("\n")
    return "\n".join(re.sub(r"(?<=\S) {2,}", " ", line.rstrip()) for line in lines)


def known_actions(view: View, family: type[Action] | None = None) -> list[type[Action]]:
    """The commands of the rules that show to this viewer or, given a family, its parts."""
    return [
        kind
        for kind in view.law.actions
        if (issubclass(kind, family) if family else kind.stands_alone)
        and view.law.holders[kind.declared.rule].shows_to(view.viewer)
    ]


def foreseeing(view: View, action: Action) -> View:
    """The view in which to read the commands that are sent after this one."""
    made = action.foreseen(view)
    return view if made is None else supposing(view, *made, True)


def last_made(view: View, pieces: Pieces[int]) -> int:
    """The number of the latest of some public pieces, counting those that are foreseen."""
    return max([view._admin[core.LAST_ID, pieces.id], *(piece for kind, piece in view._supposed if kind is pieces)])


def read(view: View, text: str) -> list[Typed]:
    _check_size(text)
    grammar = _Grammar(view)
    found = list(_split(grammar, tidy(text)))
    if not found:
        raise Malformed("There is no command to carry out.")
    typed: list[Typed] = []
    for number, words in found:
        if typed:
            grammar.view = foreseeing(grammar.view, typed[-1].action)
        try:
            typed.append(Typed(number, words, grammar.parse(words)))
        except Malformed as refusal:
            refusal.line, refusal.command = number, _clipped(words)
            raise
    return typed


def read_with_script(view: View, text: str, script: str) -> list[Typed]:
    """As `read`, giving a script to the command that takes one. A proposal then needs no other change."""
    try:
        typed = read(view, text)
    except Malformed as refusal:
        try:
            typed = read(view, f"{text.rstrip().removesuffix(':')}: script")
        except Malformed:
            raise refusal from None
    actions = with_script([line.action for line in typed], script)
    return [replace(line, action=action) for line, action in zip(typed, actions, strict=True)]


def with_script(actions: Sequence[Action], script: str) -> list[Action]:
    taking = {at: scripted for at, action in enumerate(actions) if (scripted := action.with_script(script))}
    if len(taking) != 1:
        raise Malformed('A script goes with one command, such as: propose "Title"')
    return [taking.get(at, action) for at, action in enumerate(actions)]


def locate(refusal: Refusal, typed: Sequence[Typed]) -> None:
    """Add to a refusal the line that it is about."""
    for command in () if isinstance(refusal, Unfit) else typed:  # that one has lines of its own
        if command.action is refusal.action or len(typed) == 1:
            refusal.line, refusal.command = command.line, _clipped(command.words)
            return


def gathered(law: Law, actions: Sequence[Action]) -> Sequence[Action]:
    """A submission with its orders put together on one sheet, after its other commands."""
    loose: list[Action] = []
    sheets: dict[type[Action], list[Action]] = {}
    for action in actions:
        kind = type(action)
        if kind.declared.id not in law.events or not kind.stands_alone:
            raise Illegal("There is no such command.", action=action)
        if gatherer := law.plans[kind].gatherer:
            sheets.setdefault(gatherer, []).append(action)
        elif kind.declared.gathers:
            sheets.setdefault(kind, []).extend(getattr(action, kind.__struct_fields__[-1]))
        else:
            loose.append(action)
    for sheet, parts in sheets.items():
        loose.append(sheet(actions[0].actor, tuple(parts)))  # type: ignore[call-arg]
    return loose


class Parts(Notation[tuple[A, ...]], Generic[A]):
    """Smaller commands inside one, with semicolons or line breaks between them."""

    control = "parts"
    pattern = r".+"
    takes_rest = True
    label_is_fixed = False

    def __init__(self, family: type[A], when_empty: str = "nothing") -> None:
        self.family = family
        self.when_empty = when_empty

    def read(self, view: View, text: str) -> Any:
        _check_size(text)
        grammar = _Grammar(view, self.family)
        pieces = re.findall(r'[;\n]?(?:"[^"\n]*"|[^;\n])*', text)
        parts: list[str] = []
        in_prose = False
        for piece in pieces:
            words = piece.lstrip(";\n").strip()
            # Prose keeps its semicolons, unless what follows one is a whole part by itself.
            if in_prose and not grammar.understands(words):
                parts[-1] += piece
            elif words:
                parts.append(words)
                in_prose = grammar.takes_rest(words)
            if len(parts) > MOST_PARTS:
                raise Malformed(f"One command may have at most {MOST_PARTS} parts.")
        if not parts:
            raise Malformed("Nothing follows the colon.")
        meant: list[Action] = []
        try:
            for part in parts:
                meant += grammar.parse(part.strip()).expanded(view)
        except Malformed as refusal:
            refusal.reason += next((f" {earlier.caveat}" for earlier in meant if earlier.caveat), "")
            raise
        return tuple(meant)

    def write(self, view: View, value: tuple[A, ...]) -> str:
        return "; ".join(syntax.write(view, part) for part in value)

    def label(self, view: View, value: tuple[A, ...]) -> str:
        return "; ".join([syntax.describe(view, part) for part in value]) or self.when_empty


@remembered
def _by_verb(view: View, family: type[Action] | None) -> Mapping[str, list[type[Action]]]:
    by_verb: dict[str, list[type[Action]]] = {}
    for kind in known_actions(view, family):
        for verb in dict.fromkeys(syntax.verbs(kind)):
            by_verb.setdefault(verb, []).append(kind)
    return by_verb


class _Grammar:
    def __init__(self, view: View, family: type[Action] | None = None) -> None:
        self.view = view
        self.by_verb = _by_verb(view, family)

    def takes_rest(self, command: str) -> bool:
        kinds = self.by_verb.get(_verb(command), [])
        return any(map(syntax.takes_rest, kinds)) and any(map(syntax.takes_rest, _closest(kinds, command)))

    def understands(self, command: str) -> bool:
        try:
            return _verb(command) in self.by_verb and bool(self.parse(command))
        except Malformed:
            return False

    def parse(self, command: str) -> Action:
        verb = _verb(command)
        if verb not in self.by_verb:
            raise self._mistyped(command, verb)
        if not self.takes_rest(command):
            command = command.rstrip(".!, ")
        errors = []
        for kind in sorted(self._meant(verb), key=syntax.has_a_blank):
            for words in syntax.match(kind, command):
                try:
                    return syntax.build(self.view, kind, words)
                except Malformed as error:
                    errors.append((sum(map(len, words.values())), error))
        if errors:
            raise min(errors, key=itemgetter(0))[1]  # the reading whose fixed words account for most of the command
        raise Malformed(f"That is not quite right. Write: {self._usage(verb, command)}")

    def _meant(self, verb: str) -> list[type[Action]]:
        """Where the host and the players share a verb, each means their own."""
        return self._own(verb) or self.by_verb[verb]

    def _own(self, verb: str) -> list[type[Action]]:
        foreign = Sender.PLAYER if self.view.viewer == HOST else Sender.HOST
        return [kind for kind in self.by_verb[verb] if kind.declared.sender is not foreign]

    def _usage(self, verb: str, command: str = "") -> str:
        return listed((syntax.usage(kind) for kind in _closest(self._meant(verb), command)), "or")

    def _mistyped(self, command: str, verb: str) -> Malformed:
        if any(verb in syntax.verbs(kind) for kind in known_actions(self.view)):
            return Malformed(f'"{verb}" cannot be part of another command. Put it on a line of its own.')
        own = sorted(filter(self._own, self.by_verb))
        guesses = get_close_matches(verb, own, cutoff=0.55)
        if not guesses:
            known = ", ".join(own)
            return Malformed(f'"{_clipped(verb or command)}" is not a command here. Begin with one of: {known}.')
        corrected = [guess + command[len(verb) :] for guess in guesses]
        suggestion = next((_clipped(words) for words in corrected if self.understands(words)), self._usage(guesses[0]))
        return Malformed(f'"{verb}" is not a command here. Did you mean: {suggestion}')


def _closest(kinds: list[type[Action]], command: str) -> list[type[Action]]:
    """If a command's second word belongs to only some of its verb's forms, those. Otherwise all of them."""
    if len(kinds) == 1:
        return kinds
    second = set(words_of(command[:80])[1:2])
    return [kind for kind in kinds if second & syntax.fixed_words(kind)] or kinds


def _check_size(text: str) -> None:
    if len(text) <= MOST_COMMANDS:
        return
    if len(text) > LONGEST_SUBMISSION or sum(1 for part in re.split(r"[;\r\n]", text) if part.strip()) > MOST_COMMANDS:
        raise Malformed(
            f"A submission may have at most {LONGEST_SUBMISSION:,} characters, "
            f"in {MOST_COMMANDS:,} lines or parts between semicolons."
        )


def _verb(command: str) -> str:
    found = _VERB.match(command)
    return found[0].lower() if found else ""


def _clipped(words: str) -> str:
    first = words.partition("\n")[0]
    return first if len(first) <= 70 else first[:67] + "..."


def _split(grammar: _Grammar, text: str) -> Iterator[tuple[int, str]]:
    """Each command with its line. One that ends in prose takes the lines indented under it."""
    lines = text.split("\n")
    at, first = 0, True
    while at < len(lines):
        number, line = at + 1, lines[at]
        at += 1
        indent, rest = len(line) - len(line.lstrip()), line.strip()
        if not rest or rest.startswith("#") or not rest.strip("-=*_"):
            continue
        if bullet := _BULLET.match(rest):
            rest = rest[bullet.end() :]
        is_heading = first and _verb(rest) not in grammar.by_verb and len(rest) < 100 and _HEADING.fullmatch(rest)
        first = False
        if is_heading and any(lines[at:]):
            continue
        while rest:
            if grammar.takes_rest(rest):
                start = at
                while at < len(lines) and (not lines[at] or lines[at].startswith(" " * (indent + 1))):
                    at += 1
                yield number, f"{rest}\n{textwrap.dedent(chr(10).join(lines[start:at]))}".strip()
                break
            segment = _SEGMENT.match(rest)
            command = segment[0] if segment else rest
            rest = rest[len(command) + 1 :].strip()
            if command.strip():
                yield number, command.strip()
