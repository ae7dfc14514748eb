"""A sheet of orders that a player is putting together, before it is sent."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from lawspeaker.engine import Action, Admin, Refusal, commands, syntax
from lawspeaker.procedure import bots, sealed_orders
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
        first, *kept = bots.sheet(self._view, [order, *self.orders]).orders or [None]
        replaces_one = first is order and len(kept) == len(self.orders) - 1
        self.replace(self._written([*(kept if replaces_one else self.orders), order]))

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

    def _written(self, orders: Sequence[Any]) -> str:
        return "\n".join(syntax.write(self._view, order) for order in orders) or "hold"

    def _rehearsed(self, text: str) -> list[Action]:
        return [
            order for order in self._admin.rehearse(self._seat.name, text.strip() or "hold") if isinstance(order, Order)
        ]

    def _legal(self, lines: list[str]) -> list[Action]:
        understood: list[Action] = []
        for line in lines:
            with suppress(Refusal):
                understood += [typed.action for typed in commands.read(self._view, line)]
        return list(bots.sheet(self._view, understood).orders)

    def _save(self, draft: str) -> None:
        Seat.objects.filter(pk=self._seat.pk).update(draft=draft)
