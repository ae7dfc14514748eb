"""The commands to offer for a click on the board, worked out from the actions' own declarations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lawspeaker.boards.guide import Guide, guide_for
from lawspeaker.boards.picture import Picture
from lawspeaker.engine import Action, Kinds, Notation, Pieces, View, forms, syntax
from lawspeaker.engine.events import Field
from lawspeaker.engine.notation import Several, Words, certain
from lawspeaker.procedure.ending import Accept
from lawspeaker.procedure.sealed_orders import Order
from lawspeaker.procedure.standstill import Business

MOST_OFFERS = 1000  # of one kind of action, for one click


@dataclass(frozen=True)
class Offer:
    action: Action
    command: str
    label: str
    price: dict[str, int]
    help: str

    @classmethod
    def of(cls, view: View, action: Action) -> "Offer":
        label = syntax.describe(view, action).replace(f"{view.viewer}'s ", "")
        return cls(action, syntax.write(view, action), label, _price(view, action), action.declared.help)


def prompts(view: View) -> list[Offer]:
    """What takes one click and moves the game along, such as passing."""
    decision = (guide_for(view) or Guide(view)).decision()
    answers = {type(choice.action) for choice in decision.choices} if decision else set()
    return [
        Offer.of(view, kind(view.viewer or ""))
        for kind in forms.available(view)
        if kind is Accept
        or not (syntax.typed_fields(kind) or kind.declared.gathers or issubclass(kind, (Business, Order, *answers)))
    ]


def for_place(view: View, picture: Picture, place: Any) -> list[Offer]:
    kinds = [kind for kind in forms.available(view) if not _names_a_piece_on(picture, kind)]
    return [Offer.of(view, action) for kind in kinds for action in _pinned(view, kind, picture.notation, place)]


def for_piece(view: View, pieces: Pieces[int], piece: int) -> list[Offer]:
    return [Offer.of(view, action) for kind in forms.available(view) for action in _pinned(view, kind, pieces, piece)]


def is_clickable(picture: Picture, kind: type[Action]) -> bool:
    return _names_a_piece_on(picture, kind) or any(_core(f.notation) is picture.notation for f in kind.declared.fields)


def name_field(action: Action) -> Field | None:
    """An optional name, such as a castle's, which a click cannot give."""
    optional = (field for field in syntax.typed_fields(type(action)) if not field.required)
    return next((field for field in optional if isinstance(certain(field.notation), Words)), None)


def places_in(picture: Picture, action: Action) -> list[Any]:
    """The places that an action names, in order."""
    places: list[Any] = []
    for field in action.declared.fields:
        value = getattr(action, field.name)
        if _core(field.notation) is picture.notation and value is not None:
            places += value if isinstance(certain(field.notation), Several) else [value]
    return places


def piece_in(picture: Picture, action: Action) -> tuple[tuple[Pieces[int], int], Any] | None:
    """The first piece on the board that an action names, and where it stands."""
    where = {piece: key for key, place in picture.places.items() for piece in place.pieces}
    named: list[Any] = [(certain(field.notation), getattr(action, field.name)) for field in action.declared.fields]
    return next(((piece, where[piece]) for piece in named if isinstance(piece[0], Pieces) and piece in where), None)


def way_of(view: View, action: Action) -> str:
    """An action's verb and any kind that it names, such as "move" or "cast Teleport"."""
    kinds = [
        f.notation.label(view, getattr(action, f.name)) for f in action.declared.fields if isinstance(f.notation, Kinds)
    ]
    return " ".join([syntax.verbs(type(action))[0], *kinds])


def further(view: View, picture: Picture, action: Action, *, afresh: bool) -> list[Offer]:
    """The action with each step that could be added to its path, or that could begin a new one."""
    for field in action.declared.fields:
        if isinstance(field.notation, Several) and field.notation.item is picture.notation:
            path = () if afresh else getattr(action, field.name)
            longer = (action.but(**{field.name: (*path, place)}) for place in picture.places)
            return [Offer.of(view, option) for option in longer if view.objection(option) is None]
    return []


def _pinned(view: View, kind: type[Action], notation: Notation[Any], value: Any) -> Sequence[Action]:
    """Every legal action of a kind whose first field of this type has this value."""
    fields = syntax.typed_fields(kind)
    pin = next((at for at, field in enumerate(fields) if certain(field.notation) is notation), None)
    if pin is None:
        return ()

    def complete(chosen: tuple[Any, ...]) -> Iterator[Action]:
        at = len(chosen)
        offered = None
        if at <= pin or any(field.required for field in fields[at:]):
            offered = forms.options(view, kind, chosen) or ()
        else:
            action = forms.completed(view, kind, chosen)
            if view.objection(action) is None:
                yield action
            if at < len(fields) and not isinstance(fields[at].notation, Pieces):
                offered = forms.options(view, kind, chosen) if _core(fields[at].notation).control != "text" else None
        for option in offered or ():
            if at != pin or option == value:
                yield from complete((*chosen, option))

    return list(dict.fromkeys(islice(complete(()), MOST_OFFERS)))


def _names_a_piece_on(picture: Picture, kind: type[Action]) -> bool:
    drawn = {pieces for place in picture.places.values() for pieces, _ in place.pieces}
    return any(field.required and field.notation in drawn for field in kind.declared.fields)


def _core(notation: Notation[Any]) -> Notation[Any]:
    notation = certain(notation)
    return notation.item if isinstance(notation, Several) else notation


def _price(view: View, action: Action) -> dict[str, int]:
    for field in action.declared.fields:
        if isinstance(field.notation, Kinds):
            cost = getattr(view[field.notation].get(getattr(action, field.name)), "cost", None)
            if isinstance(cost, dict):
                return {resource: amount for resource, amount in cost.items() if amount}
    return {}
