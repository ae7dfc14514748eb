"""What a game whose orders take effect at once tells a front end, beyond what its actions declare.

A guide only words and suggests, from one viewer's view. The rules still judge every order.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from lawspeaker.boards.picture import Picture
from lawspeaker.engine import Action, Event, Player, View, syntax


class Forecast(NamedTuple):
    notes: Sequence[str]
    chances: Sequence[tuple[str, Fraction]] = ()  # of each outcome, the best first


@dataclass(frozen=True)
class Choice:
    """One button."""

    action: Action
    label: str
    detail: str = ""  # such as a price
    group: str = ""  # the word before a row of like buttons
    is_hostile: bool = False
    then: Any = None  # the place to select afterwards, if not the same one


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


class Guide:
    shown_elsewhere: Sequence[object] = ()  # attributes of players that the standings need not list
    always_shown: Sequence[object] = ()  # those that have a column even while they are 0 for all
    answers: tuple[type[Action], ...] = ()  # the kinds of action that only a decision offers

    def __init__(self, view: View) -> None:
        self.view = view

    def choices(self, action: Action) -> Sequence[Choice]:
        """The buttons for what the clicks so far spell out. Those that the rules refuse are dropped."""
        words = syntax.describe(self.view, action)
        return [Choice(action, words[:1].upper() + words[1:])]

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

    def seats(self) -> dict[Player, str]:
        """The players in the order of the standings, each with any word on where they stand."""
        return dict.fromkeys(self.view.players, "")

    def standings(self) -> dict[str, dict[Player, int]]:
        """Columns that are worked out, and so are no attribute."""
        return {}


@dataclass(frozen=True)
class Guided:
    """A catalogue's `board`, with its guide."""

    picture: Callable[[View], Picture | None]
    guide: type[Guide]

    def __call__(self, view: View) -> Picture | None:
        return self.picture(view)


def guide_for(view: View) -> Guide | None:
    board = view.catalogue.board
    return board.guide(view) if isinstance(board, Guided) else None
