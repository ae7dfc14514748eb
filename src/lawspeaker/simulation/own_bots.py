"""Bots that people bring in files of their own. They are the user's own programs, and run in no sandbox."""

import sys
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random
from types import ModuleType
from typing import NamedTuple

from lawspeaker.engine import Action, Bot, Malformed, View


class BotFile(NamedTuple):
    """It holds the source, so that a worker on another machine needs no copy of the file."""

    path: str
    source: bytes

    @classmethod
    def read(cls, path: Path) -> "BotFile":
        try:
            file = cls(str(path), path.read_bytes())
        except OSError as error:
            raise Malformed(f"Cannot read {path}: {error.strerror}.") from None
        _bot_in(file)
        return file


def with_own_bots(usual: Bot, seats: Sequence[str], files: Sequence[BotFile]) -> Bot:
    """One bot for the whole table, which gives the first seats to these files."""
    own: dict[str | None, Bot] = {seat: _bot_in(file) for seat, file in zip(seats, files, strict=False)}

    def play(view: View, chance: Random) -> Sequence[Action]:
        return own.get(view.viewer, usual)(view, chance)

    return play if own else usual


@cache
def _bot_in(file: BotFile) -> Bot:
    name = f"bot_{sha256(file.source).hexdigest()}"
    module = sys.modules[name] = ModuleType(name)
    try:
        exec(compile(file.source, file.path, "exec"), vars(module))
    except Exception as error:
        raise Malformed(f"{file.path} failed as it was loaded. {type(error).__name__}: {error}") from None
    bot: Bot | None = getattr(module, "play", None)
    if not callable(bot):
        raise Malformed(f"{file.path} must define play(view, chance).")
    return bot
