"""What a proposal, or a decree of the host, can do to the state of the game."""

import re
from collections.abc import Collection
from typing import Any

from lawspeaker.engine import EVERYONE, Attribute, Count, Event, Game, Malformed, Pieces, Rule, Sender, View, listed
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.errors import unknown
from lawspeaker.engine.notation import Maybe, Verbatim, words_of
from lawspeaker.engine.references import AttributeId, PiecesId, stored_named
from lawspeaker.engine.values import checked
from lawspeaker.procedure import changes, reseeding
from lawspeaker.procedure.changes import Change

rule = Rule("procedure/edits", "Edits", includes=[changes.rule, reseeding.rule])


@rule.action("edit {attribute} [of {key}] to {value}", sender=Sender.EITHER)
class Edit(Change):
    """Give a value to anything that the game keeps, such as a player's gold."""

    attribute: AttributeId
    value: Verbatim
    key: Verbatim | None = None

    def pinned(self, game: View) -> Change:
        cell, key = locate(game, self.attribute, self.key)
        value = cell.notation.write(game, value_for(game, cell, self.value))
        return self.but(value=value, key=cell.keys.write(game, key) if isinstance(cell, Attribute) else None)


@rule.action("add {amount} to {attribute} [of {key}]", sender=Sender.EITHER)
class Add(Change):
    """Raise a number that the game keeps or, with a negative amount, lower it."""

    amount: int
    attribute: AttributeId
    key: Verbatim | None = None

    def pinned(self, game: View) -> Change:
        cell, key = locate(game, self.attribute, self.key)
        return self.but(key=cell.keys.write(game, key) if isinstance(cell, Attribute) else None)


@rule.action("create {pieces} [with {values}]", sender=Sender.EITHER)
class Create(Change):
    """Make a piece, naming its attributes like this: kind = knight, owner = Green, square = 4,2."""

    pieces: PiecesId
    values: Verbatim = ""


@rule.action("destroy {pieces} {piece}", sender=Sender.EITHER)
class Destroy(Change):
    """Take a piece out of the game, setting nothing off."""

    pieces: PiecesId
    piece: Verbatim

    def pinned(self, game: View) -> Change:
        return self.but(piece=str(stored_named(game, self.pieces).read(game, self.piece)))


@rule.event("{what} is now {value}.", seen_by=EVERYONE)
class Edited(Event):
    what: str
    value: str


def locate(game: View, attribute: str, key: str | None) -> tuple[Cell[Any], Any]:
    cell = stored_named(game, attribute)
    if not isinstance(cell, Attribute):
        if key is not None:
            raise Malformed(f'The game has one "{cell.name}", so leave out "of {key}".')
        return cell, None
    if key is None:
        raise Malformed(f'Say whose, or which: "{cell.name} of ...".')
    return cell, cell.keys.read(game, key)


def value_for(game: View, cell: Cell[Any], words: str) -> Any:
    value = cell.notation.read(game, words)
    checked(value, cell.holds)
    return value


@rule.refuse(Edit)
def an_edit_must_fit(game: View, edit: Edit) -> None:
    edit.pinned(game)


@rule.refuse(Add)
def only_numbers_are_added_to(game: View, add: Add) -> str | None:
    cell, _ = locate(game, add.attribute, add.key)
    return None if type(cell.default) in (int, float) else f'"{cell.name}" is not a number.'


@rule.refuse(Create)
def a_new_piece_must_be_whole(game: View, create: Create) -> None:
    _attributes(game, create)


@rule.refuse(Destroy)
def the_piece_must_exist(game: View, destroy: Destroy) -> None:
    destroy.pinned(game)


@rule.carry_out(Edit)
def edit_it(game: Game, edit: Edit) -> None:
    cell, key = locate(game, edit.attribute, edit.key)
    _write(game, cell, key, value_for(game, cell, edit.value))


@rule.carry_out(Add)
def add_to_it(game: Game, add: Add) -> None:
    cell: Any
    cell, key = locate(game, add.attribute, add.key)
    _write(game, cell, key, total(game, cell, key, add.amount))


@rule.carry_out(Create)
def create_it(game: Game, create: Create) -> None:
    values = _attributes(game, create)
    piece = game.create(stored_named(game, create.pieces))
    for attribute, value in values.items():
        game[attribute, piece] = value


@rule.carry_out(Destroy)
def destroy_it(game: Game, destroy: Destroy) -> None:
    pieces = stored_named(game, destroy.pieces)
    game.destroy(pieces, pieces.read(game, destroy.piece))


def total(game: View, cell: Any, key: Any, amount: int) -> Any:
    """A number with an amount added. Refusing would show how small a secret one is, so that stops at 0."""
    value = game[cell, key] + amount
    try:
        return checked(value, cell.holds)
    except Malformed:
        if cell.public:
            raise
        return 0 if cell.holds == Count else game[cell, key]


def _write(game: Game, cell: Any, key: Any, value: Any) -> None:
    game[cell, key] = value
    onlooker = game.view(None)
    if onlooker.sees(cell, key):
        whose = f" of {cell.keys.label(onlooker, key)}" if isinstance(cell, Attribute) else ""
        game.happen(Edited(f"The {cell.name.replace('_', ' ')}{whose}", cell.notation.label(onlooker, value)))


def _attributes(game: View, create: Create) -> dict[Attribute[int, Any], Any]:
    pieces: Pieces[int] = stored_named(game, create.pieces)
    known = {a.name: a for a in game.law.attributes_of[pieces] if isinstance(a, Attribute) and a.keys is pieces}
    typed = assignments(create.values, known)
    values = {known[name]: value_for(game, known[name], words) for name, words in typed.items()}
    needed = [a for a in known.values() if a.default is None and not isinstance(a.notation, Maybe)]
    if missing := [a.name for a in needed if a not in values]:
        raise Malformed(f"A new {pieces.name} needs its {listed(missing)}.")
    return values


def assignments(typed: str, known: Collection[str]) -> dict[str, str]:
    """The words for each name in a list like "owner = Green, square = 4,2"."""
    names = "|".join(re.escape(name).replace("_", "[_ ]") for name in known)
    before, *pairs = re.split(rf'(?:^|, ?| )({names}|\w+) ?= ?(?=(?:[^"]*"[^"]*")*[^"]*$)', typed, flags=re.IGNORECASE)
    if before:
        raise Malformed(f"Give each value a name, like this: {next(iter(known), 'name')} = ...")
    values = {"_".join(words_of(name)): words.strip() for name, words in zip(pairs[::2], pairs[1::2], strict=True)}
    for name in values.keys() - known:
        raise unknown("such value as", name, known)
    return values
