"""What a preview has found, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from lawspeaker.simulation.previews.statistics import Comparison

Verdict = Literal["ok", "ends-game", "faults", "blocks-amendment", "text-only"]

CAVEAT = "Bots are not people. They do not bargain, read rules in words or plan around a new rule."


@dataclass
class Trouble:
    what: str
    when: str  # where the game stood
    games: int  # in which it was the first thing to go wrong
    is_new: bool  # it was never seen without the proposal
    scenario: str  # a `.play` file that fails in this way


@dataclass
class Firing:
    rule: str
    title: str
    games: int
    events: float  # that it made happen, in the average game


@dataclass
class Games:
    """What came of the bots' games. There are no chances or lengths from too few pairs, or with no board."""

    pairs: int
    summary: str
    chances: list[Comparison]  # of winning, for each player
    no_winner: Comparison | None
    length: Comparison | None
    firing: list[Firing]
    is_too_few: bool = False
    caveat: str = CAVEAT


@dataclass
class Preview:
    verdict: Verdict
    headline: str
    proposal: int | None  # None for a draft
    title: str
    position: str
    result: str | None = None  # of the game, if the proposal ends it
    can_amend: bool | None = None  # None if the game ended first
    after: tuple[int, ...] = ()  # open proposals that must pass first, and are taken to
    rules: list[str] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    board: list[str] = field(default_factory=list)
    announcements: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)
    pairs_wanted: int = 0
    pairs_played: int = 0
    games: Games | None = None
    is_finished: bool = False
