"""A ruleset as it was understood."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lawspeaker.engine.facts import Facts


class Written(NamedTuple):
    """A rule in words. Its title may be empty."""

    title: str
    text: str
    facts: Facts


class Leftover(NamedTuple):
    """Text that is in no rule."""

    place: str
    kind: str
    text: str


@dataclass
class Reading:
    rules: list[Written] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on duplicates, and on numbers that had to be made up

    def leave(self, kind: str, lines: Sequence[str], start: int, end: int) -> None:
        filled = [at for at in range(start, end) if lines[at].strip()]
        if filled:
            first, last = filled[0] + 1, filled[-1] + 1
            place = f"line {first}" if first == last else f"lines {first}-{last}"
            self.leftovers.append(Leftover(place, kind, "\n".join(lines[first - 1 : last])))
