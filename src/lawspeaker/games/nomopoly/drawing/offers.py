"""Sharing out what the viewer can do now. Each panel takes its own kinds of action, and none is left over."""

from collections.abc import Callable
from typing import TypeVar

from lawspeaker.boards import ways
from lawspeaker.boards.panel import Row
from lawspeaker.engine import Action, View, forms
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.procedure import bots
from lawspeaker.procedure.money import dollars

A = TypeVar("A", bound=Action)


def price(view: View, action: Action) -> str:
    costs = [dollars(cost)] if (cost := money.price(view, action)) else []
    if isinstance(action, casting.Casting):
        costs.append(f"{casting.mana_cost(view, action):g} ME")
    return ", ".join(costs)


class Offers:
    def __init__(self, view: View) -> None:
        self.view = view
        self.left = [kind for kind in forms.available(view) if not kind.declared.rule.startswith(GOVERNING)]

    def rule_of(self, kind: type[Action]) -> str:
        """The id of the rule in force that answers for it."""
        return short_id(self.view.law.holders[kind.declared.rule].rule.id)

    def claim(self, *kinds: type[Action]) -> bool:
        """For a panel that offers these in a way of its own. Says whether any is open."""
        return bool(self.take(lambda kind: kind in kinds))

    def take(self, belongs: Callable[[type[Action]], bool]) -> list[type[Action]]:
        taken = [kind for kind in self.left if belongs(kind)]
        self.left = [kind for kind in self.left if kind not in taken]
        return taken

    def rows(self, belongs: Callable[[type[Action]], bool]) -> list[Row]:
        found = (ways.row(self.view, kind, self.price) for kind in self.take(belongs))
        return sorted(filter(None, found), key=lambda row: row.blank is not None)

    def of_kinds(self, *families: type[Action]) -> list[Row]:
        return self.rows(lambda kind: issubclass(kind, families))

    def of_rules(self, *ids: str) -> list[Row]:
        return self.rows(lambda kind: self.rule_of(kind) in ids)

    def legal(self, *actions: A) -> list[A]:
        return [action for action in actions if bots.allowed(self.view, action)]

    def price(self, action: Action) -> str:
        return price(self.view, action)
