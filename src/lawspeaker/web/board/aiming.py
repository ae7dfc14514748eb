"""Turning clicks on a board into orders: select a place and some of its pieces, aim at a target, and confirm.

The whole selection is in the page's address, so a click on the board only looks, and buttons give the orders. The one
shortcut is for a piece with a single way to its target, whose order goes on a sheet and so can be taken back.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode
from xml.etree.ElementTree import tostring

from django.utils.safestring import mark_safe

from lawspeaker.boards.guide import Guide
from lawspeaker.boards.panel import Choice
from lawspeaker.boards.picture import Picture, draw
from lawspeaker.engine import Action, Malformed, forms, listed, report, syntax
from lawspeaker.procedure import bots
from lawspeaker.procedure.sealed_orders import Order
from lawspeaker.web.board import offers, squads
from lawspeaker.web.board.outlines import Outline
from lawspeaker.web.visits import Visit

MOST_TAB_STOPS = 100
MOST_BOLD_TARGETS = 12  # more would hide the terrain
MOST_STEPS = 30

Aimed = tuple[Any, Outline, Action]  # an action, after its target and its outline


class Aiming:
    """The guide's view holds `orders`, the sheet that is being put together, as if it had been sent."""

    def __init__(self, visit: Visit, guide: Guide, picture: Picture, orders: Sequence[Action]) -> None:
        self.guide, self.view, self.picture, self.page = guide, guide.view, picture, visit.url("game")
        self.urls = {name: visit.url(name) for name in ("orders", "command")}
        asked, view = visit.request.GET, guide.view
        # An order that clashes with the sheet is still offered, since it takes the place of the one in its way.
        self.judges = [view, bots.with_sheet(view, ())] if orders else [view]
        self.outlines = {kind: found for kind in forms.available(view) if (found := Outline.of(view, picture, kind))}
        self.ordered = [(self.outlines[type(order)], order) for order in orders if type(order) in self.outlines]
        self.place = next(iter(self._places([asked.get("at", "")])), None)
        movers = {outline.start.notation for outline in self.outlines.values()}
        self.stacks = [] if self.place is None else squads.stacks_on(view, picture, self.place, movers)
        self.squad = squads.read(asked["with"], self.stacks) if "with" in asked else self._first_idle_piece()
        self.decision = guide.decision(self.squad)
        self.is_routing = "steps" in asked and self.place is not None
        # The last is the target, and any before it are on the way.
        self.path = self._places(asked.getlist("to")[:MOST_STEPS]) if self.place is not None else ()
        self.targets: dict[Any, bool] = {}  # with whether an order there would be hostile
        self.shortcuts: dict[Any, Action] = {}

    def has_a_control(self, kind: type[Action]) -> bool:
        rack = self.guide.rack()
        return kind in self.outlines or kind in self.guide.answers or bool(rack and rack.kind is kind)

    def context(self) -> dict[str, Any]:
        aim = None
        if self.place is not None:
            self._find_targets()
            aim = self._aim() if self.path and not self.decision else None
        self._draw_orders()
        self._draw_marks()
        self._draw_places()
        picture, decision = self.picture, self.decision
        return {
            "board": mark_safe(tostring(picture.svg, encoding="unicode")),
            "hint": picture.hint,
            "map": {
                "home": " ".join(map(str, picture.home or ())),
                "legend": picture.legend,
                "is_wide": picture.is_wide,
                "aim": self._link(self.place, self.squad, self.path if self.is_routing else (), self.is_routing),
                "is_routing": self.is_routing,
            },
            "reminders": self.guide.reminders(),
            "decision": decision and {"question": decision.question, "rows": self._rows(self._legal(decision.choices))},
            "chosen": None if self.place is None else self._selection(),
            "aim": aim,
        }

    def _places(self, typed: Iterable[str]) -> tuple[Any, ...]:
        with suppress(Malformed):
            return tuple(self.picture.notation.read(self.view, words) for words in typed)
        return ()

    def _first_idle_piece(self) -> tuple[int, ...]:
        """Where pieces are ordered one by one, selecting a place selects one that is not yet going anywhere."""
        busy = {getattr(order, o.start.name) for o, order in self.ordered if o.moves_a_piece and o.steps(order)}
        ready = [piece for stack in self.stacks if stack.takes_orders for piece in stack.pieces if piece not in busy]
        return tuple(ready[:1]) if self.picture.lone_pieces else ()

    def _link(
        self, place: Any, squad: Iterable[int] | None = None, path: Sequence[Any] = (), steps: bool = False
    ) -> str:
        if place is None:
            return self.page
        at, *to = (self.picture.notation.write(self.view, key) for key in (place, *path))
        pieces = "" if squad is None else squads.written(squad) or ("none" if self.picture.lone_pieces else "")
        query = {"at": at, "with": pieces, "steps": "1" if steps else "", "to": to}
        return f"{self.page}?{urlencode({name: value for name, value in query.items() if value}, doseq=True)}"

    def _legal(self, choices: Iterable[Choice]) -> list[Choice]:
        return [choice for choice in choices if any(view.objection(choice.action) is None for view in self.judges)]

    def _offered(self, actions: Iterable[Action]) -> list[Choice]:
        return self._legal(choice for action in actions for choice in self.guide.choices(action))

    def _spelled(self, outline: Outline, place: Any, via: tuple[Any, ...] | None = None) -> list[Aimed]:
        actions = outline.actions(place, self.squad, via, one_number=self.guide.picks_numbers)
        return [(next(reversed(outline.steps(action)), None), outline, action) for action in actions]

    def _aimed(self, via: tuple[Any, ...]) -> list[list[Aimed]]:
        """For each kind of action that has a target, each one that it could have."""
        return [
            [aimed for aimed in self._spelled(o, self.place, via if self.is_routing else None) if aimed[0] is not None]
            for o in self.outlines.values()
            if o.target and (o.route or not self.is_routing) and (o.squad or o.moves_a_piece or not self.squad)
        ]

    def _find_targets(self) -> None:
        ways: dict[Any, list[Choice]] = defaultdict(list)
        for aimed in self._aimed(self.path):
            if aimed and (reach := self.guide.reach(aimed[0][2])) is not None:
                self.targets = dict.fromkeys(reach, False) | self.targets
                continue
            for target, _, action in aimed:
                if choices := self._offered([action]):
                    self.targets[target] = self.targets.get(target, False) or choices[0].is_hostile
                    ways[target] += choices
        if self.picture.lone_pieces and not self.is_routing:
            only = {target: choices[0].action for target, choices in ways.items() if len(choices) == 1}
            self.shortcuts = {target: action for target, action in only.items() if isinstance(action, Order)}

    def _aim(self) -> dict[str, Any] | None:
        view, picture, target = self.view, self.picture, self.path[-1]
        meant = [(o, action) for aimed in self._aimed(self.path[:-1]) for key, o, action in aimed if key == target]
        choices = self._offered(action for _, action in meant)
        if not choices and not self.is_routing and target not in self.targets:
            self.path = ()
            return None
        refusals = (view.objection(action) for _, action in meant)
        route = (choices and self.guide.route(choices[0].action)) or self.path
        if target != self.place or len(route) > 1:
            self._draw_arrow([self.place, *route])
        routed = {outline.kind for outline, _ in meant if outline.route}
        may_be_routed = len(route) > 1 and not self.is_routing and any(type(c.action) in routed for c in choices)
        return {
            "name": picture.notation.label(view, target),
            "notes": picture.places[target].notes,
            "stacks": squads.rows(view, squads.stacks_on(view, picture, target), (), None),
            "forecasts": [
                {"forecast": forecast, "rows": self._rows([choice])}
                for choice in choices
                if (forecast := self.guide.forecast(choice.action))
            ],
            "rows": self._rows([choice for choice in choices if not self.guide.forecast(choice.action)]),
            "refusal": "" if choices else next((r.reason for r in refusals if r), "No order reaches that far."),
            "there": self._rows(self._at(target, pieces=False), then=target),
            "select": self._link(target),
            "cancel": self._link(self.place, self.squad),
            "steps": may_be_routed and self._link(self.place, self.squad, steps=True),
            "back": self.is_routing and self._link(self.place, self.squad, self.path[:-1], steps=True),
        }

    def _at(self, place: Any, *, pieces: bool = True) -> list[Choice]:
        """The orders that need no target, with or without those that are given to pieces."""
        plain = [
            o
            for o in sorted(self.outlines.values(), key=lambda o: not o.moves_a_piece)
            if not ((o.target and o.target.required) or o.words) and (pieces or not (o.squad or o.moves_a_piece))
        ]
        return self._offered(action for o in plain for target, _, action in self._spelled(o, place) if target is None)

    def _selection(self) -> dict[str, Any]:
        view, picture, outlines = self.view, self.picture, self.outlines.values()
        ready = [piece for stack in self.stacks if stack.takes_orders for piece in stack.pieces]
        may_choose = len(ready) > 1 and any(outline.squad for outline in outlines)
        choices = self._at(self.place) + self._legal(self.guide.choices_at(self.place))
        is_mobile = self.targets and any(
            o.route and o.moves_a_piece and o.starts(self.place, self.squad) for o in outlines
        )

        def with_squad(squad: Iterable[int]) -> str:
            if picture.lone_pieces:
                return self._link(self.place, set(squad).difference(self.squad))
            return self._link(self.place, squad, self.path, self.is_routing)

        return {
            "name": picture.notation.label(view, self.place),
            "notes": picture.places[self.place].notes,
            "stacks": squads.rows(
                view, self.stacks, self.squad, with_squad if may_choose or picture.lone_pieces else None
            ),
            "count": len(self.squad),
            "all": may_choose and with_squad(ready),
            "none": with_squad(()),
            "rows": self._rows(choices),
            "naming": listed(dict.fromkeys(_noun(c) for c in choices if offers.name_field(c.action)), "or"),
            "has_targets": bool(self.targets),
            "steps": is_mobile and not self.is_routing and self._link(self.place, self.squad, steps=True),
            "typed": [
                {
                    "id": o.kind.declared.id,
                    "verb": syntax.verbs(o.kind)[0],
                    "start": o.start.name,
                    "value": o.start.notation.write(view, start),
                    "words": o.words.name,
                    "url": self._address(o.kind, self._link(self.place, self.squad)),
                }
                for o in outlines
                if o.words
                for start in o.starts(self.place, self.squad)
                if start in (forms.options(view, o.kind) or ())
            ],
        }

    def _address(self, kind: type[Action], then: str) -> str:
        return f"{self.urls['orders' if issubclass(kind, Order) else 'command']}?{urlencode({'next': then})}"

    def _rows(self, choices: Iterable[Choice], then: Any = None) -> list[tuple[str, list[dict[str, Any]]]]:
        rows = defaultdict(list)
        for choice in choices:
            action, place = choice.action, then if choice.then is None else choice.then
            is_order = isinstance(action, Order)
            if choice.closes or (is_order and self.outlines[type(action)].steps(action)):
                after = self.page
            else:
                after = self._link(self.place, self.squad, self.path) if place is None else self._link(place)
            rows[choice.group].append(
                {
                    "choice": choice,
                    "name": "add" if is_order else "command",
                    "command": syntax.write(self.view, action),
                    "url": self._address(type(action), after),
                }
            )
        return list(rows.items())

    def _draw_arrow(self, places: Sequence[Any]) -> None:
        draw(self.picture.surface(places[0]), "path", "arrow", d=self.picture.route(places), marker_end="url(#head)")

    def _draw_orders(self) -> None:
        for outline, order in () if self.picture.shows_orders else self.ordered:
            origin, steps = outline.origin(order), outline.steps(order)
            if origin is not None and steps:
                self._draw_arrow([origin, *steps])
            elif origin is not None:
                draw(self.picture.svg, "path", "ordered", d=self.picture.places[origin].outline)

    def _draw_marks(self) -> None:
        picture = self.picture
        for is_hostile, style in ((False, "reachable"), (True, "reachable hostile")):
            marked = [picture.places[key] for key, hostile in self.targets.items() if hostile == is_hostile]
            faint = " faint" if len(marked) > MOST_BOLD_TARGETS else ""
            for pane in dict.fromkeys(place.pane for place in marked):
                outlines = "".join(place.outline for place in marked if place.pane is pane)
                draw(picture.underlay if pane is None else pane, "path", style + faint, d=outlines)
        for key, style in ((self.place, "chosen"), (self._aimed_at, "aimed")):
            if key is not None:
                draw(picture.surface(key), "path", style, d=picture.places[key].outline)

    @property
    def _aimed_at(self) -> Any:
        return self.decision.place if self.decision else self.path[-1] if self.path else None

    def _draw_places(self) -> None:
        view, picture, aimed = self.view, self.picture, self._aimed_at
        for key, place in picture.places.items():
            is_target = self.is_routing or (key in self.targets and key != aimed and not self.decision)
            typed = picture.notation.write(view, key)
            slug = re.sub(r"\W+", "-", typed).strip("-")
            spot = draw(
                picture.surface(key),
                "path",
                "place target" if is_target else "place",
                d=place.outline,
                id=f"at-{slug}",
                aria_label="\n".join(
                    [picture.notation.label(view, key), *place.notes, *squads.named(view, picture, key)]
                ),
                role="button",
            )
            if slug != typed:
                spot.set("data-key", typed)
            if order := self.shortcuts.get(key):
                values = {"add": syntax.write(view, order), "during": report.headline(view)}
                spot.attrib |= {"hx-post": self._address(Order, self.page), "hx-vals": json.dumps(values)}
            # Tabbing through a thousand places would help nobody.
            if picture.tab_stops is not None:
                spot.set("tabindex", "0" if key in picture.tab_stops else "-1")
            elif picture.home is None:  # where the arrow keys reach the rest
                is_a_stop = key in self.targets or place.pieces or key == next(iter(picture.places))
                spot.set("tabindex", "0" if is_a_stop else "-1")
            elif key in self.targets or place.pieces or len(picture.places) <= MOST_TAB_STOPS:
                spot.set("tabindex", "0")


def _noun(choice: Choice) -> str:
    return choice.label if choice.group else syntax.verbs(type(choice.action))[0]
