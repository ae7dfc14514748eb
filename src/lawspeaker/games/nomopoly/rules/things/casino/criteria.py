"""What can be bet on: any kind of line in the public history, narrowed by the words that fill its blanks."""

import re
from functools import lru_cache
from typing import Annotated

from lawspeaker.engine import EVERYONE, Ambiguous, Event, Malformed, Notation, View, listed
from lawspeaker.engine.errors import short_id, unknown
from lawspeaker.engine.events import Field, OutsideTheRules
from lawspeaker.engine.notation import OPAQUE, Several, certain, unquoted, words_of
from lawspeaker.engine.values import BLANK
from lawspeaker.games.nomopoly.rules.board import boards

# Each blank that matters, with the values that will do, as a command spells them.
Filters = tuple[tuple[str, tuple[str, ...]], ...]


class Occasions(Notation[str]):
    """Typed as some words of the line, "paint ball strikes", or as its short name, paint-balls.struck."""

    control = "choice"
    label_is_fixed = False

    def read(self, view: View, text: str) -> str:
        typed, known = words_of(text), self.options(view)
        if named := [id for id in known if words_of(short_id(id)) == typed]:
            return named[0]
        fitting = [id for id in known if typed and set(typed) <= set(words_of(self.label(view, id)))]
        if not fitting:
            raise unknown("event", unquoted(text), (self.spell(id) for id in known))
        if len(fitting) > 1:
            candidates = listed((f"{self.spell(id)} ({self.label(view, id)})" for id in fitting[:6]), "or")
            raise Ambiguous(f'"{unquoted(text)}" could be {candidates}.')
        return fitting[0]

    def spell(self, value: str) -> str:
        return short_id(value).lower()

    def label(self, view: View, value: str) -> str:
        return terms(view, value, ()) if value in view.law.events else self.spell(value)

    def options(self, view: View) -> list[str]:
        return [id for id, kind in view.law.events.items() if _is_on_record(view, kind)]


OCCASIONS = Occasions()
Occasion = Annotated[str, OCCASIONS]


def _is_on_record(game: View, kind: type[Event]) -> bool:
    declared = kind.declared
    if not declared.text or declared.seen_by is not EVERYONE or issubclass(kind, OutsideTheRules):
        return False
    return game.law.holders[declared.rule].members is None


@lru_cache(maxsize=1024)
def blanks(kind: type[Event]) -> dict[str, Field]:
    """The fields that its line shows, and that hold one plain value."""
    shown = BLANK.findall(kind.declared.text or "")
    return {
        field.name: field
        for field in kind.declared.fields
        if field.name in shown
        and not (field.notation is OPAQUE or field.notation.takes_rest or isinstance(field.notation, Several))
    }


def _is_a_square(field: Field) -> bool:
    return certain(field.notation) is boards.SQUARES


def _is_a_board(field: Field, words: str) -> bool:
    return _is_a_square(field) and words.lower() in boards.BOARDS


def read_filters(game: View, occasion: str, text: str | None) -> Filters:
    """From words such as: colour is red or blue and square is M."""
    fields, filters = blanks(game.law.events[occasion]), {}
    for condition in _split(text, "and") if text else ():
        parts = re.fullmatch(r"(\w+) is (.+)", condition, re.IGNORECASE)
        if not parts:
            raise Malformed(f'"{condition[:40]}" is no condition. Write one like: colour is red or blue')
        field = fields.get(parts[1].lower())
        if field is None:
            raise Malformed(f'That event has no "{parts[1][:40]}". It has: {listed(fields) or "nothing to narrow"}.')
        if field.name in filters:
            raise Malformed(f'Name "{field.name}" once, with "or" between its values.')
        filters[field.name] = tuple(dict.fromkeys(_spelt(game, field, words) for words in _split(parts[2], "or")))
    return tuple(filters.items())


def _split(text: str, conjunction: str) -> list[str]:
    return re.split(rf' {conjunction} (?=(?:[^"]*"[^"]*")*[^"]*$)', text, flags=re.IGNORECASE)


def _spelt(game: View, field: Field, words: str) -> str:
    return words.upper() if _is_a_board(field, words) else field.notation.write(game, field.notation.read(game, words))


def simple_conditions(game: View, occasion: str) -> list[str]:
    return [
        f"{name} is {words}"
        for name, field in blanks(game.law.events[occasion]).items()
        for words in (
            [board.upper() for board in boards.BOARDS]
            if _is_a_square(field)
            else [field.notation.write(game, value) for value in field.notation.options(game) or ()]
        )
    ]


def terms(game: View, occasion: str, filters: Filters) -> str:
    """The line of history, with each blank in brackets."""
    kind, wanted = game.law.events[occasion], dict(filters)

    def said(field: Field, words: str) -> str:
        if _is_a_board(field, words):
            return f"any square of {words}"
        return field.notation.label(game, field.notation.read(game, words))

    def filled(blank: re.Match[str]) -> str:
        name = blank[1]
        values = listed((said(blanks(kind)[name], words) for words in wanted.get(name, ())), "or")
        return f"[{values or 'any ' + name.replace('_', ' ')}]"

    return BLANK.sub(filled, kind.declared.text or "").rstrip(".")


def fits(game: View, event: Event, filters: Filters) -> bool:
    fields = blanks(type(event))
    return all(
        name in fields and _is_among(game, fields[name], getattr(event, name), values) for name, values in filters
    )


def _is_among(game: View, field: Field, value: object, wanted: tuple[str, ...]) -> bool:
    spellings = {field.notation.write(game, value).casefold()}
    if _is_a_square(field) and isinstance(value, str):
        spellings.add(boards.board_of(value))
    return any(words.casefold() in spellings for words in wanted)
