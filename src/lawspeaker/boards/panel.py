"""Cards of facts and buttons, as plain data that a game's guide hands to a front end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from lawspeaker.engine import Action, Event, Player


@dataclass(frozen=True)
class Choice:
    """One button."""

    action: Action
    label: str
    detail: str = ""  # such as a price
    group: str = ""  # the word before a row of like buttons
    is_hostile: bool = False
    then: Any = None  # the place to select afterwards, if not the same one
    closes: bool = False  # whether nothing is selected afterwards
    in_full: str = ""  # for those who hear the page, where the label leans on what is around it


@dataclass(frozen=True)
class Blank:
    """A form, for an action that a button cannot spell out."""

    kind: type[Action]
    label: str
    given: Mapping[str, Any] = field(default_factory=dict)  # fields that are not asked
    typed: Sequence[str] = ()  # fields whose options are only suggestions
    ticks: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # for a list: each part's words and label


@dataclass(frozen=True)
class Row:
    label: str = ""
    note: str = ""
    emblem: str = ""
    player: Player | None = None  # whose colour it bears
    choices: Sequence[Choice] = ()
    blank: Blank | None = None
    dice: Sequence[int] = ()
    due: float | None = None  # a time in the game, to count down to
    tone: Literal["", "leading", "met", "unmet", "step", "sequel"] = ""


@dataclass(frozen=True)
class Panel:
    id: str
    title: str
    rows: Sequence[Row] = ()
    figures: Sequence[tuple[str, str]] = ()  # each a name and a value
    note: str = ""
    rule: str = ""  # the id of the rule that explains it
    is_folded: bool = False
    is_own: bool = False  # whether it says what the viewer has, and not what is going on


class Seen(NamedTuple):
    """An event as the viewer saw it."""

    event: Event
    text: str | None  # its line of history, if it has one


Episode = Sequence[Seen]  # what one command or timer led to
