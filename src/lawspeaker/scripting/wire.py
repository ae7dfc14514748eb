"""Values as they cross to and from the sandbox, in JSON.

A tuple is an array, and whatever else JSON lacks is an object with a tag: `list`, `set`, `dict`,
`record` (an event, kind or named tuple), `class`, `type`, `function`, or `ref` for an object that
stays on the host. A reference gives no power by itself: `surface` says what may be done with one.
"""

import json
import math
import operator
from collections import abc
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from types import NoneType
from typing import Annotated, Any, ClassVar, Literal

import msgspec

from lawspeaker.engine import Event, Kind, Notation
from lawspeaker.engine.attributes import Stored
from lawspeaker.engine.commands import UNPRINTABLE
from lawspeaker.engine.values import Record
from lawspeaker.procedure.standstill import Business
from lawspeaker.scripting import limits
from lawspeaker.scripting.conforming import conform, hints_of, is_named_tuple
from lawspeaker.scripting.limits import Breach, at_most

_TYPES: dict[str, Any] = {
    "int": int, "float": float, "str": str, "bool": bool, "None": NoneType, "...": ..., "Any": Any, "tuple": tuple,
    "list": list, "dict": dict, "set": set, "frozenset": frozenset, "ClassVar": ClassVar, "Collection": abc.Collection,
    "Iterable": abc.Iterable, "Mapping": abc.Mapping, "Sequence": abc.Sequence,
}  # fmt: skip
MOST_CHOICES = 50


@dataclass(eq=False)
class Function:
    """A function that lives in a script's sandbox."""

    number: int
    name: str
    line: int | None
    doc: str | None
    hints: dict[str, Any]


class Wire:
    """The references that one script holds. A call starts from a copy of those of its top level."""

    def __init__(self, on_stored: Callable[[Stored], None], declared: "Wire | None" = None) -> None:
        self.objects: dict[str, Any] = dict(declared.objects) if declared else {}
        self.handles: dict[int, str] = dict(declared.handles) if declared else {}
        self.on_function: Callable[[Function], Any] | None = None
        self._on_stored = on_stored  # for each that goes into a record
        self._request = "call"
        self._issued = 0

    def begin(self, request: int) -> None:
        """Number the top level's references by request, so that one changed answer shifts no others."""
        self._request, self._issued = str(request), 0

    def handle(self, thing: Any) -> str:
        handle = self.handles.get(id(thing))
        if handle is None:
            handle = self.handles[id(thing)] = f"{self._request}.{self._issued}"
            self.objects[handle] = thing
            self._issued += 1
        return handle

    # To the sandbox

    def write(self, value: Any) -> str:
        return json.dumps(self._encode(value), separators=(",", ":"))

    def _encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in (int, str, bool, float, NoneType):
            return value
        if kind is tuple:
            return [self._encode(part) for part in value]
        if kind is Function and self.on_function:
            return {"function": value.number}
        if isinstance(value, Record | tuple):
            parts = tuple(value) if isinstance(value, tuple) else msgspec.structs.astuple(value)
            return {"record": self._encode(kind), "values": self._encode(parts)}
        if isinstance(value, abc.Mapping):
            return {"dict": self._encode(tuple(value.items()))}
        if isinstance(value, set | frozenset):
            return {"set": self._encode(tuple(sorted(value, key=repr)))}
        if isinstance(value, list | range | abc.Iterator | abc.MappingView):
            return {"list": self._encode(tuple(value))}  # type: ignore[arg-type]
        if id(value) not in self.handles and is_mirrored(value):
            bases = self._encode(tuple(base for base in value.__bases__ if is_mirrored(base)))
            details = {"name": value.__name__, "is_tuple": is_named_tuple(value), "shape": self._encode(shape(value))}
            return {"class": self.handle(value), "bases": bases, **details}
        return {"ref": self.handle(value)}

    # From the sandbox

    def read(self, message: Any) -> Any:
        at_most(limits.MESSAGE_CHARACTERS, len(message), "characters in one value")
        try:
            return self._decode(json.loads(message), -3)  # a request wraps its values three deep
        except (ValueError, RecursionError):
            raise Breach("It sent a value that is too large or too deeply nested") from None

    def _decode(self, data: Any, depth: int) -> Any:
        kind = type(data)
        if kind is str:
            at_most(limits.TEXT_CHARACTERS, len(data), "characters in one text")
            if UNPRINTABLE.search(data):
                raise Breach("A text may not hold control characters")
        elif kind in (int, float):
            if abs(data) > limits.LARGEST_NUMBER or math.isnan(data):
                raise Breach(f"A number may be no larger than {limits.LARGEST_NUMBER:,}")
        elif kind is list:
            at_most(limits.DEEPEST_VALUE, depth, "levels of nesting in one value")
            return tuple([self._decode(part, depth + 1) for part in data])
        elif kind is dict:
            return self._untag(data, depth)
        return data

    def _untag(self, data: dict[str, Any], depth: int) -> Any:
        if "ref" in data:
            return self.objects[data["ref"]]
        if "record" in data:
            return self._record(self._decode(data["record"], depth), self._decode(data["values"], depth))
        if "list" in data:
            return list(self._decode(data["list"], depth))
        if "set" in data:
            return frozenset(self._decode(data["set"], depth))
        if "dict" in data:
            return dict(self._decode(data["dict"], depth - 1))
        if "type" in data:
            return _form(data["type"], self._decode(data["of"], depth))
        if self.on_function is None:
            raise Breach("A function cannot leave the script")
        name, line, doc, hints = self._decode(data["facts"], 0) or ("a_lambda", None, None, {})
        return self.on_function(Function(data["function"], name, line, doc, hints))

    def _record(self, kind: type[Record], values: tuple[Any, ...]) -> Record:
        if not issubclass(kind, Event | Kind):
            raise Breach("Only events, actions and kinds can leave the script")
        hints, fields = hints_of(kind), {}
        for name, value in zip(kind.__struct_fields__, values, strict=True):
            fields[name] = conform(value, hints[name], f"The {name} of {kind.__name__}")
            self._look_for_stored(fields[name])
        return kind(**fields)

    def _look_for_stored(self, value: Any) -> None:
        if isinstance(value, Stored):
            self._on_stored(value)
        elif isinstance(value, tuple | list | frozenset | dict):
            for part in value.items() if isinstance(value, dict) else value:
                self._look_for_stored(part)


def is_mirrored(value: Any) -> bool:
    """Whether the sandbox gets a class of its own for this one, to build values and derive from."""
    if not isinstance(value, type):
        return False
    return value is Business or is_named_tuple(value) or issubclass(value, Event | Kind)


def shape(kind: Any) -> tuple[tuple[str, ...], dict[str, Any], int]:
    """A class's fields, their defaults, and how many may be given by position."""
    if is_named_tuple(kind):
        return kind._fields, kind._field_defaults, len(kind._fields)
    if not issubclass(kind, Record):
        return (), {}, 0
    optional = [field for field in msgspec.structs.fields(kind) if not field.required]
    defaults = {f.name: f.default_factory() if f.default is msgspec.NODEFAULT else f.default for f in optional}
    return kind.__struct_fields__, defaults, len(kind.__match_args__)


def _form(name: str, arguments: tuple[Any, ...] | None) -> Any:
    """A type. A name in quotes is never looked up, as that would run it as code."""
    if name == "Literal" and arguments:
        at_most(MOST_CHOICES, len(arguments), "choices in one Literal")
        return Literal[conform(arguments, tuple[str | int, ...], "Each choice of a Literal")]
    if name == "Annotated" and arguments:
        conform(arguments[1:], tuple[Notation | msgspec.Meta, ...], "What follows the type in Annotated")  # type: ignore[type-arg]
        return Annotated[(a_type(arguments[0]), *arguments[1:])]
    if name in ("union", "Optional") and arguments:
        return reduce(operator.or_, [a_type(part) for part in (*arguments, *[None] * (name == "Optional"))])
    if name not in _TYPES:
        return Unknown
    return _TYPES[name] if arguments is None else _TYPES[name][tuple(a_type(part) for part in arguments)]


class Unknown:
    """Stands for a type that means nothing outside the script, and which no value fits."""


def a_type(value: Any) -> Any:
    if value is None:
        return NoneType
    if value is ... or isinstance(value, type) or type(value).__module__ in ("typing", "types"):
        return value
    raise Breach("A type must be written out, with no quotes", f"it was {value!r}")
