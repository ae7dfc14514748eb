"""CastleNomic's board, as one viewer sees it."""

from collections import Counter, defaultdict
from xml.etree.ElementTree import Element

from lawspeaker.boards.graph_picture import counter
from lawspeaker.boards.grid_picture import SIDE, corner, empty_board
from lawspeaker.boards.picture import Picture, Place, colour, draw
from lawspeaker.engine import View, listed
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import moving
from lawspeaker.games.castle.rules.economy import buildings
from lawspeaker.games.castle.rules.land import board, castle_defence, castles
from lawspeaker.games.castle.rules.land.board import Mark, Square

KEEP = "M9 52V19h8v6h9v-6h8v6h9v-6h8v33z"
AS_TEXT, AS_EMOJI = "\ufe0e", "\ufe0f"  # Unicode's selectors, for symbols that can be drawn either way
MOST_STACKS = 4
LEGEND = (
    ("dotted", "the last moves"),
    ("", "tint: a player's land"),
    ("", "shield: Defence"),
)
SITING_HINT = "Click the square where you want your castle. The others pick theirs at the same time, in secret."
HINT = (
    "Click one of your units, then a square to move it to. Click your castle or your land to buy and build. "
    "Income arrives before you spend, and whatever you cannot afford is skipped."
)


def picture(view: View) -> Picture | None:
    if board.rule.id not in view.law.parts:
        return None
    grid = board.grid(view)
    drawn = empty_board(grid, board.SQUARES)
    drawn.hint = SITING_HINT if view.viewer and view[castles.MUST_SITE, view.viewer] else HINT
    drawn.legend = LEGEND
    trails, figures = draw(drawn.svg, "g"), draw(drawn.svg, "g")
    marks = defaultdict(list)
    for mark in board.marks(view):
        marks[mark.square].append(mark)
    for square, place in drawn.places.items():
        cell = Element("g", transform="translate({} {})".format(*corner(grid, square)))
        _land(view, drawn.underlay, cell, square, place)
        _castle(view, cell, square, place)
        _emblems(view, cell, square, place, marks[square])
        _units(view, cell, square, place)
        place.pieces += [(buildings.BUILDINGS, building) for building in buildings.at(view, square)]
        if len(cell):
            figures.append(cell)
    for unit, trail in view.items(moving.TRAIL):
        draw(trails, "path", f"trail {colour(view, view[units.OWNER, unit])}", d=drawn.route(trail))
    return drawn


def _land(view: View, layer: Element, cell: Element, square: Square, place: Place) -> None:
    claimants = castles.claimants(view, square)
    if owner := castles.owner(view, square):
        draw(layer, "path", f"land {colour(view, owner)}", d=place.outline)
        if not castles.lord_of(view, square):
            counter(cell, colour(view, owner), 4.5, f"stake {colour(view, owner)}", 7 + 53j)
        place.notes.append(f"{owner}'s land")
    elif claimants:
        draw(layer, "path", "land disputed", d=place.outline)
        place.notes.append(f"In dispute between {listed(claimants)}")


def _castle(view: View, cell: Element, square: Square, place: Place) -> None:
    if lord := castles.lord_of(view, square):
        defence = view[castle_defence.DEFENCE, lord]
        draw(cell, "path", f"keep {colour(view, lord)}", d=KEEP)
        place.notes.append(f"{view[castles.NAME, lord]}{f', Defence {defence}' if defence else ''}")
        if defence:
            draw(cell, "path", "shield", d="M44 2h14v9q0 6-7 8q-7-2-7-8z")
            draw(cell, "text", "defence", str(defence), x=51, y=10)
        if not units.at(view, square):
            counter(cell, colour(view, lord), 7, "arms", 30 + 39j)
    elif view.viewer and (pick := view[castles.PICK, view.viewer]) and pick[0] == square:
        draw(cell, "path", f"keep planned {colour(view, view.viewer)}", d=KEEP)
        place.notes.append("Your pick")


def _emblems(view: View, cell: Element, square: Square, place: Place, marks: list[Mark]) -> None:
    """Buildings and marks in a row along the top. On an empty square, the first mark takes the middle."""
    place.notes += [mark.meaning for mark in marks]
    symbols = [view[buildings.KINDS][kind].symbol for kind in view.each(buildings.TYPE, buildings.at(view, square))]
    lord = castles.lord_of(view, square)
    if marks and not (symbols or lord or units.at(view, square)):
        draw(cell, "text", "landmark", marks.pop(0).symbol, x=SIDE // 2, y=SIDE // 2)
    symbols += [mark.symbol for mark in marks]
    for at, symbol in enumerate(symbols):
        x = 10 + at * min(17, (24 if lord else 40) / max(len(symbols) - 1, 1))
        draw(cell, "circle", "plinth", cx=x, cy=10, r=9)
        draw(cell, "text", "emblem", symbol + AS_EMOJI, x=x, y=10)


def _units(view: View, cell: Element, square: Square, place: Place) -> None:
    """One disc for each stack of like units."""
    here = units.at(view, square)
    if not here:
        return
    place.pieces += [(units.UNITS, unit) for unit in here]
    stacks = Counter((view[units.OWNER, unit], units.kind_of(view, unit).symbol) for unit in here)
    shown = stacks.most_common(MOST_STACKS)
    radius = (14, 12, 9.5, 8.5)[len(shown) - 1]
    spacing = min(radius * 2 + 1, (SIDE - 2 * radius - 2) / max(len(shown) - 1, 1))
    for at, ((owner, symbol), count) in enumerate(shown):
        x = SIDE / 2 + (at - (len(shown) - 1) / 2) * spacing
        disc = draw(cell, "g", f"unit {colour(view, owner)}", transform=f"translate({x:g} 39) scale({radius / 14:.2f})")
        counter(disc, colour(view, owner), 14)
        draw(disc, "text", "symbol", symbol + AS_TEXT, y=0)
        if count > 1:
            draw(disc, "circle", "badge", cx=10, cy=11, r=8)
            draw(disc, "text", "count", str(count), x=10, y=11)
