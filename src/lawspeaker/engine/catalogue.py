"""A game as it is published: every rule that it could enact, its presets, its drawing and its bot."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from lawspeaker.engine.errors import unknown
from lawspeaker.engine.events import Action
from lawspeaker.engine.parameters import Parameter
from lawspeaker.engine.rule import Rule

if TYPE_CHECKING:
    from lawspeaker.engine.game import Game
    from lawspeaker.engine.house import Compiler
    from lawspeaker.engine.view import View


class Bot(Protocol):
    def __call__(self, view: View, chance: Random, /) -> Sequence[Action]:
        """The next submission of `view.viewer`, or nothing if it has nothing to do."""


@dataclass(frozen=True)
class Preset:
    summary: str
    rules: Sequence[Rule]
    parameters: Mapping[Parameter[Any], Any] = field(default_factory=dict)
    amendments: Sequence[Rule] = ()  # those of its rules that are enacted in turn, once the players are seated
    featured: bool = True  # whether menus offer it
    opening: Callable[[Game], None] | None = None  # what has happened already when play begins

    @property
    def founding_rules(self) -> list[Rule]:
        return [rule for rule in self.rules if rule not in self.amendments]


@dataclass(frozen=True, eq=False)
class Catalogue:
    id: str
    title: str
    rules: Sequence[Rule]  # their order numbers the founding rules
    presets: Mapping[str, Preset]  # the first is the default
    summary: str = ""
    how_to_play: str = ""  # a few short paragraphs of Markdown, for a newcomer to its first preset
    players: range = range(1, 101)
    turn_hours: Parameter[float] | None = None  # the time limit that a chosen pace sets
    follows_calendar: bool = False  # whether a chosen pace speeds up the clock, and leaves the time limits alone
    least_at_speed: Callable[[float], dict[Parameter[Any], Any]] | None = None  # limits that people need time for
    entries_per_seat: int = 500  # commands and timers, after which a game among bots is given up
    bot: Bot | None = None
    board: Callable[..., Any] | None = None  # a view, to a `boards.Picture`
    compiler: Compiler | None = None  # of players' scripts; `scripting.load_game` puts it in

    @cached_property
    def by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in self.rules}

    def preset_name(self, typed: str | None) -> str:
        name = (typed or next(iter(self.presets))).strip().lower()
        if name not in self.presets:
            raise unknown(f"{self.id} preset", typed or "", self.presets)
        return name

    def speed(self, preset: Preset, turn_hours: float | None) -> float:
        """Game seconds to a wall second, so that a turn takes this long."""
        if not (turn_hours and self.turn_hours and self.follows_calendar):
            return 1.0
        return float(preset.parameters.get(self.turn_hours, self.turn_hours.default) / turn_hours)

    def paced(self, preset: Preset, turn_hours: float) -> dict[Parameter[Any], Any]:
        """Every time limit of a preset, scaled so that a turn takes this long."""
        if self.turn_hours is None:
            return {}
        if self.follows_calendar:
            least = self.least_at_speed(self.speed(preset, turn_hours)) if self.least_at_speed else {}
            return {each: hours for each, hours in least.items() if hours > preset.parameters.get(each, each.default)}
        scale = turn_hours / preset.parameters.get(self.turn_hours, self.turn_hours.default)
        shortest = min(turn_hours, 1)  # reading and writing take people the same time at any pace
        paced = {}
        for rule in preset.rules:
            for parameter in rule.all_parameters.values():
                if parameter.paced:
                    hours = max(preset.parameters.get(parameter, parameter.default) * scale, shortest)
                    paced[parameter] = round(hours) if abs(hours - round(hours)) < 1e-9 else hours
        return paced
