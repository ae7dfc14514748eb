"""The kinds of number that this game's rules use, with how each is typed and shown."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import View, counted
from lawspeaker.engine.notation import Whole


class TurnCounts(Whole):
    def write(self, view: View, value: int) -> str:
        return str(value)

    def spell(self, value: int) -> str:
        return counted(value, "turn")


Turns = Annotated[int, Meta(ge=0, le=1_000), TurnCounts()]
Die = Annotated[int, Meta(ge=0, le=1_000)]  # a number of faces; 0 never rolls
Distance = Annotated[int, Meta(ge=0, le=30)]


def clamped(percent: int) -> int:
    return min(max(percent, 0), 100)
