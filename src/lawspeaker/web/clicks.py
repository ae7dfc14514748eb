"""Selecting things on the board, and turning clicks into orders."""

import json
import re
from typing import Any
from urllib.parse import urlencode
from xml.etree.ElementTree import tostring

from django.utils.safestring import mark_safe
from msgspec.structs import asdict

from lawspeaker.boards.picture import Picture, colour, draw
from lawspeaker.engine import Kinds, Malformed, View, forms, listed, report
from lawspeaker.engine.law import HOUSE
from lawspeaker.engine.notation import words_of
from lawspeaker.web import offers, panels
from lawspeaker.web.offers import Offer
from lawspeaker.web.visits import Visit


class Clicks:
    """What is selected on the board, and what a click on each place would do."""

    def __init__(self, visit: Visit, view: View, picture: Picture, orders: list[Offer]) -> None:
        self.visit, self.view, self.picture, self.orders = visit, view, picture, orders
        self.asked = visit.request.GET
        try:
            self.place = picture.notation.read(view, self.asked.get("at", ""))
        except Malformed:
            self.place = None
        self.targets: dict[Any, Offer] = {}
        self.after_a_click = visit.url("game")

    def context(self) -> dict[str, Any]:
        selection = None if self.place is None else self._selection()
        self._draw_orders()
        self._draw_clicks()
        svg = mark_safe(tostring(self.picture.svg, encoding="unicode"))
        return {"board": svg, "hint": self.picture.hint, "selection": selection}

    def _link(self, place: Any, **more: object) -> str:
        return f"{self.visit.url('game')}?{urlencode({'at': self.picture.notation.write(self.view, place), **more})}"

    def _selection(self) -> dict[str, Any]:
        view, picture = self.view, self.picture
        here = picture.places[self.place]
        keys = {f"{pieces.name}-{piece}": (pieces, piece) for pieces, piece in here.pieces}
        busy = [
            found[0]
            for order in self.orders
            if offers.places_in(picture, order.action) and (found := offers.piece_in(picture, order.action))
        ]
        ordered = {field.notation for kind in forms.available(view) for field in kind.declared.fields}
        # Unless one is asked for, take the first of the viewer's pieces that is not yet going anywhere.
        mine = [
            key
            for key, (pieces, piece) in keys.items()
            if pieces in ordered and pieces.owner and view[pieces.owner, piece] == view.viewer
        ]
        candidates = [self.asked["piece"]] if "piece" in self.asked else [key for key in mine if keys[key] not in busy]
        chosen, for_piece, for_place = None, [], offers.for_place(view, picture, self.place)
        for key in candidates:
            if key in keys and (for_piece := offers.for_piece(view, *keys[key])):
                chosen = key
                break
        return {
            "name": picture.notation.label(view, self.place),
            "notes": here.notes,
            "pieces": [
                {
                    "name": pieces.label(view, piece),
                    "colour": colour(view, view[pieces.owner, piece] if pieces.owner else None),
                    "facts": self._facts(pieces, piece),
                    "link": self._link(self.place, piece="" if key == chosen else key) if key in mine else None,
                    "chosen": key == chosen,
                }
                for key, (pieces, piece) in keys.items()
            ],
            "ways": self._ways(chosen, keys[chosen], for_piece) if chosen else [],
            "piece_offers": _by_verb(
                [offer for offer in for_piece if not offers.places_in(picture, offer.action)],
                keys[chosen][0].label(view, keys[chosen][1]).replace(f"{view.viewer}'s ", "") if chosen else "",
            ),
            "offers": _by_verb(for_place, picture.notation.label(view, self.place)),
            "naming": listed(
                dict.fromkeys(
                    offers.way_of(view, o.action).split()[-1] for o in for_place if offers.name_field(o.action)
                ),
                "or",
            ),
            "link": self._link(self.place, piece=chosen or ""),
        }

    def _facts(self, pieces: Any, piece: int) -> list[str]:
        """A piece's attributes and the figures of its kind, without what its name and place say already."""
        view = self.view
        cells = report.visible_attributes(view, pieces, piece)
        kinds = [view[cell.notation][view[cell, piece]] for cell in cells if isinstance(cell.notation, Kinds)]
        figures = [f"{name} {value}" for kind in kinds for name, value in asdict(kind).items() if type(value) is int]
        plain = [cell for cell in cells if type(cell.default) is not int and not cell.rule.startswith(HOUSE)]
        return [*(kind.name for kind in kinds if figures), *figures, *panels.facts(view, pieces, piece, plain)]

    def _ways(self, key: str, piece: Any, for_piece: list[Offer]) -> list[dict[str, Any]]:
        """The orders that send a piece somewhere, grouped so that one click on the board picks one."""
        view, picture = self.view, self.picture
        ways: dict[str, dict[Any, Offer]] = {}
        for offer in for_piece:
            if places := offers.places_in(picture, offer.action):
                ways.setdefault(offers.way_of(view, offer.action), {}).setdefault(places[-1], offer)
        if not ways:
            return []
        first, first_way = next(iter(ways.items()))
        sample = next(iter(first_way.values())).action
        begun = [
            o.action
            for o in self.orders
            if type(o.action) is type(sample) and offers.piece_in(picture, o.action) == (piece, self.place)
        ]
        if steps := offers.further(view, picture, begun[0] if begun else sample, afresh=not begun):
            ways[f"{first} step by step"] = {offers.places_in(picture, step.action)[-1]: step for step in steps}
        way = self.asked.get("way", first)
        self.targets = ways.get(way, {})
        if way.endswith("step by step"):
            self.after_a_click = self._link(self.place, piece=key, way=way)
        return [
            {"name": name, "link": self._link(self.place, piece=key, way=name), "chosen": name == way} for name in ways
        ]

    def _draw_orders(self) -> None:
        picture = self.picture
        for order in self.orders:
            places, mover = offers.places_in(picture, order.action), offers.piece_in(picture, order.action)
            if places and mover:
                draw(picture.svg, "path", "arrow", d=picture.route([mover[1], *places]), marker_end="url(#head)")
            elif places:
                draw(picture.svg, "path", "ordered", d=picture.places[places[0]].outline)

    def _draw_clicks(self) -> None:
        view, picture = self.view, self.picture
        for key, place in picture.places.items():
            name = picture.notation.label(view, key)
            words = "; ".join([name, *place.notes, *(pieces.label(view, piece) for pieces, piece in place.pieces)])
            if offer := self.targets.get(key):
                values = {"add": offer.command, "during": report.headline(view), "next": self.after_a_click}
                click = {"hx_post": self.visit.url("orders"), "hx_vals": json.dumps(values)}
                draw(picture.underlay, "path", "reachable", d=place.outline)
                style, words = "place target", f"{offer.label}. {words}"
            else:
                click = {"hx_get": self.visit.url("game") if key == self.place else self._link(key)}
                style = "place selected" if key == self.place else "place"
            spot = draw(
                picture.svg,
                "path",
                style,
                d=place.outline,
                id=f"at-{'-'.join(words_of(name))}",
                tabindex=0,
                role="button",
                **click,
            )
            draw(spot, "title", text=words)


def _by_verb(offered: list[Offer], selected: str) -> list[tuple[str, list[tuple[str, Offer]]]]:
    """Buttons in rows, each without the words that its row and the selection say already."""
    rows: dict[str, list[Offer]] = {}
    for offer in offered:
        rows.setdefault(offer.label.split()[0], []).append(offer)

    def short(offer: Offer) -> str:
        return re.sub(rf" (?:at |with |on )?{re.escape(selected)}", "", offer.label, count=1)

    lone = [
        (row[0].label if len(short(row[0]).split()) == 1 else short(row[0]), row[0])
        for row in rows.values()
        if len(row) == 1
    ]
    several = [
        (verb, [(short(o).partition(" ")[2] or verb, o) for o in row]) for verb, row in rows.items() if len(row) > 1
    ]
    return [("", lone), *several] if lone else several
