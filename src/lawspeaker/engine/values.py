"""Plain data. State holds only numbers, text, None and tuples of them, so it loads with no rule's code."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from lawspeaker.engine.errors import Malformed

Count = Annotated[int, msgspec.Meta(ge=0)]

if TYPE_CHECKING:
    # Subclasses inherit `frozen`, but type checkers would make every rule file repeat it.
    Record = msgspec.Struct
else:

    class Record(msgspec.Struct, frozen=True):
        pass


ABSENT: Any = msgspec.UNSET
HOUR = 3600.0
BLANK = re.compile(r"{(\w+)}")  # in a rule's text, an event's line or an action's syntax


def freeze(data: Any) -> Any:
    """Decoded JSON as plain values: lists become tuples."""
    if type(data) is not list:
        return data
    return tuple(map(freeze, data)) if list in map(type, data) else tuple(data)


def checked(value: Any, holds: Any) -> Any:
    """The value, if it is of the declared type and within its bounds."""
    try:
        return freeze(msgspec.convert(value, holds))
    except msgspec.ValidationError as error:
        wanted = str(error).replace("`", "").replace("Expected int", "It must be a whole number")
        wanted = wanted.replace("Expected float", "It must be a number")
        raise Malformed(f"{value!r} is not allowed here. {wanted}.") from None


def listed(items: Iterable[str], last: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    words = list(items)
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: float, noun: str) -> str:
    plural = f"{noun[:-3]}men" if noun.endswith("man") else noun if noun.endswith(("s", "ery")) else f"{noun}s"
    return f"{number:.15g} {noun if number == 1 else plural}"


def duration(hours: float) -> str:
    """A length of time in the largest unit, up to hours, that states it exactly."""
    seconds = round(hours * HOUR)
    if seconds % 3600 == 0:
        return counted(seconds // 3600, "hour")
    return counted(seconds // 60, "minute") if seconds % 60 == 0 else counted(seconds, "second")
