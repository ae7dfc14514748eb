"""What `new` reads from disk for a game that is moving in."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lawspeaker.rulesets import Reading

MOST_LISTED = 30  # leftovers, one to a line


def read_ruleset(path: Path) -> Reading:
    from lawspeaker import rulesets

    if not path.is_dir():
        return rulesets.read_files({path.name: start_of(path)})
    names, others = rulesets.sift(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
    files, size = {}, 0
    for name in names:
        files[name] = start_of(path / name)
        rulesets.check_size(size := size + len(files[name]) + 1)
    reading = rulesets.read_files(files)
    reading.leftovers += others
    return reading


def start_of(path: Path) -> bytes:
    """Enough of a file to tell that it is too large."""
    from lawspeaker.rulesets import LARGEST

    with path.open("rb") as file:
        return file.read(LARGEST + 1)


def table_in(path: Path | None) -> str:
    from lawspeaker.rulesets import decoded

    return decoded(path.name, start_of(path)) if path else ""


def report_on(reading: Reading) -> dict[str, Any]:
    return {"remarks": reading.remarks, "leftovers": [leftover._asdict() for leftover in reading.leftovers]}


def print_summary(reading: Reading) -> None:
    from lawspeaker.engine import counted

    if reading.rules:
        print(f"Imported {counted(len(reading.rules), 'rule')}.")
    for remark in reading.remarks:
        print(remark)
    if reading.leftovers:
        print("Left out, as part of no rule (`lawspeaker read-rules` prints it in full):")
    for place, kind, text in reading.leftovers[:MOST_LISTED]:
        opening = " ".join(word for word in text.split() if any(map(str.isalnum, word)))
        print(f"  {place} ({kind}): {opening[:60]}{'...' if opening[60:] else ''}")
    for kind, more in Counter(leftover.kind for leftover in reading.leftovers[MOST_LISTED:]).items():
        print(f"  and {more} more ({kind})")
