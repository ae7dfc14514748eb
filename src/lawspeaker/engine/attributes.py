"""Declarations of state: kinds of piece, and the attributes and variables that rules keep."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from lawspeaker.engine.audience import EVERYONE, OWNER, Audience
from lawspeaker.engine.errors import Ambiguous, Malformed, unknown
from lawspeaker.engine.notation import Notation, Row, notation_for, unquoted, words_of
from lawspeaker.engine.values import listed

if TYPE_CHECKING:
    from lawspeaker.engine.view import View

K = TypeVar("K")
V = TypeVar("V")

HOST = "host"


class Stored:
    """Anything that has a table in the state."""

    default: Any = None

    def __init__(self, rule: str, name: str, seen_by: Audience) -> None:
        self.id = f"{rule}.{name}"
        self.rule = rule
        self.name = name
        self.seen_by = seen_by
        self.pieces: Sequence[Pieces[Any] | None] = ()  # for each part of a key, what it names

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    @property
    def public(self) -> bool:
        return self.seen_by is EVERYONE and all(p is None or p.seen_by is EVERYONE for p in self.pieces)

    @property
    def owners_secret_about(self) -> Pieces[Any] | None:
        """For the commonest secret, which only the owner of a public piece sees: that kind of piece."""
        pieces = self.pieces[0] if self.seen_by is OWNER and len(self.pieces) == 1 else None
        return pieces if pieces and pieces.seen_by is EVERYONE else None


class Pieces(Stored, Notation[K]):
    """A kind of thing that is created and destroyed in play. Each piece is a plain id."""

    control = "piece"
    label_is_fixed = False

    def __init__(self, rule: str, name: str, seen_by: Audience) -> None:
        super().__init__(rule, name, seen_by)
        self.pieces = (self,)
        self.owner: Attribute[K, Any] | None = None

    def read(self, view: View, text: str) -> Any:
        typed = unquoted(text)
        number = typed.lower().removeprefix(self.name).strip(" #")
        if number.isdecimal():
            piece: Any = int(number[:18])
            if not (view.exists(self, piece) or (self, piece) in view._supposed):
                raise Malformed(f"There is no {self.name} {piece}.")
            return piece
        labels = {piece: self.label(view, piece) for piece in view.all(self)}
        wanted = set(words_of(typed))
        matches = [piece for piece, label in labels.items() if wanted and wanted <= set(words_of(label))]
        if self.owner is not None:
            matches = [piece for piece in matches if view[self.owner, piece] == view.viewer] or matches
        if not matches:
            raise unknown(self.name, typed, labels.values())
        exact = [piece for piece in matches if labels[piece].casefold().endswith(typed.casefold())]
        matches = exact if len(exact) == 1 else matches
        if len(matches) > 1:
            candidates = listed((f"{labels[piece]} (#{piece})" for piece in matches[:8]), "or")
            raise Ambiguous(f'"{typed}" could be {candidates}. Give its number.')
        return matches[0]

    def label(self, view: View, value: K) -> str:
        naming = view._state.law.naming.get(self)
        return str(naming.run(view, value)) if naming and view.exists(self, value) else f"{self.name} {value}"

    def options(self, view: View) -> Sequence[K]:
        return view.all(self)


class Players(Pieces[str]):
    """Seats. A player's id is their name."""

    control = "player"
    label_is_fixed = True

    def read(self, view: View, text: str) -> str:
        typed = unquoted(text)
        for player in view.players:
            if player.casefold() == typed.casefold():
                return player
        raise unknown("player", typed, view.players)

    def write(self, view: View, value: str) -> str:
        return value if value.isalnum() else f'"{value}"'

    def label(self, view: View, value: str) -> str:
        return self.spell(value)

    def spell(self, value: str) -> str:
        return "the host" if value == HOST else value


PLAYERS = Players("engine/core", "player", EVERYONE)
Player = Annotated[str, PLAYERS]


class Cell(Stored, Generic[V]):
    def __init__(self, rule: str, name: str, holds: Any, default: Any, seen_by: Audience) -> None:
        super().__init__(rule, name, seen_by)
        self.holds = holds
        self.notation: Notation[V] = notation_for(holds)
        self.default = default


class Attribute(Cell[V], Generic[K, V]):
    """One value for each key: `game[GOLD, player]`."""

    def __init__(self, rule: str, name: str, of: Any, holds: Any, default: Any, seen_by: Audience) -> None:
        super().__init__(rule, name, holds, default, seen_by)
        self.of = of
        self.keys: Notation[K] = notation_for(of)
        parts = self.keys.parts if isinstance(self.keys, Row) else [self.keys]
        self.pieces = [part if isinstance(part, Pieces) else None for part in parts]
        # For a value that grows with time and is written only now and then: what it has come to.
        self.brought_up_to_date: Callable[[View, K], V] | None = None

    def shown(self, view: View, key: K) -> V:
        return self.brought_up_to_date(view, key) if self.brought_up_to_date else view[self, key]


class Variable(Cell[V]):
    """One value for the whole game: `game[TURN]`."""

    def value_in(self, view: View) -> V:
        return view[self, None]  # type: ignore[index]
