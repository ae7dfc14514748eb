"""Giving orders that take effect at once: select a place and some of its pieces, aim at a target, and confirm.

The whole selection is in the page's address, so a click on the map only ever looks. Buttons give the orders.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode
from xml.etree.ElementTree import tostring

from django.utils.safestring import mark_safe

from lawspeaker.boards.guide import Choice, Guide
from lawspeaker.boards.picture import Picture, draw
from lawspeaker.engine import Action, Malformed, forms, syntax
from lawspeaker.web import squads
from lawspeaker.web.outlines import Outline
from lawspeaker.web.visits import Visit

MOST_TAB_STOPS = 80
MOST_BOLD_TARGETS = 12  # more would hide the terrain
MOST_STEPS = 30


def has_a_control(guide: Guide, picture: Picture, kind: type[Action]) -> bool:
    rack = guide.rack()
    return kind in guide.answers or bool(rack and rack.kind is kind) or Outline.of(picture, kind) is not None


class Aiming:
    def __init__(self, visit: Visit, guide: Guide, picture: Picture) -> None:
        self.guide, self.view, self.picture, self.page = guide, guide.view, picture, visit.url("game")
        asked = visit.request.GET
        self.outlines = [found for kind in forms.available(self.view) if (found := Outline.of(picture, kind))]
        self.place = next(iter(self._places([asked.get("at", "")])), None)
        self.stacks = picture.places[self.place].stacks if self.place is not None else []
        self.squad = squads.read(asked.get("with", ""), self.stacks)
        self.decision = guide.decision(self.squad)
        self.is_routing = "steps" in asked and self.place is not None
        # The last is the target, and any before it are on the way.
        self.path = self._places(asked.getlist("to")[:MOST_STEPS]) if self.place is not None else ()
        self.targets: dict[Any, bool] = {}  # with whether an order there would be hostile

    def context(self) -> dict[str, Any]:
        aim = None
        if self.place is not None:
            self._find_targets()
            aim = self._aim() if self.path and not self.decision else None
        self._draw_places()
        picture, decision = self.picture, self.decision
        return {
            "board": mark_safe(tostring(picture.svg, encoding="unicode")),
            "hint": picture.hint,
            "map": {
                "home": " ".join(map(str, picture.home or ())),
                "legend": picture.legend,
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

    def _link(self, place: Any, squad: Iterable[int] = (), path: Sequence[Any] = (), steps: bool = False) -> str:
        if place is None:
            return self.page
        at, *to = (self.picture.notation.write(self.view, key) for key in (place, *path))
        query = {"at": at, "with": squads.written(squad), "steps": "1" if steps else "", "to": to}
        return f"{self.page}?{urlencode({name: value for name, value in query.items() if value}, doseq=True)}"

    def _legal(self, choices: Iterable[Choice]) -> list[Choice]:
        return [choice for choice in choices if self.view.objection(choice.action) is None]

    def _offered(self, actions: Iterable[Action]) -> list[Choice]:
        return self._legal(choice for action in actions for choice in self.guide.choices(action))

    def _aimed(self, via: tuple[Any, ...]) -> list[list[tuple[Any, Outline, Action]]]:
        """For each kind of action that has a target, each one that it could have."""
        return [
            [(getattr(a, o.target.name), o, a) for a in o.actions(self.view, self.place, self.squad, via)]
            for o in self.outlines
            if o.target and (o.route or not self.is_routing) and (o.squad or not self.squad)
        ]

    def _find_targets(self) -> None:
        for aimed in self._aimed(self.path if self.is_routing else ()):
            if aimed and (reach := self.guide.reach(aimed[0][2])) is not None:
                self.targets = dict.fromkeys(reach, False) | self.targets
                continue
            for target, _, action in aimed:
                if choices := self._offered([action]):
                    self.targets[target] = self.targets.get(target, False) or choices[0].is_hostile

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
            draw(picture.svg, "path", "arrow", d=picture.route([self.place, *route]), marker_end="url(#head)")
        routed = {outline.kind for outline, _ in meant if outline.route}
        may_be_routed = len(route) > 1 and not self.is_routing and any(type(c.action) in routed for c in choices)
        return {
            "name": picture.notation.label(view, target),
            "notes": picture.places[target].notes,
            "stacks": squads.rows(view, picture.places[target].stacks, (), None),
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
        plain = [o for o in self.outlines if not (o.target or o.words) and (pieces or not o.squad)]
        return self._offered(action for outline in plain for action in outline.actions(self.view, place, self.squad))

    def _selection(self) -> dict[str, Any]:
        view, picture = self.view, self.picture
        ready = [piece for stack in self.stacks if stack.takes_orders for piece in stack.pieces]
        may_choose = len(ready) > 1 and any(outline.squad for outline in self.outlines)

        def with_squad(squad: Iterable[int]) -> str:
            return self._link(self.place, squad, self.path, self.is_routing)

        return {
            "name": picture.notation.label(view, self.place),
            "key": picture.notation.write(view, self.place),
            "notes": picture.places[self.place].notes,
            "stacks": squads.rows(view, self.stacks, self.squad, with_squad if may_choose else None),
            "count": len(self.squad),
            "all": may_choose and with_squad(ready),
            "none": with_squad(()),
            "rows": self._rows(self._at(self.place)),
            "has_targets": bool(self.targets),
            "link": self._link(self.place),
            "typed": [
                {
                    "id": o.kind.declared.id,
                    "verb": syntax.verbs(o.kind)[0],
                    "start": o.start.name,
                    "words": o.words.name,
                }
                for o in self.outlines
                if o.words and self.place in (forms.options(view, o.kind) or ())
            ],
        }

    def _rows(self, choices: Iterable[Choice], then: Any = None) -> list[tuple[str, list[dict[str, Any]]]]:
        rows = defaultdict(list)
        for choice in choices:
            place = then if choice.then is None else choice.then
            after = self._link(self.place, self.squad, self.path) if place is None else self._link(place)
            address = f"{self.page}command?{urlencode({'next': after})}"
            rows[choice.group].append(
                {"choice": choice, "command": syntax.write(self.view, choice.action), "url": address}
            )
        return list(rows.items())

    def _draw_places(self) -> None:
        view, picture = self.view, self.picture
        for is_hostile, style in ((False, "reachable"), (True, "reachable hostile")):
            marked = [picture.places[key].outline for key, hostile in self.targets.items() if hostile == is_hostile]
            if marked:
                faint = " faint" if len(marked) > MOST_BOLD_TARGETS else ""
                draw(picture.underlay, "path", style + faint, d="".join(marked))
        aimed = self.decision.place if self.decision else self.path[-1] if self.path else None
        for key, style in ((self.place, "chosen"), (aimed, "aimed")):
            if key is not None:
                draw(picture.svg, "path", style, d=picture.places[key].outline)
        for key, place in picture.places.items():
            lines = [picture.notation.label(view, key), *place.notes]
            for stack in place.stacks:
                whose = f"{stack.owner}: " if stack.owner else ""
                lines.append(
                    f"{whose}{len(stack.pieces)} \N{MULTIPLICATION SIGN} {stack.name} ({', '.join(stack.notes)})"
                )
            is_target = self.is_routing or (key in self.targets and key != aimed and not self.decision)
            spot = draw(
                picture.svg,
                "path",
                "place target" if is_target else "place",
                d=place.outline,
                id=f"at-{picture.notation.write(view, key)}",
                aria_label="\n".join(lines),
                role="button",
            )
            # Tabbing through a thousand places would help nobody.
            if key in self.targets or place.stacks or len(picture.places) <= MOST_TAB_STOPS:
                spot.set("tabindex", "0")
