"""The orders that start from one place or piece, worked out from the actions' own declarations.

An action starts from its first field that names a place or, where pieces are ordered one by one, a piece. The next
place is its target. A field of several places is its route, and the first of several pieces takes those selected.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lawspeaker.boards.picture import Picture
from lawspeaker.engine import Action, Pieces, View, forms, syntax
from lawspeaker.engine.events import Field
from lawspeaker.engine.notation import Several, Words, certain
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.procedure.sealed_orders import Order

MOST_OFFERS = 1000  # of one kind of action, for one click


@dataclass(frozen=True)
class Outline:
    view: View
    picture: Picture
    kind: type[Action]
    start: Field
    target: Field | None  # for a piece, it may be the route
    route: Field | None
    squad: Field | None
    words: Field | None  # which must be typed, such as a name

    @classmethod
    def of(cls, view: View, picture: Picture, kind: type[Action]) -> "Outline | None":
        fields = syntax.typed_fields(kind)
        places = [field for field in fields if certain(field.notation) is picture.notation]
        movers = [field for field in fields if field.required and field.notation in picture.lone_pieces]
        lists = [(field, field.notation.item) for field in fields if isinstance(field.notation, Several)]
        if not (places or movers) or kind.declared.rule.startswith(GOVERNING):
            return None
        start, *later = *movers[:1], *places
        route = next((field for field, item in lists if item is picture.notation), None)
        outline = cls(
            view,
            picture,
            kind,
            start,
            target=next((field for field in later if field.required or movers), route if movers else None),
            route=route,
            squad=next((field for field, item in lists if isinstance(item, Pieces)), None),
            words=next((field for field in fields if field.required and isinstance(field.notation, Words)), None),
        )
        return outline if outline._clicks_suffice(fields) else None

    def _clicks_suffice(self, fields: Sequence[Field]) -> bool:
        """Anything else, such as a player's own action that needs any number at all, gets an ordinary form."""
        needed = [field for field in fields if field.required and field is not self.start]
        if self.words:
            return needed == [self.words]
        free = (field for field in needed if not forms.offering(self.view, self.kind, field.name))
        return self.squad not in needed and not any(field.notation.control in ("number", "prose") for field in free)

    @property
    def moves_a_piece(self) -> bool:
        return isinstance(self.start.notation, Pieces)

    def starts(self, place: Any, squad: tuple[int, ...]) -> list[Any]:
        """The value of its first field, if this selection gives it one."""
        if self.moves_a_piece:
            return [piece for piece in squad if (self.start.notation, piece) in self.picture.places[place].pieces]
        return [place]

    def origin(self, action: Action) -> Any:
        start = getattr(action, self.start.name)
        if not self.moves_a_piece:
            return start
        piece = (self.start.notation, start)
        return next((key for key, place in self.picture.places.items() if piece in place.pieces), None)

    def steps(self, action: Action) -> tuple[Any, ...]:
        """The places that an action names after its start. The last is its target."""
        route = getattr(action, self.route.name) if self.route else ()
        target = getattr(action, self.target.name) if self.target and self.target is not self.route else None
        return route if target is None else (*route, target)

    def actions(
        self, place: Any, squad: tuple[int, ...], via: tuple[Any, ...] | None = None, *, one_number: bool = False
    ) -> list[Action]:
        """Every way to fill the fields that clicks fill. The rules have not yet judged them.

        `via` is a route that is being chosen step by step.
        """
        fields = syntax.typed_fields(self.kind)
        last = max(at for at, field in enumerate(fields) if field.required or self._is_clicked(field))
        route = None if self.route is self.target else self.route
        extras = {field.name: value for field, value in ((self.squad, squad), (route, via)) if field and value}

        def values(field: Field, chosen: tuple[Any, ...]) -> Sequence[Any]:
            if field is self.start:
                # A sheet may hold much that would come to nothing, so there only what a rule suggests is offered.
                suggested = self._suggested(field, chosen) if issubclass(self.kind, Order) else None
                return [start for start in self.starts(place, squad) if suggested is None or start in suggested]
            if field is self.route is self.target and via is not None:
                return [(*via, step) for step in self.picture.places]
            unset = [] if field.required else [field.default]
            if unset and not self._is_clicked(field):
                return unset
            offered = self._suggested(field, chosen)
            offered = list(field.notation.options(self.view) or ()) if offered is None else offered
            return unset + (offered[:1] if one_number and field.notation.control == "number" else offered)

        def complete(chosen: tuple[Any, ...]) -> Iterator[Action]:
            if len(chosen) > last:
                yield forms.completed(self.view, self.kind, chosen).but(**extras)
                return
            for value in values(fields[len(chosen)], chosen):
                yield from complete((*chosen, value))

        return list(islice(complete(()), MOST_OFFERS))

    def _is_clicked(self, field: Field) -> bool:
        """An optional field is left alone unless it is a place, or a rule suggests values for it on a sheet."""
        on_a_sheet = issubclass(self.kind, Order) and field not in (self.route, self.squad)
        return field in (self.start, self.target) or (
            on_a_sheet and bool(forms.offering(self.view, self.kind, field.name))
        )

    def _suggested(self, field: Field, chosen: tuple[Any, ...]) -> list[Any] | None:
        view, clauses = self.view, forms.offering(self.view, self.kind, field.name)
        offered = dict.fromkeys(value for clause in clauses for value in clause.run(view, view.viewer, *chosen))
        return list(offered) if clauses else None
