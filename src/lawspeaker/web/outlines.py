"""The orders that start from one place, worked out from the actions' own declarations.

An action's first field that names a place is where it starts, and a second is its target. A field of several places is
its route, and the first of several pieces takes those that are selected.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lawspeaker.boards.picture import Picture
from lawspeaker.engine import Action, Pieces, View, forms, syntax
from lawspeaker.engine.events import Field
from lawspeaker.engine.law import GOVERNING
from lawspeaker.engine.notation import Several, Words, certain
from lawspeaker.web.offers import MOST_OFFERS


@dataclass(frozen=True)
class Outline:
    kind: type[Action]
    start: Field
    target: Field | None
    route: Field | None
    squad: Field | None
    words: Field | None  # which must be typed, such as a name

    @classmethod
    def of(cls, picture: Picture, kind: type[Action]) -> "Outline | None":
        fields = syntax.typed_fields(kind)
        places = [field for field in fields if certain(field.notation) is picture.notation]
        lists = [(field, field.notation.item) for field in fields if isinstance(field.notation, Several)]
        if not places or kind.declared.rule.startswith(GOVERNING):
            return None
        outline = cls(
            kind,
            start=places[0],
            target=next((field for field in places[1:] if field.required), None),
            route=next((field for field, item in lists if item is picture.notation), None),
            squad=next((field for field, item in lists if isinstance(item, Pieces)), None),
            words=next((field for field in fields if field.required and isinstance(field.notation, Words)), None),
        )
        return outline if outline._clicks_suffice(fields) else None

    def _clicks_suffice(self, fields: Sequence[Field]) -> bool:
        """Anything else, such as a player's own action that needs a number, gets an ordinary form."""
        needed = [field for field in fields if field.required and field is not self.start]
        if self.words:
            return needed == [self.words]
        return not any(field.notation.control in ("number", "prose") or field is self.squad for field in needed)

    def actions(self, view: View, place: Any, squad: tuple[int, ...], route: tuple[Any, ...] = ()) -> list[Action]:
        """Every way to fill the fields that must be filled. The rules have not yet judged them."""
        fields = syntax.typed_fields(self.kind)
        last = max(at for at, field in enumerate(fields) if field.required or field is self.start)
        extras = {field.name: value for field, value in ((self.squad, squad), (self.route, route)) if field and value}

        def complete(chosen: tuple[Any, ...]) -> Iterator[Action]:
            if len(chosen) > last:
                yield forms.completed(view, self.kind, chosen).but(**extras)
                return
            field = fields[len(chosen)]
            for value in [place] if field is self.start else self._offered(view, field, chosen):
                yield from complete((*chosen, value))

        return list(islice(complete(()), MOST_OFFERS))

    def _offered(self, view: View, field: Field, chosen: tuple[Any, ...]) -> Sequence[Any]:
        if not field.required:
            return [field.default]
        if clauses := forms.offering(view, self.kind, field.name):
            return list(dict.fromkeys(value for clause in clauses for value in clause.run(view, view.viewer, *chosen)))
        return field.notation.options(view) or ()
