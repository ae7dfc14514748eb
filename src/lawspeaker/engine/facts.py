"""What a rulebook says about a rule besides its text. The engine keeps these; rules of procedure give them force."""

from typing import NamedTuple

WORKING = "W"  # begins the number of each of the Admin's rules, in a game that brought numbers of its own


class Facts(NamedTuple):
    """None is a fact that nobody has stated. It is stored as a plain tuple."""

    number: str | None = None  # what players cite, such as 201, 2.3 or 4E15
    section: str = ""  # nested ones with " / " between
    mutable: bool | None = None
    power: str | None = None  # an exact decimal, as it was written
    revision: int | None = None
    imported: bool = False
    formerly: tuple[str, ...] = ()  # its earlier numbers, by which it can still be cited


def whole_number(cited: str) -> int | None:
    """The number of a rule as an integer, if it is written just as one."""
    return int(cited) if cited.isdecimal() and len(cited) < 10 and str(int(cited)) == cited else None
