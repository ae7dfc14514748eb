"""Commands that need no board: the lines of a sheet, and what takes one click."""

from dataclasses import dataclass

from lawspeaker.boards.guide import guide_for, price_of, spoken
from lawspeaker.engine import Action, View, forms, syntax
from lawspeaker.engine.events import Field
from lawspeaker.engine.notation import Words, certain
from lawspeaker.procedure.ending import Accept
from lawspeaker.procedure.sealed_orders import Order
from lawspeaker.procedure.standstill import Business


@dataclass(frozen=True)
class Offer:
    action: Action
    command: str
    label: str
    price: dict[str, int]
    help: str

    @classmethod
    def of(cls, view: View, action: Action) -> "Offer":
        return cls(
            action, syntax.write(view, action), spoken(view, action), price_of(view, action), action.declared.help
        )


def prompts(view: View) -> list[Offer]:
    """What takes one click and moves the game along, such as passing."""
    guide = guide_for(view)
    if guide.offers_every_action and view.viewer in view.players:  # one who has left has no panels
        return [Offer.of(view, Accept(view.viewer or ""))] if Accept in forms.available(view) else []
    decision = guide.decision()
    answers = {type(choice.action) for choice in decision.choices} if decision else set()
    return [
        Offer.of(view, kind(view.viewer or ""))
        for kind in forms.available(view)
        if kind is Accept
        or not (syntax.typed_fields(kind) or kind.declared.gathers or issubclass(kind, (Business, Order, *answers)))
    ]


def name_field(action: Action) -> Field | None:
    """An optional name, such as a castle's, which a click cannot give."""
    optional = (field for field in syntax.typed_fields(type(action)) if not field.required)
    return next((field for field in optional if isinstance(certain(field.notation), Words)), None)
