"""What one game's scripts are doing, what they have used, and which of them have failed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from lawspeaker.engine.errors import ScriptFailed

if TYPE_CHECKING:
    from lawspeaker.engine.dice import Dice
    from lawspeaker.engine.rule import Rule

TIMERS_COUNTED_TOGETHER = 60.0  # seconds of the game's time


# Any more would tell the player something about dice and secrets that the refusal puts back.
REFUSED_AFTER_A_PEEK = "It is refused after a script rolled dice or met a secret. Send one command at a time."


class Failure(NamedTuple):
    reason: str
    withdraws_kinds: bool = False


@dataclass
class Usage:
    """By one script, in one command or one reading of the game."""

    seconds: float = 0.0
    calls: int = 0
    requests: int = 0
    writes: int = 0
    events: int = 0
    timers: int = 0
    characters: int = 0
    backlog: float = 0.0  # seconds spent on earlier timers that the same move of the clock fired


class Oversight:
    dice: Dice

    def __init__(self) -> None:
        self.in_command = False
        self.suspended: Collection[str] = ()  # by the law in force
        self.failed: dict[Rule, Failure] = {}  # but not in the journal yet
        self.usage: defaultdict[Rule, Usage] = defaultdict(Usage)
        self.running: list[Rule] = []
        self.ran: dict[Rule, str] = {}  # in this command, each with the clause that ran last
        # What undoing the command would let a script learn for free.
        self.consulted: set[str] = set()
        self.first_draw = 0  # of the command's draws, the first within a script's `attempt`
        self.furthest_draw = 0  # how many there were when an attempt last failed
        self.peeks = 0  # calls that ended knowing such things
        self._counted_from = 0.0

    def begin_reading(self) -> None:
        self.usage.clear()
        self.consulted = set()

    def fail(self, rule: Rule, reason: str) -> None:
        """Outside a command there is nothing to undo, and the reader goes on without the script."""
        self.failed.setdefault(rule, Failure(reason))
        if self.in_command:
            raise ScriptFailed

    def next_timer(self, now: float) -> None:
        """Each timer has a command's allowance, unless it follows hard on another."""
        if now - self._counted_from >= TIMERS_COUNTED_TOGETHER:
            self._counted_from = now
            for rule, used in self.usage.items():
                self.usage[rule] = Usage(backlog=used.backlog + used.seconds)
