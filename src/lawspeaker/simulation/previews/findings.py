"""What a preview has found, as plain data."""

from typing import Literal

from msgspec import Struct

from lawspeaker.simulation.previews.statistics import Comparison

Verdict = Literal["ok", "ends-game", "faults", "blocks-amendment", "text-only"]

CAVEAT = "Bots are not people. They do not bargain, read rules in words or plan around a new rule."


class Trouble(Struct):
    what: str
    when: str  # where the game stood
    games: int  # in which it was the first thing to go wrong
    is_new: bool  # it was never seen without the proposal
    scenario: str  # a `.play` file that fails in this way


class Firing(Struct):
    rule: str
    title: str
    games: int
    events: float  # that it made happen, in the average game


class Games(Struct):
    """What came of the bots' games. There are no chances or lengths from too few pairs, or with no board."""

    pairs: int
    summary: str
    chances: list[Comparison]  # of winning, for each player
    no_winner: Comparison | None
    length: Comparison | None
    firing: list[Firing]
    caveat: str = CAVEAT


class Preview(Struct):
    verdict: Verdict
    headline: str
    proposal: int | None  # None for a draft
    title: str
    position: str
    result: str | None = None  # of the game, if the proposal ends it
    can_amend: bool | None = None  # None if the game ended first
    after: tuple[int, ...] = ()  # open proposals that must pass first, and are taken to
    rules: list[str] = []
    relations: list[str] = []
    board: list[str] = []
    announcements: list[str] = []
    notes: list[str] = []
    troubles: list[Trouble] = []
    pairs_wanted: int = 0
    pairs_played: int = 0
    games: Games | None = None
    is_finished: bool = False
