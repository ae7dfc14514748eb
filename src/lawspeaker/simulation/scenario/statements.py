"""Cutting a scenario's files into statements."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lawspeaker.engine.commands import tidy

LARGEST_FILE = 1_000_000  # bytes
DEEPEST_INCLUDE = 5
HEADINGS = ("game", "players", "bots", "seed", "host plays")
KEYWORDS = (
    *HEADINGS, "include", "given", "dice", "draw", "wait", "expect", "script", "position", "accept proposal",
    "play on", "try amending",
)  # fmt: skip
_KEYWORD = re.compile(rf"({'|'.join(KEYWORDS)})(?::|\s|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Statement:
    path: Path
    line: int
    keyword: str | None = None  # a player's command has none
    rest: str = ""

    def read(self, name: str) -> str:
        """A file that is named relative to this one."""
        path = self.path.parent / name
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise ScenarioFailed(self, f"A scenario or its script may have at most {LARGEST_FILE:,} bytes.")
            return path.read_text(encoding="utf-8")
        except OSError as error:
            raise ScenarioFailed(self, f'Cannot read "{name}": {error.strerror}.') from None
        except UnicodeDecodeError:
            raise ScenarioFailed(self, f'"{name}" is not UTF-8 text. Save it as UTF-8.') from None


class ScenarioFailed(Exception):
    def __init__(self, statement: Statement, problem: str) -> None:
        super().__init__(f"{statement.path}:{statement.line}: {problem}")


def statements(named_by: Statement, name: str, depth: int = 0) -> Iterator[Statement]:
    """A statement is a line, with the lines indented under it if it ends in a colon."""
    lines = enumerate(tidy(named_by.read(name)).split("\n"), 1)
    numbered = [(at, line) for at, line in lines if not re.fullmatch(r"\s*(#.*)?|[-=]{3,}", line)]
    if len(numbered) > 1 and depth == 0 and not _KEYWORD.match(numbered[0][1].strip()):
        numbered = numbered[1:]  # a title
    at = 0
    while at < len(numbered):
        number, first = numbered[at]
        indent = " " * (len(first) - len(first.lstrip()) + 1)
        start = at = at + 1
        while first.endswith(":") and at < len(numbered) and numbered[at][1].startswith(indent):
            at += 1
        block = textwrap.dedent("\n".join(line for _, line in numbered[start:at]))
        words = f"{first.strip()}\n{block}".strip()
        found = _KEYWORD.match(words)
        keyword, rest = (found[1].lower(), words[found.end() :].strip()) if found else (None, words)
        statement = Statement(named_by.path.parent / name, number, keyword, rest)
        if keyword != "include":
            yield statement
        elif depth >= DEEPEST_INCLUDE:
            raise ScenarioFailed(statement, f"Files may include each other at most {DEEPEST_INCLUDE} deep.")
        else:
            yield from statements(statement, rest, depth + 1)
