"""A viewer's place in a game's history. It counts only lines that they may read."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lawspeaker.engine import Malformed
from lawspeaker.engine.journal import Line
from lawspeaker.storage import journal

PATTERN = r"^[0-9]{1,15}\.[0-9]{1,6}$"


class Cursor(NamedTuple):
    number: int = 0  # of the latest public line
    lines: int = 0  # that line, and the viewer's own since

    def __str__(self) -> str:
        return f"{self.number}.{self.lines}"

    @classmethod
    def read(cls, text: str) -> "Cursor":
        if not re.fullmatch(PATTERN, text):
            raise Malformed("A cursor looks like 12.1. Use the one that came with the last lines, or 0.0.")
        return cls(*map(int, text.split(".")))

    def past(self, lines: Iterable[Line]) -> "Cursor":
        number, count = self
        for line in lines:
            number, count = line.number, count + 1 if line.number == number else 1
        return Cursor(number, count)


def latest(game_id: int, viewer: str | None, public_lines: int) -> Cursor:
    return Cursor(public_lines).past(journal.history(game_id, viewer, public_lines, public_lines))


def lines_after(game_id: int, viewer: str | None, cursor: Cursor, most: int | None = None) -> list[Line]:
    lines = journal.history(game_id, viewer, cursor.number, most=most and most + cursor.lines)
    return [line for at, line in enumerate(lines) if at >= cursor.lines or line.number > cursor.number][:most]
