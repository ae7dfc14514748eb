"""Completing a command that is half typed, a word or a field at a time, from the actions' declarations."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, product
from typing import Any

from lawspeaker.engine import Action, Refusal, View, commands, forms, syntax
from lawspeaker.engine.commands import Parts
from lawspeaker.engine.events import Field
from lawspeaker.engine.notation import words_of

LONGEST_TYPED = 600  # characters, past which nothing is offered
LONGEST_VALUE = 8  # words that one field is tried with
MOST_OFFERED = 60
MOST_READINGS = 300  # of fields, for one way of writing an action


@dataclass(frozen=True)
class Completion:
    kind: type[Action]
    keeps: int  # characters of what was typed
    words: str  # that come after them; none where a field must be typed freely
    label: str = ""


def completions(view: View, kinds: Sequence[type[Action]], typed: str, start: int = 0) -> list[Completion]:
    """Only the last command of the text is completed."""
    if len(typed) > LONGEST_TYPED:
        return []
    for at in (start, *(found.end() for found in re.finditer(";", typed) if found.start() >= start)):
        ways = [_Walk(view, kind, typed).on(way, at, {}) for kind in kinds for way in _ways(kind)]
        offered: dict[tuple[int, str, object], Completion] = {}
        for each in chain.from_iterable(islice(way, MOST_OFFERED) for way in ways):
            offered.setdefault((each.keeps, each.words, each.words or each.kind), each)
        if offered:
            return list(offered.values())[:MOST_OFFERED]
    return []


def _ways(kind: type[Action]) -> Iterator[list[str]]:
    """The words and fields of each way of writing an action, with and without its optional parts."""
    for template in kind.declared.syntax:
        pieces = re.split(r"\[([^\]]*)\]", template)
        for chosen in product(*(("", piece) if at % 2 else (piece,) for at, piece in enumerate(pieces))):
            yield re.findall(r"{\w+}|:|[^\s{:]+", " ".join(chosen))


class _Walk:
    def __init__(self, view: View, kind: type[Action], typed: str) -> None:
        self.view, self.kind, self.typed = view, kind, typed
        self.fields = {f"{{{field.name}}}": field for field in syntax.typed_fields(kind)}
        self.readings = 0

    def on(self, way: Sequence[str], at: int, values: dict[str, Any]) -> Iterator[Completion]:
        """What may follow, once the text up to `at` has been read as all that comes before `way`."""
        if not way:
            return
        rest = self.typed[at:].lstrip()
        is_apart = at == 0 or len(rest) < len(self.typed) - at or self.typed[at - 1] in " :;"
        at = len(self.typed) - len(rest)
        if field := self.fields.get(way[0]):
            if is_apart:
                yield from self._field(field, way[1:], at, values)
        elif rest.lower().startswith(way[0]):
            yield from self.on(way[1:], at + len(way[0]), values)
        elif way[0] == ":" and not rest:
            yield Completion(self.kind, len(self.typed.rstrip()), ":")
        elif is_apart and way[0].startswith(rest.lower()):
            yield Completion(self.kind, at, way[0])

    def _field(self, field: Field, way: Sequence[str], at: int, values: dict[str, Any]) -> Iterator[Completion]:
        view, notation, rest = self.view, field.notation, self.typed[at:]
        if isinstance(notation, Parts):
            yield from completions(view, commands.known_actions(view, notation.family), self.typed, at)
            return
        if ";" not in rest or notation.takes_rest:
            options = self._options(field, values)
            if options is None:
                yield Completion(self.kind, len(self.typed), "")
            named = [(notation.write(view, option), notation.label(view, option)) for option in options or ()]
            for words, label in sorted(named, key=lambda names: not _plain(names[0]).startswith(_plain(rest))):
                if words != rest.strip() and any(_begins(rest, name) for name in (words, label)):
                    yield Completion(self.kind, at, words, "" if _plain(label) == _plain(words) else label)
        if notation.takes_rest or not way:
            return
        for word in islice(re.finditer(r'"[^"]*"|[^\s:;"]+', rest), LONGEST_VALUE):
            self.readings += 1
            if self.readings > MOST_READINGS or re.search('[:;"]', rest[: word.start()]):
                return
            try:
                value = syntax.read_field(view, field, rest[: word.end()])
            except Refusal:
                continue
            yield from self.on(way, at + word.end(), values | {field.name: value})

    def _options(self, field: Field, values: dict[str, Any]) -> Sequence[Any] | None:
        fields = list(self.fields.values())
        earlier = fields[: fields.index(field)]
        if all(each.name in values or not each.required for each in earlier):
            with suppress(Refusal):
                return forms.options(self.view, self.kind, [values.get(each.name, each.default) for each in earlier])
        return field.notation.options(self.view)


def _begins(typed: str, name: str) -> bool:
    """Whether the text is the start of a name, or of any of its later words."""
    return _plain(typed) in _plain(name)


def _plain(text: str) -> str:
    return " " + " ".join(word for word in words_of(text) if word != "and")
