"""What a game tells a front end about its board, beyond what its actions declare.

A guide only words and suggests, from one viewer's view. The rules still judge every order.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from lawspeaker.boards.panel import Choice, Episode, Panel
from lawspeaker.boards.picture import Picture
from lawspeaker.engine import Action, Event, Kinds, Pieces, Player, View, syntax
from lawspeaker.procedure.sealed_orders import Order


class Forecast(NamedTuple):
    notes: Sequence[str]
    chances: Sequence[tuple[str, Fraction]] = ()  # of each outcome, the best first


class Decision(NamedTuple):
    """A question in the middle of an action."""

    question: str
    place: Any
    choices: Sequence[Choice]


class Rack(NamedTuple):
    """Tiles to spend on an action whose one field is typed freely."""

    title: str
    tiles: str
    kind: type[Action]


class Die(NamedTuple):
    shown: int
    faces: int
    won: bool | None  # None if it was compared with no other


class Throw(NamedTuple):
    """One side's dice."""

    side: str
    player: Player | None
    dice: Sequence[Die]


class Result(NamedTuple):
    player: Player
    is_gain: bool
    words: str


def spoken(view: View, action: Action) -> str:
    return syntax.describe(view, action).replace(f"{view.viewer}'s ", "")


def price_of(view: View, action: Action) -> dict[str, int]:
    for field in action.declared.fields:
        if isinstance(field.notation, Kinds):
            cost = getattr(view[field.notation].get(getattr(action, field.name)), "cost", None)
            if isinstance(cost, dict):
                return {resource: amount for resource, amount in cost.items() if amount}
    return {}


def priced(price: Mapping[str, int]) -> str:
    return ", ".join(f"{amount} {resource}" for resource, amount in price.items())


class Guide:
    picks_numbers = False  # whether `choices` varies an action's numbers, and so needs to be asked only once
    shown_elsewhere: Sequence[
        object
    ] = ()  # attributes of players, and kinds of piece, that the standings need not list
    always_shown: Sequence[object] = ()  # those that have a column even while they are 0 for all
    answers: tuple[type[Action], ...] = ()  # the kinds of action that only a decision offers
    offers_every_action = False  # whether its panels and pages hold all that the game's own rules allow
    lines_recounted = 0  # how far back in the public history `recount` is given

    def __init__(self, view: View) -> None:
        self.view = view

    def choices(self, action: Action) -> Sequence[Choice]:
        """The buttons for what the clicks so far spell out. Those that the rules refuse are dropped."""
        view, fields = self.view, syntax.typed_fields(type(action))
        words, verb = spoken(view, action), syntax.verbs(type(action))[0]
        words = words[:1].upper() + words[1:]
        choice = Choice(
            action, words, priced(price_of(view, action)), closes=not isinstance(action, Order), in_full=words
        )
        if not any(field.required and field.notation.control in ("choice", "number") for field in fields):
            return [choice]
        # Those that differ in a kind or a number stand in one row, without the words that they share.
        for field in fields:
            if field.notation.control == "place" or isinstance(field.notation, Pieces):
                name = field.notation.label(view, getattr(action, field.name)).replace(f"{view.viewer}'s ", "")
                words = re.sub(rf" (?:(?:at|with|on|for) )?{re.escape(name)}", "", words, count=1)
                break
        return [replace(choice, label=words.partition(" ")[2] or words, group=verb.capitalize())]

    def choices_at(self, place: Any) -> Sequence[Choice]:
        """Further buttons for a selected place, whose actions name it in no field of its own."""
        return ()

    def forecast(self, action: Action) -> Forecast | None:
        """What to know before confirming a legal action."""
        return None

    def reach(self, action: Action) -> Collection[Any] | None:
        """Every target that such an action could have, where judging them one by one would be slow."""
        return None

    def route(self, action: Action) -> Sequence[Any]:
        """The places that a legal action passes through, where it does not name them all."""
        return ()

    def decision(self, selected: tuple[int, ...] = ()) -> Decision | None:
        """Its answers may use the pieces that are selected."""
        return None

    def reminders(self) -> Sequence[str]:
        """What the viewer has left to use this turn."""
        return ()

    def rack(self) -> Rack | None:
        return None

    def verdicts(self, action: Action) -> Sequence[tuple[bool, str]]:
        """What is right and wrong with a word for the rack, as it is typed."""
        return ()

    def throws(self, event: Event) -> Sequence[Throw]:
        """The dice to draw for an event that the viewer saw."""
        return ()

    def results(self) -> tuple[str, Sequence[Result]]:
        """A heading, and what came of the last sheets of orders."""
        return "", ()

    def seats(self) -> dict[Player, str]:
        """The players in the order of the standings, each with any word on where they stand."""
        return dict.fromkeys(self.view.players, "")

    def standings(self) -> dict[str, dict[Player, int]]:
        """Columns that are worked out, and so are no attribute."""
        return {}

    def panels(self) -> Sequence[Panel]:
        """Those that go beside the board."""
        return ()

    def recount(self, episodes: Sequence[Episode], picture: Picture) -> Panel | None:
        """What has lately happened, step by step. It may trace that on the picture."""
        return None

    def pages(self) -> dict[str, str]:
        """The game's own pages, each with its title."""
        return {}

    def page(self, name: str) -> Sequence[Panel]:
        """One of `pages` or, for "offices", what the game adds to that page."""
        return ()


@dataclass(frozen=True)
class Guided:
    """A catalogue's `board`, with its guide."""

    picture: Callable[[View], Picture | None]
    guide: type[Guide]

    def __call__(self, view: View) -> Picture | None:
        return self.picture(view)


def guide_for(view: View) -> Guide:
    board = view.catalogue.board
    return board.guide(view) if isinstance(board, Guided) else Guide(view)
