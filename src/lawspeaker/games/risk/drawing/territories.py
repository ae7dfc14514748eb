"""The map, as one viewer knows it."""

from collections import Counter, defaultdict
from xml.etree.ElementTree import Element

from lawspeaker.boards import hex_picture
from lawspeaker.boards.graph_picture import counter
from lawspeaker.boards.hex_picture import Pixel, inner_outline
from lawspeaker.boards.picture import Picture, Place, Stack, colour, draw
from lawspeaker.engine import Player, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory

AS_TEXT = "\ufe0e"  # Unicode's selector, for symbols that could be drawn as emoji
MOST_DISCS = 3  # in one layer of a hex
MOST_EMBLEMS = 3
LETTERS_ACROSS = 9  # of a caption, before it is squeezed
HINT = "Click a territory of yours to give its units orders. Drag the map to move it, and scroll or pinch to zoom."


def picture(view: View) -> Picture | None:
    territories = hex_map.territories(view)
    if not territories:
        return None
    maps = [
        {t: hex_map.position(view, t) for t in territories if hex_map.map_of(t) == which}
        for which in hex_map.maps(view)
    ]
    at = hex_picture.centres(maps)
    marks = {territory: hex_map.marks(view, territory) for territory in territories}
    has_units = units.rule.id in view.law.parts
    home = units.realm(view, view.viewer) if has_units and view.viewer else []
    drawn = hex_picture.empty_map(at, {t: _ground(marks[t]) for t in territories}, hex_map.TERRITORIES, home)
    drawn.hint, drawn.legend = HINT, _legend([mark for each in marks.values() for mark in each])
    for route in sorted({mark.route for each in marks.values() for mark in each if mark.route}):
        draw(drawn.underlay, "path", "lane", d=drawn.route(route))
    borders, lettering, figures = draw(drawn.svg, "g"), draw(drawn.svg, "g", "lettering"), draw(drawn.svg, "g")
    for others in maps[1:]:
        drawn.legend = [*drawn.legend, ("", "The parallel universe lies to the right.")]
        left, top, width, _ = hex_picture.bounds((at[t] for t in others), hex_picture.ROW)
        draw(figures, "text", "map-title", "The parallel universe", x=left + width // 2, y=top)
    realms: dict[Player, str] = defaultdict(str)
    for territory, place in drawn.places.items():
        place.notes += [mark.meaning for mark in marks[territory]]
        place.pieces += [(buildings.BUILDINGS, building) for building in buildings.at(view, territory)]
        _write(view, lettering, territory, at[territory], marks[territory])
        _emblems(figures, at[territory], [mark for mark in marks[territory] if mark.style == "symbol"])
        if units.at(view, territory):
            _garrison(view, figures, territory, at[territory], place)
            if holder := units.holder(view, territory):
                realms[holder] += inner_outline(at[territory])
    for holder, border in realms.items():
        draw(borders, "path", "halo", d=border)
        draw(borders, "path", f"realm {colour(view, holder)}", d=border)
    if has_units and (vacant := _open_to_the_reserve(view, territories)):
        draw(borders, "path", "vacant", d="".join(inner_outline(at[territory]) for territory in vacant))
        drawn.legend = [*drawn.legend, ("vacant", "open to your reserve")]
    return drawn


def _ground(marks: tuple[Mark, ...]) -> str:
    return " ".join(f"{mark.style}-{mark.value}" for mark in marks if mark.style in ("terrain", "height"))


def _legend(marks: list[Mark]) -> list[tuple[str, str]]:
    styles = {mark.style for mark in marks}
    entries = {
        "height": ("heights", "darker is higher"),
        "route": ("lane", "shipping path"),
        "figure": ("survey", "resources; r3 means last seen in round 3"),
    }
    return [entry for style, entry in entries.items() if style in styles]


def _open_to_the_reserve(view: View, territories: list[Territory]) -> list[Territory]:
    me = view.viewer
    if me is None or view[turns.ON_TURN] != me or view.bar(units.Place, me):
        return []
    permitted = (t for t in territories if units.may_place(view, me, t) and not units.holder(view, t))
    return [territory for territory in permitted if not view.objection(units.Place(me, territory))]


def _write(view: View, layer: Element, territory: Territory, centre: Pixel, marks: tuple[Mark, ...]) -> None:
    x, y = centre
    caption = hex_map.caption(view, territory)
    squeezed = {"textLength": 56, "lengthAdjust": "spacingAndGlyphs"} if len(caption) > LETTERS_ACROSS else {}
    draw(layer, "text", "", caption, x=x, y=y - 21).attrib |= {name: str(value) for name, value in squeezed.items()}
    for mark in [mark for mark in marks if mark.style == "figure"][:1]:
        seen = view[harvesting.LAST_SEEN, (view.viewer or "", territory)] if mark.stale else None
        words = f"{mark.value} r{seen}" if seen else mark.value
        draw(layer, "text", "survey stale" if mark.stale else "survey", words, x=x, y=y + 21)


def _emblems(layer: Element, centre: Pixel, marks: list[Mark]) -> None:
    """Down the left side of the hex."""
    for at, mark in enumerate(marks[:MOST_EMBLEMS]):
        x, y = centre[0] - 26, centre[1] - 15 + 15 * at
        symbol = "…" if at == MOST_EMBLEMS - 1 and len(marks) > MOST_EMBLEMS else mark.value + AS_TEXT
        emblem = draw(layer, "g", "stale" if mark.stale else "")
        draw(emblem, "circle", "plinth", cx=x, cy=y, r=8)
        draw(emblem, "text", "emblem", symbol, x=x, y=y)


def _garrison(view: View, layer: Element, territory: Territory, centre: Pixel, place: Place) -> None:
    """Surface units stand in the middle, and those in space fly down the right side."""
    alike: dict[tuple[str, Player | None, tuple[str, ...], bool], list[int]] = defaultdict(list)
    discs: dict[bool, Counter[tuple[Player | None, str, bool]]] = {True: Counter(), False: Counter()}
    for unit in units.at(view, territory):
        owner, kind, is_busy = view[units.OWNER, unit], units.kind_of(view, unit), bool(units.busy(view, unit))
        notes = (f"attack {kind.attack}", f"defence {kind.defence}", *units.notes(view, unit))
        alike[units.title(view, unit), owner, notes, is_busy].append(unit)
        discs[kind.layer == units.SURFACE][owner, kind.symbol, is_busy] += 1
        place.pieces.append((units.UNITS, unit))
    place.stacks += [
        Stack(title, owner, notes, tuple(squad), takes_orders=bool(owner) and owner == view.viewer and not is_busy)
        for (title, owner, notes, is_busy), squad in alike.items()
    ]
    for on_surface, stacks in discs.items():
        shown = stacks.most_common()
        if len(shown) > MOST_DISCS:
            rest = shown[MOST_DISCS - 1 :]
            owners = {owner for (owner, _, _), _ in rest}
            shown[MOST_DISCS - 1 :] = [
                ((owners.pop() if len(owners) == 1 else None, "…", False), sum(n for _, n in rest))
            ]
        for at, ((owner, symbol, is_busy), count) in enumerate(shown):
            if on_surface:
                scale = (0.95, 0.78, 0.6)[len(shown) - 1]
                x, y = centre[0] + (at - (len(shown) - 1) / 2) * 30 * scale, centre[1]
            else:
                scale, x, y = 0.58, centre[0] + 26, centre[1] - 18 + 18 * at
            style = f"unit {colour(view, owner)}{' busy' if is_busy else ''}"
            disc = draw(layer, "g", style, transform=f"translate({x:g} {y})scale({scale})")
            if not on_surface:
                draw(disc, "ellipse", "orbit", rx=24, ry=9, transform="rotate(-25)")
            counter(disc, colour(view, owner), 14)
            draw(disc, "text", "symbol" if len(symbol) == 1 else "symbol long", symbol)
            if count > 1:
                width = 8 + 8 * len(str(count))
                draw(disc, "rect", "badge", x=12 - width // 2, y=1, width=width, height=16, rx=8)
                draw(disc, "text", "count", str(count), x=12, y=9)
