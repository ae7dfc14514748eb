"""A form's conditions and effects: the menus that offer them, and the code and words that each becomes."""

import re
from dataclasses import dataclass
from typing import Any

from lawspeaker.engine import PLAYERS, Attribute, Count, Event, Malformed, Notation, Pieces, View
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.errors import unknown
from lawspeaker.engine.events import names_a_player
from lawspeaker.engine.notation import OPAQUE, Maybe, Whole, Words, certain, words_of
from lawspeaker.engine.references import ATTRIBUTES, declarations
from lawspeaker.engine.rule import LARGEST_FIGURE
from lawspeaker.engine.values import checked
from lawspeaker.procedure.rule_forms.writing import Script, exported_as, literal

EACH_PLAYER = "each player"
COMPARISONS = {
    "is": "==", "is not": "!=", "is at least": ">=", "is at most": "<=", "is more than": ">", "is less than": "<",
}  # fmt: skip
_SIGNS = {"=": "is"} | {sign: words for words, sign in COMPARISONS.items()}
_COMPARISON = "|".join(sorted([*(f" {words} " for words in COMPARISONS), *_SIGNS], key=len, reverse=True))
_DIE = re.compile(r"(?:a )?(?:roll of )?d([1-9]\d{0,5})", re.IGNORECASE)


@dataclass(frozen=True)
class Subject:
    """Whose attribute is meant. Unless it is sure to be there, a guard checks first."""

    name: str
    pieces: Pieces[Any]
    code: str
    guard: str | None = None
    through: tuple[Attribute[Any, Any], str] | None = None  # the owner attribute, and the field with the piece


@dataclass(frozen=True)
class Operand:
    name: str
    notation: Notation[Any]
    is_number: bool
    cell: Cell[Any] | None = None
    subject: Subject | None = None


@dataclass(frozen=True)
class Test:
    code: str
    text: str
    for_each: bool


@dataclass(frozen=True)
class Deed:
    lines: list[str]
    text: str
    for_each: bool = False


def subjects(view: View, event: type[Event] | None) -> list[Subject]:
    found = []
    for field in event.declared.fields if event else ():
        value = f"event.{field.name}"
        if names_a_player(field.notation):
            found.append(Subject(field.name, PLAYERS, value, _present(value, isinstance(field.notation, Maybe))))
        elif isinstance(pieces := field.notation, Pieces):
            found.append(Subject(field.name, pieces, value))
            if pieces.owner:
                owner = f"owner_of_{field.name}"
                through = (pieces.owner, field.name)
                found.append(Subject(f"owner of {field.name}", PLAYERS, owner, _present(owner, True), through))
    found.append(Subject(EACH_PLAYER, PLAYERS, "player"))
    return found + [Subject(name, PLAYERS, literal(name), _present(literal(name), False)) for name in view.players]


def operands(view: View, event: type[Event] | None) -> list[Operand]:
    """The event's own values, then each public attribute of each subject."""
    fields = [f for f in event.declared.fields if f.name not in event.declared.nested] if event else []
    typable = [f for f in fields if f.notation is not OPAQUE and type(f.notation).read is not Notation.read]
    found = [Operand(field.name, field.notation, isinstance(field.notation, Whole)) for field in typable]
    cells = [
        cell
        for cell in declarations(view)
        if isinstance(cell, Cell)
        and cell.notation is not OPAQUE
        and view.law.is_public(cell)
        and exported_as(view.law.parts[cell.rule], cell)
    ]
    for subject in [*subjects(view, event), None]:
        for cell in cells:
            if (cell.keys if isinstance(cell, Attribute) else None) is (subject and subject.pieces):
                name = ATTRIBUTES.write(view, cell.id) + (f" of {subject.name}" if subject else "")
                found.append(Operand(name, cell.notation, type(cell.default) is int, cell, subject))
    return found


def _present(player: str, may_be_nobody: bool) -> str:
    return f"{f'{player} is not None and ' if may_be_nobody else ''}{player} in game.players"


class Sentences:
    def __init__(self, script: Script, event: type[Event] | None) -> None:
        self.look_ups: list[str] = []
        self.looks_at_a_piece = self.changes_a_piece = False
        self._script = script
        self._view = script.view
        self._operands = operands(script.view, event)

    def condition(self, words: str) -> Test:
        found = re.fullmatch(rf"(.+?)({_COMPARISON})(.+)", words, re.IGNORECASE)
        if not found:
            raise Malformed(f'"{words}" is no condition. Write one like "points of author is at least 5".')
        left, comparison, right = found[1].strip(), found[2].strip().lower(), found[3].strip()
        comparison = _SIGNS.get(comparison, comparison)
        if die := _DIE.fullmatch(left):
            operand, code, text = Operand(left, Whole(), True), f"game.roll({die[1]})", f"a roll of d{die[1]}"
        else:
            operand = self._operand(left)
            code, text = self._code(operand), self._text(operand)
        if comparison not in ("is", "is not") and not operand.is_number:
            raise Malformed(f'"{left}" is not a number, so say "is" or "is not".')
        value, said = self._value(operand, right, "threshold")
        guards = [operand.subject.guard] if operand.subject and operand.subject.guard else []
        test = " and ".join([*guards, f"{code} {COMPARISONS[comparison]} {value}"])
        return Test(test, f"{text} {comparison} {said}", self._is_for_each(operand))

    def effect(self, words: str) -> Deed:
        if found := re.fullmatch(r"announce (.+)", words, re.IGNORECASE):
            return self._announcement(Words().read(self._view, found[1]))
        if found := re.fullmatch(r"(add|take) (.+?) (?:to|from) (.+)", words, re.IGNORECASE):
            verb, amount, target = found[1].lower(), found[2], self._target(found[3])
            if not target.is_number:
                raise Malformed(f'"{target.name}" is not a number, so it can only be set.')
            value, said = self._value(target, amount, "amount", bounded=False)
            total = f"{self._code(target)} {'+' if verb == 'add' else '-'} {value}"
            text = f"{verb} {said} {'to' if verb == 'add' else 'from'} {self._text(target)}"
        elif found := re.fullmatch(r"set (.+?) to (.+)", words, re.IGNORECASE):
            target = self._target(found[1])
            total, said = self._value(target, found[2], "value")
            text = f"set {self._text(target)} to {said}"
        else:
            raise Malformed(
                f'"{words}" is no effect. Write: add N to X, take N from X, set X to VALUE, or announce "WORDS".'
            )
        assert target.cell is not None
        lines = [f"{self._code(target)} = {f'max(0, {total})' if target.cell.holds == Count else total}"]
        subject = target.subject
        guard = subject and subject.guard
        if subject and subject.pieces is not PLAYERS:
            self.changes_a_piece = True
            guard = f"game.exists({self._script.name_of(subject.pieces, subject.pieces.rule)}, {subject.code})"
        return Deed([f"if {guard}:", f"    {lines[0]}"] if guard else lines, text, self._is_for_each(target))

    def _announcement(self, words: str) -> Deed:
        declaration = '@rule.event("{words}", seen_by=EVERYONE)\nclass Announced(Event):\n    words: str'
        self._script.engine_names |= {"EVERYONE", "Event"}
        if declaration not in self._script.clauses:
            self._script.clauses.append(declaration)
        return Deed([f"game.happen(Announced({literal(words)}))"], f"announce '{words}'")

    def _find(self, words: str) -> Operand | None:
        typed = tuple(word for word in words_of(words) if word != "the")
        return next((operand for operand in self._operands if words_of(operand.name) in (typed, words_of(words))), None)

    def _operand(self, words: str) -> Operand:
        if operand := self._find(words):
            return operand
        raise unknown("public value", words, (operand.name for operand in self._operands))

    def _target(self, words: str) -> Operand:
        stored = [operand for operand in self._operands if operand.cell]
        target = self._find(words)
        if target is None or target.cell is None:
            raise unknown("public attribute", words, (operand.name for operand in stored))
        return target

    def _code(self, operand: Operand) -> str:
        if operand.cell is None:
            return f"event.{operand.name}"
        cell, subject = self._script.name_of(operand.cell, operand.cell.rule), operand.subject
        if subject is None:
            return f"game[{cell}]"
        if subject.through:
            owner, field = subject.through
            look_up = f"{subject.code} = game[{self._script.name_of(owner, owner.rule)}, event.{field}]"
            self.look_ups += [] if look_up in self.look_ups else [look_up]
        self.looks_at_a_piece |= bool(subject.through) or subject.pieces is not PLAYERS
        return f"game[{cell}, {subject.code}]"

    def _text(self, operand: Operand) -> str:
        if operand.cell is None or operand.subject is None:
            return f"the {operand.name.replace('_', ' ')}"
        subject = operand.subject
        whose = subject.name if subject.code[0] == '"' or subject.name == EACH_PLAYER else f"the {subject.name}"
        return f"the {operand.cell.name.replace('_', ' ')} of {whose.replace('owner of ', 'owner of the ')}"

    def _value(self, operand: Operand, words: str, figure: str, *, bounded: bool = True) -> tuple[str, str]:
        """The code and the words for a value: a die, another operand of the same type, or a constant."""
        if operand.is_number and (die := _DIE.fullmatch(words)):
            return f"game.roll({die[1]})", f"a roll of d{die[1]}"
        other = self._find(words)
        if other and not (other.subject and (other.subject.guard or self._is_for_each(other))):
            alike = other.is_number if operand.is_number else certain(other.notation) is certain(operand.notation)
            if alike:
                return self._code(other), self._text(other)
        value = operand.notation.read(self._view, words)
        if operand.cell and bounded:
            checked(value, operand.cell.holds)
        if operand.is_number and abs(value) > LARGEST_FIGURE:
            raise Malformed(f"A figure may be at most {LARGEST_FIGURE:,}.")
        if operand.is_number:
            return self._script.parameter(figure, value)
        return literal(value), operand.notation.label(self._view, value)

    def _is_for_each(self, operand: Operand) -> bool:
        return operand.subject is not None and operand.subject.name == EACH_PLAYER
