"""What every part of the bot needs to know of its own position."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any

from lawspeaker.engine import Action, Rule, View, core
from lawspeaker.engine.events import Field
from lawspeaker.games.nomopoly.rules.board import boards, features
from lawspeaker.games.nomopoly.rules.fighting.honor import HONOR
from lawspeaker.games.nomopoly.rules.government import victory_conditions
from lawspeaker.games.nomopoly.rules.magic import mana
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.travel.laps import LAPS
from lawspeaker.procedure import bots, money

POCKET_MONEY = 1000  # kept back for fines and funerals
VICTORY_FUND = 5000  # and this too, until it has a Rare item and some Honor

# What it types into fields that offer nothing, by their names.
GUESSES: dict[str, Sequence[Any]] = {
    "amount": (50, 100, 200, 500),
    "toll": (0, 100, 250),
    "name": ("Whirligig", "Boomerang", "Gizmo", "Hopscotch", "Sundial", "Tollgate", "Windfall", "Zigzag"),
    "description": ("It hums.", "It folds flat.", "It works best in the rain."),
    "value": ("breakfast", "ocean", "thimble", "weather"),
}


class Seat:
    """One look at the game. Nothing changes while it lasts, so answers are kept."""

    def __init__(self, view: View, chance: Random) -> None:
        self.view, self.chance, self.me = view, chance, view.viewer or ""
        self.square = view[boards.SQUARE, self.me]
        self.carried = items.counts(view, self.me)

    def sometimes(self, share: float) -> bool:
        return self.chance.random() < share

    def knows(self, rule: Rule) -> bool:
        holder = self.view.law.holders.get(rule.id)
        return holder is not None and holder.shows_to(self.me)

    def first_allowed(self, wishes: Iterable[Action | None]) -> Action | None:
        return next((wish for wish in wishes if wish and bots.allowed(self.view, wish)), None)

    def improvise(self, kind: type[Action]) -> Action | None:
        return bots.improvise(self.view, kind, self.chance, _guesses) if bots.may(self.view, kind) else None

    @cached_property
    def among_bots(self) -> bool:
        return not core.people(self.view)

    @cached_property
    def rarities(self) -> int:
        kinds = self.view[items.KINDS]
        return sum(count for kind, count in self.carried.items() if kind in kinds and kinds[kind].rare)

    @cached_property
    def mana(self) -> float:
        return mana.mana(self.view, self.me)

    @cached_property
    def money(self) -> int:
        return money.spendable(self.view, self.me)

    @cached_property
    def needs_more_than_laps(self) -> bool:
        return self.knows(victory_conditions.rule)

    @property
    def lacks_a_rarity(self) -> bool:
        return self.needs_more_than_laps and not self.rarities

    @property
    def lacks_honor(self) -> bool:
        return self.needs_more_than_laps and self.view[HONOR, self.me] < 1

    @property
    def spare_money(self) -> int:
        return self.money - POCKET_MONEY - VICTORY_FUND * (self.lacks_a_rarity or self.lacks_honor)

    @cached_property
    def laps_to_go(self) -> int:
        """Until the other conditions of victory are all that is left."""
        return self.view[victory_conditions.LAPS_NEEDED] - self.view[LAPS, self.me]

    @property
    def is_past_halfway(self) -> bool:
        """What it gathers for its victory before then would mostly be lost again."""
        return self.laps_to_go <= self.view[LAPS, self.me]

    @cached_property
    def laps_behind(self) -> int:
        return max(self.view[LAPS, player] for player in self.view.players) - self.view[LAPS, self.me]

    @cached_property
    def wanted_features(self) -> set[str]:
        """Where it has business that its victory waits on."""
        wanted = {features.STORE: self.lacks_a_rarity, features.BANK: self.lacks_honor}
        return {feature for feature, is_wanted in wanted.items() if is_wanted and self.is_past_halfway}

    @cached_property
    def needs_only_a_twin(self) -> bool:
        is_near = self.needs_more_than_laps and self.laps_to_go <= 0
        return is_near and victory_conditions.unmet(self.view, self.me) == ("a twin",)


def _guesses(field: Field) -> Sequence[Any]:
    return GUESSES.get(field.name) or bots.small_numbers(field)
