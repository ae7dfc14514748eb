"""A sheet of orders that a player is putting together, before it is sent."""

from contextlib import suppress

from lawspeaker.engine import Action, Admin, Refusal, syntax
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import Order
from lawspeaker.storage.models import Seat


class Sheet:
    """It starts as the sheet last sent this turn. Lines that are no longer legal are left out."""

    def __init__(self, admin: Admin, seat: Seat) -> None:
        self._admin = admin
        self._seat = seat
        self._view = view = admin.view(seat.name)
        self.sent: list[Action] | None = None
        if view[sealed_orders.HAS_SENT, seat.name]:
            self.sent = list(sealed_orders.given_by(view, seat.name, Order))
        self.orders = self._legal(seat.draft.splitlines()) if seat.draft else list(self.sent or ())

    @property
    def text(self) -> str:
        return self._written(self.orders)

    def add(self, order: Action) -> None:
        """Add an order. Where it clashes with one earlier order, such as a unit's first move, it takes its place."""
        try:
            self.replace(self._written([*self.orders, order]))
        except Refusal:
            for earlier in reversed(self.orders):
                with suppress(Refusal):
                    return self.replace(self._written([*(o for o in self.orders if o is not earlier), order]))
            raise

    def remove(self, command: str) -> None:
        lines = self.text.splitlines()
        if command in lines:
            lines.remove(command)
        self.orders = self._legal(lines)
        self._save(self.text)

    def replace(self, text: str) -> None:
        self.orders = self._rehearsed(text)
        self._save(self.text)

    def send(self) -> None:
        self._admin.submit(self._seat.name, self.text)

    def discard(self) -> None:
        self._save("")

    def _written(self, orders: list[Action]) -> str:
        return "\n".join(syntax.write(self._view, order) for order in orders) or "hold"

    def _rehearsed(self, text: str) -> list[Action]:
        return [
            order for order in self._admin.rehearse(self._seat.name, text.strip() or "hold") if isinstance(order, Order)
        ]

    def _legal(self, lines: list[str]) -> list[Action]:
        for _ in range(len(lines)):
            try:
                return self._rehearsed("\n".join(lines))
            except Refusal as refusal:
                lines = [line for number, line in enumerate(lines, 1) if refusal.line and number != refusal.line]
        return []

    def _save(self, draft: str) -> None:
        Seat.objects.filter(pk=self._seat.pk).update(draft=draft)
