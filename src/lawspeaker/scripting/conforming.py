"""Checking a value from a script against the type that the engine expects of it."""

import inspect
from collections import abc
from collections.abc import Callable
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

from lawspeaker.engine import Game, Notation, Pieces, View
from lawspeaker.scripting.limits import Breach

_SEQUENCES = (list, abc.Sequence, abc.Iterable, abc.Collection)
_WORDS = {int: "a whole number", float: "a number", str: "a text", bool: "True or False", NoneType: "None"}


class _Misfit(Exception):
    pass


def conform(value: Any, holds: Any, what: str, view: View | None = None) -> Any:
    """The value in the shape of its type. Given a view, its squares and kinds must be in the game."""
    try:
        return _conform(value, holds, view)
    except _Misfit:
        raise Breach(f"{what} must be {described(holds)}", f"it was {_shown(value)}") from None


def plain(value: Any, what: str) -> Any:
    """The value as it can be stored."""
    if isinstance(value, tuple | list):
        return tuple(plain(part, what) for part in value)
    if type(value) not in _WORDS:
        raise Breach(f"{what} can hold only numbers, text, None and tuples of them")
    return value


def is_storable(holds: Any, *, as_key: bool = False) -> bool:
    """Keys are sorted, so each has one type."""
    origin, arguments = get_origin(holds), get_args(holds)
    if origin is Annotated:
        return is_storable(arguments[0], as_key=as_key)
    if origin is Literal:
        return not as_key or len(set(map(type, arguments))) == 1
    if origin is tuple or (origin in (Union, UnionType) and not as_key):
        return bool(arguments) and all(part is ... or is_storable(part, as_key=as_key) for part in arguments)
    if is_named_tuple(holds):
        return all(is_storable(part, as_key=as_key) for part in hints_of(holds).values())
    return holds in _WORDS or (holds is Any and not as_key)


def may_be_none(holds: Any) -> bool:
    return NoneType in get_args(holds)


def is_named_tuple(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields")


@lru_cache(maxsize=4096)
def hints_of(owner: Any) -> dict[str, Any]:
    return get_type_hints(owner, localns={"View": View, "Game": Game}, include_extras=True)


@lru_cache(maxsize=4096)
def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    return inspect.signature(function)


def described(holds: Any) -> str:
    origin, arguments = get_origin(holds), get_args(holds)
    if origin is Annotated:
        extra = arguments[-1]
        if isinstance(extra, msgspec.Meta):
            bounds = [f"{word} {n}" for word, n in (("at least", extra.ge), ("at most", extra.le)) if n is not None]
            return " of ".join([described(arguments[0]), *([" and ".join(bounds)] if bounds else [])])
        name = getattr(extra, "name", "place on the board" if getattr(extra, "control", "") == "place" else None)
        return f"a {name}" if name else described(arguments[0])
    if origin in (Union, UnionType):
        return " or ".join(described(part) for part in arguments)
    if origin is Literal:
        return " or ".join(map(repr, arguments))
    if origin is tuple or origin in _SEQUENCES:
        parts = ", ".join("..." if part is ... else described(part) for part in arguments)
        return f"a {'tuple' if origin is tuple else 'list'} of ({parts})"
    if holds is Any or isinstance(holds, TypeVar):
        return "anything"
    return _WORDS.get(NoneType if holds is None else holds) or f"a {getattr(origin or holds, '__name__', 'value')}"


def _shown(value: Any) -> str:
    return repr(value)[:80] if type(value) in (*_WORDS, tuple) else f"a {type(value).__name__}"


def _conform(value: Any, holds: Any, view: View | None) -> Any:
    if holds in (int, str, bool, NoneType, None):
        return _if(type(value) is (holds or NoneType), value)
    if holds is float:
        return _if(type(value) in (int, float), value)
    if holds is Any or holds is object or isinstance(holds, TypeVar):
        return value
    origin, arguments = get_origin(holds), get_args(holds)
    if origin is Annotated:
        return _bounded(_conform(value, arguments[0], view), arguments[1:], view)
    if origin in (Union, UnionType):
        for option in arguments:
            try:
                return _conform(value, option, view)
            except _Misfit:
                pass
        raise _Misfit
    if origin is Literal:
        return _if(any(type(value) is type(option) and value == option for option in arguments), value)
    if origin is tuple or is_named_tuple(holds):
        _if(isinstance(value, tuple | list), value)
        parts = arguments if origin else tuple(hints_of(holds).values())
        parts = parts[:1] * len(value) if parts[-1:] == (...,) else parts
        _if(len(parts) == len(value), value)
        fitted = [_conform(item, part, view) for item, part in zip(value, parts, strict=True)]
        return tuple(fitted) if origin else holds(*fitted)
    if origin in (*_SEQUENCES, set, frozenset, abc.Set):
        _if(isinstance(value, tuple | list | frozenset | dict), value)
        fitted = [_conform(item, arguments[0], view) for item in value]
        return frozenset(fitted) if origin not in _SEQUENCES else fitted
    if origin in (dict, abc.Mapping):
        pairs = _if(isinstance(value, abc.Mapping), value).items()
        return {_conform(key, arguments[0], view): _conform(item, arguments[1], view) for key, item in pairs}
    if origin is type:
        base = getattr(arguments[0], "__bound__", arguments[0])
        return _if(isinstance(value, type) and (base in (None, Any) or issubclass(value, base)), value)
    if holds is Game:
        return _if(getattr(value, "writes", False), value)
    # Built-in code is never handed a function to call.
    kind: Any = origin or holds
    return _if(kind is not abc.Callable and isinstance(kind, type) and isinstance(value, kind), value)


def _bounded(value: Any, extras: tuple[Any, ...], view: View | None) -> Any:
    for extra in extras:
        if isinstance(extra, msgspec.Meta) and value is not None:
            is_number = type(value) in (int, float)
            size = value if is_number else len(value)
            least, most = (extra.ge, extra.le) if is_number else (extra.min_length, extra.max_length)
            _if((least is None or size >= least) and (most is None or size <= most), value)
        elif view is not None and isinstance(extra, Notation) and not isinstance(extra, Pieces):
            options = extra.options(view)
            _if(options is None or value in options, value)
    return value


def _if(fits: bool, value: Any) -> Any:
    if not fits:
        raise _Misfit
    return value
