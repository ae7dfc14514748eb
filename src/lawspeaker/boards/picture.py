"""A board as SVG, with the places on it that can be clicked.

Colours come from the page's style sheet, by class. Text is escaped as the SVG is written out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from lawspeaker.engine import PLAYERS, Notation, Pieces, Player, View

COLOURS = ("green", "red", "blue", "pink", "orange", "purple", "teal", "grey")


@dataclass(frozen=True)
class Stack:
    """Pieces on one place that are alike in all that the viewer knows."""

    name: str
    owner: Player | None
    notes: tuple[str, ...]
    pieces: tuple[int, ...]
    takes_orders: bool  # from this viewer
    is_named: bool = False  # whether it is one piece, called by its own name


@dataclass
class Place:
    outline: str  # an SVG path
    notes: list[str] = field(default_factory=list)  # what is there, besides pieces
    pieces: list[tuple[Pieces[int], int]] = field(default_factory=list)
    stacks: list[Stack] = field(default_factory=list)
    pane: Element | None = field(default=None, compare=False)  # its own SVG, in a picture that has several


@dataclass
class Picture:
    svg: Element  # or an element that holds several panes
    underlay: Element  # above the ground and below the pieces, for marking places
    notation: Notation[Any]  # how its places are named in commands
    places: dict[Any, Place]
    route: Callable[[Sequence[Any]], str]  # an SVG path through some places
    hint: str = ""
    home: tuple[int, int, int, int] | None = None  # left, top, width and height of what a map that pans shows first
    legend: Sequence[tuple[str, str]] = ()  # a class of the style sheet, and what it means
    shows_orders: bool = False  # whether it draws the viewer's sheet itself
    is_wide: bool = False  # whether it takes the page's whole width, with the cards below it
    tab_stops: Sequence[Any] | None = None  # the places that Tab stops at, where arrow keys reach the rest

    def surface(self, place: Any) -> Element:
        pane = self.places[place].pane
        return self.svg if pane is None else pane

    @cached_property
    def lone_pieces(self) -> set[Pieces[int]]:
        """The kinds of piece that are listed and ordered one by one: all, on a board that has no stacks."""
        places = self.places.values()
        return set() if any(place.stacks for place in places) else {kind for p in places for kind, _ in p.pieces}


def draw(parent: Element, tag: str, style: str = "", text: str | None = None, **attributes: object) -> Element:
    named = {name.replace("_", "-"): f"{v:g}" if isinstance(v, float) else str(v) for name, v in attributes.items()}
    element = SubElement(parent, tag, ({"class": style} if style else {}) | named)
    element.text = text
    return element


def canvas(left: float, top: float, width: float, height: float) -> Element:
    svg = Element("svg", {"class": "board", "viewBox": f"{left:g} {top:g} {width:g} {height:g}"})
    head = draw(draw(svg, "defs"), "marker", id="head", viewBox="0 0 10 10", refX=6, refY=5, markerWidth=3.2,
                markerHeight=3.2, orient="auto")  # fmt: skip
    draw(head, "path", "head", d="M0 0L10 5L0 10z")
    return svg


def colour(view: View, player: Player | None) -> str:
    """A seat keeps its colour when others leave. Players who are named after colours get those."""
    if player is None or not view.exists(PLAYERS, player):
        return "nobody"
    if player.lower() in COLOURS:
        return player.lower()
    named = {other.lower(): other for other in view.players}
    while True:  # whoever has taken this seat's colour leaves that of their own seat free
        seat: int = view[PLAYERS, player]  # type: ignore[index]
        if (own := COLOURS[(seat - 1) % len(COLOURS)]) not in named:
            return own
        player = named.pop(own)
