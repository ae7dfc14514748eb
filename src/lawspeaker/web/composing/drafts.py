"""The changes that someone is gathering into a proposal. They are kept until it is made, across turns."""

from collections.abc import Sequence

from lawspeaker.engine import Refusal, View, pack, syntax
from lawspeaker.engine.commands import MOST_PARTS
from lawspeaker.engine.values import freeze
from lawspeaker.procedure import changes, proposals
from lawspeaker.procedure.changes import Change, Comparison
from lawspeaker.storage.models import Seat


class Draft:
    def __init__(self, view: View, seat: Seat) -> None:
        self._view = view
        self._seat = seat
        self.changes = view.unpack(freeze(seat.proposal_draft), Change)

    def add(self, more: Sequence[Change]) -> None:
        more = [meant for change in more for meant in change.expanded(self._view) if isinstance(meant, Change)]
        for change in more:
            if refusal := self._view.objection(change):
                raise refusal
        self.changes += [change for change in more if change not in self.changes]
        if len(self.changes) > MOST_PARTS:
            raise Refusal(f"A proposal may make at most {MOST_PARTS} changes.")
        self._save()

    def remove(self, position: int) -> None:
        del self.changes[position : position + 1]
        self._save()

    def discard(self) -> None:
        self.changes = []
        self._save()

    def descriptions(self) -> list[str]:
        return [self._described(change) for change in self.changes]

    def _described(self, change: Change) -> str:
        try:
            return syntax.describe(self._view, change)
        except Refusal as refusal:
            return f"A change that the rules have overtaken: {refusal.reason}"

    def outlook(self, title: str) -> tuple[list[Comparison], str | None]:
        """How the rulebook would change, and what stands in the way."""
        try:
            problem = proposals.impossibility(self._view, self.changes)
            return list(changes.comparisons(self._view, self.changes, title)), problem
        except Refusal as refusal:
            return [], refusal.reason

    def _save(self) -> None:
        Seat.objects.filter(pk=self._seat.pk).update(proposal_draft=[pack(change) for change in self.changes])
