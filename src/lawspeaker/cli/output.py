"""Printing, as text or as JSON."""

import io
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher
from typing import Annotated, Any, TextIO

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Inert(io.TextIOWrapper):
    """Passes on no escape sequence, which an imported game or a distant server could hold, to a terminal."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream.buffer, stream.encoding, "backslashreplace", line_buffering=bool(stream.line_buffering))

    def write(self, text: str) -> int:
        if isinstance(text, str) and not text.replace("\n", "").isprintable():  # Click probes a stream with bytes
            from lawspeaker.engine.commands import printable

            text = printable(text)
        return super().write(text)


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def wrapped(text: str, indent: str = "    ", hanging: str = "") -> str:
    width = min(shutil.get_terminal_size().columns, 110)
    paragraphs = text.split("\n")
    return "\n".join(
        textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False)
        for line in paragraphs
    )


def print_section(heading: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{heading}", *(wrapped(line, "  ", "    ") for line in lines), sep="\n")


@contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar, if there is a terminal to draw it on. Call what it gives with how much is done."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(file=sys.__stderr__), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(what, total=total)
        yield lambda done: bar.update(task, completed=done)


def sentences(text: str | None) -> list[str]:
    return re.split(r"(?<=\.)\s+", text) if text else []


def differences(before: list[str], after: list[str]) -> list[str]:
    """The lines that were taken out, after a minus, and those that were put in, after a plus."""
    found = []
    for change, out_from, out_to, in_from, in_to in SequenceMatcher(None, before, after).get_opcodes():
        if change != "equal":
            found += [f"- {line}" for line in before[out_from:out_to]] + [f"+ {line}" for line in after[in_from:in_to]]
    return found


def print_rule(rule: dict[str, Any]) -> None:
    number = f"{rule['number']}. " if rule["in_force"] and rule["title"] != f"Rule {rule['number']}" else ""
    print(f"{number}{rule['title']} [{rule['id']}]{'' if rule['in_force'] else ' (not in force)'}")
    print(wrapped(rule["text"]))
    if rule["parameters"]:
        print(wrapped(pairs(rule["parameters"]), "    | "))
    print()


def print_line(line: dict[str, Any], *, timed: bool = False) -> None:
    time = f"{line['time'][:16].replace('T', ' ')}  " if timed else ""
    # A player's later lines are indented, so that they cannot pass for lines of history.
    text = line["text"].replace("\n", "\n" + " " * (len(time) + 9))
    print(f"{line['number'] or '(you)':>5}  {time}{text}")


def pairs(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} {said(value)}" for name, value in values.items())


def said(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {said(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(value) if all(isinstance(v, str) for v in value) else f"({','.join(map(said, value))})"
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else "none" if value is None else str(value)


def _proposal(proposal: dict[str, Any]) -> str:
    """While it is being voted on, with the sentences that it takes out and puts in, and its scripts."""
    cast = pairs(proposal["votes"]) or "no votes"
    lines = ["{number}. {title}, by {author} ({status}; {cast})".format(**proposal, cast=cast), proposal["text"]]
    if proposal["status"] == "voting":
        for rule in proposal["rules"]:
            lines += [f"In {rule['title']}:", *differences(sentences(rule["before"]), sentences(rule["after"]))]
        lines += proposal["scripts"]
    return "\n".join(lines).replace("\n", "\n  ")


def print_game(game: dict[str, Any]) -> None:
    print(f"{game['name']} ({game['game']}, {game['preset']}), as {game['viewer'] or 'a spectator'} sees it")
    sections = {
        "Now": [game["headline"]] if game["headline"] else [],
        "You owe": game["owed"],
        "Deadlines": [f"{deadline['text']}: {deadline['due'] or 'on hold'}" for deadline in game["deadlines"]],
        "Players": [
            f"{player['name']}{' (bot)' if player['bot'] else ''}: {player['summary']}" for player in game["players"]
        ],
        **{
            f"{kind.capitalize()}s": [f"#{piece['id']} {piece['name']}: {piece['summary']}" for piece in pieces]
            for kind, pieces in game["pieces"].items()
        },
        "The board": [f"{place}: {words}" for place, words in game["places"].items()],
        "State": game["state"],
        "Proposals": [_proposal(proposal) for proposal in game["proposals"]],
        "Scripts that the host has attached": [
            "{number}. {summary}\n{script}".format(**a) for a in game["attachments"]
        ],
        "Rules in force (add --rules for their text)": [", ".join(f"{r['number']} {r['id']}" for r in game["rules"])],
        "Commands": game["commands"],
    }
    for heading, lines in sections.items():
        print_section(heading, lines)
