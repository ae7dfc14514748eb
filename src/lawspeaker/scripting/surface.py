"""What a script may import, read and call. Whatever is not allowed here is out of its reach."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import FrameType, ModuleType
from typing import Any

import msgspec

from lawspeaker import engine
from lawspeaker.engine import (
    Catalogue,
    Figures,
    Illegal,
    Kinds,
    Malformed,
    Notation,
    Parameter,
    Refusal,
    Rule,
    Standing,
)
from lawspeaker.engine.attributes import Cell, Stored
from lawspeaker.engine.clauses import Query, Step
from lawspeaker.engine.errors import nearest
from lawspeaker.engine.standing import HOUSE
from lawspeaker.procedure import changes, closed_circles, judgements, offices, proposals, ratification
from lawspeaker.scripting import limits
from lawspeaker.scripting.conforming import conform, hints_of, signature_of
from lawspeaker.scripting.lens import Clearance, Lens, ScriptGame
from lawspeaker.scripting.limits import Breach

HOUSE_PACKAGE = "lawspeaker.house"
SHARED = ("lawspeaker.procedure", "lawspeaker.boards")
_THE_ADMINS_OWN = {"Admin", "Bot", "Catalogue", "Fault", "Notation", "Preset", "emergency"}
ENGINE: dict[str, tuple[str, ...]] = {
    "lawspeaker.engine": tuple(name for name in engine.__all__ if name not in _THE_ADMINS_OWN),
    "lawspeaker.engine.audience": ("Crowd", "EVERYONE", "NOBODY", "OWNER"),
    "lawspeaker.engine.core": (
        "IS_BOT", "HOST_SEATS", "OUTCOME", "WINNERS", "Outcome", "Joined", "Left", "Enacted", "Repealed", "Amended",
        "headline", "owed", "people", "is_amended", "verdict",
    ),
    "lawspeaker.engine.notation": ("Hours", "Prose", "Verbatim"),
    "lawspeaker.engine.references": ("RuleId",),
    "lawspeaker.engine.values": ("HOUR", "Count", "counted", "duration", "listed"),
    "msgspec": ("Meta",),
}  # fmt: skip

READING = (
    "now", "players", "rules", "viewer", "readonly", "all", "exists", "items", "where", "each", "unpack",
    "timers", "is_scheduled", "bar", "objection", "sees", "changed",
)  # fmt: skip
WRITING = (
    "view", "clear", "create", "destroy", "happen", "run", "require", "refuse", "attempt", "roll", "dice", "pick",
    "schedule", "cancel", "hold", "release",
)  # fmt: skip
_MEMBERS: tuple[tuple[Any, tuple[str, ...]], ...] = (
    (Lens, READING),
    (ScriptGame, WRITING),
    (Rule, ("id", "short_id", "title")),
    (Standing, ("rule", "number", "edition", "proposals", "title")),
    (Stored | Parameter | Kinds | Query | Step, ("id", "name")),
    (Cell | Parameter, ("default",)),
    (Notation, ("read", "write", "label", "spell", "options")),
    (Refusal, ("reason", "rule")),
    (Enum, ("name", "value")),
)
# They amend the rules, and propose in a player's name.
_NOT_FOR_SCRIPTS = (
    changes.apply,
    proposals.put_forward,
    proposals.revise,
    closed_circles.follow_the_members,
    judgements.put_to_a_vote,
    ratification.open_one,
    offices.establish,
)
_BOUNDS = {"ge", "le", "min_length", "max_length"}
_UNINTERRUPTED = ("lawspeaker.engine", "lawspeaker.scripting", "contextlib", "pydantic_monty", "threading", "weakref")
LOST = "It changed something that is not kept. Write game[ATTRIBUTE, key] = value, or use `.but(...)` for a copy"


class House:
    """The module of a rule that the players wrote."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule


@lru_cache(maxsize=64)
def packages_of(catalogue: Catalogue) -> tuple[str, ...]:
    """The packages and modules that hold a game's rules, and those that every game shares."""
    modules = {part.module for rule in catalogue.rules for part in rule.parts if part.module}
    roots = {"".join(module.partition(".rules")[:2]) if ".rules." in module else module for module in modules}
    return (*SHARED, *sorted(root for root in roots if not root.startswith(SHARED)))


class Surface:
    def __init__(self, catalogue: Catalogue, clearance: Clearance, house: Callable[[str], Rule | None]) -> None:
        self._packages = tuple(f"{package}." for package in packages_of(catalogue))
        self._clearance = clearance
        self._house = house
        self._houses: dict[str, House] = {}

    def is_open(self, module: str) -> bool:
        return f"{module}.".startswith(self._packages) and "._" not in module

    # Importing

    def load(self, module: str, name: str) -> Any:
        if module == HOUSE_PACKAGE:
            return self._house_module(name)
        if module.startswith(f"{HOUSE_PACKAGE}."):
            return self.get(self._house_module(module.removeprefix(f"{HOUSE_PACKAGE}.")), name)
        if module not in ENGINE and not self.is_open(module):
            raise Breach(f"A script cannot import from {module}. It reaches only the engine and its own game's rules")
        try:
            found = import_module(module)
        except ImportError:
            raise Breach(f"There is no module {module}") from None
        inner = f"{module}.{name}"
        if hasattr(found, "__path__") and self.is_open(inner) and find_spec(inner):
            return import_module(inner)
        return self.get(found, name)

    def _house_module(self, name: str) -> House:
        if name not in self._houses:
            rule = self._house(HOUSE + name.replace("_", "-"))
            if rule is None:
                raise Breach(f"The players have no rule {name} in force")
            self._houses[name] = House(rule)
        return self._houses[name]

    # Reading

    def members(self, owner: Any) -> Mapping[str, Any] | None:
        """All that a module offers."""
        if isinstance(owner, House):
            return owner.rule.exports
        if not isinstance(owner, ModuleType):
            return None
        if owner.__name__ in ENGINE:
            return {name: getattr(owner, name) for name in ENGINE[owner.__name__]}
        return {
            name: value
            for name, value in (vars(owner) if self.is_open(owner.__name__) else {}).items()
            if name[0] != "_"
            and (not isinstance(value, ModuleType) or value.__name__ in ENGINE or self.is_open(value.__name__))
        }

    def get(self, owner: Any, name: str) -> Any:
        if (members := self.members(owner)) is not None:
            if name in members:
                return members[name]
            what = f"The module {owner.rule.short_id if isinstance(owner, House) else owner.__name__}"
            known = list(members)
        else:
            what, known = "That part of the game", self._names_on(owner)
            if name in known:
                return getattr(owner, name)
            if isinstance(owner, Lens) and name in WRITING:
                raise Breach(f"This kind of clause only reads, so it cannot use `{name}`")
        guess = nearest(name, known)
        raise Breach(f"{what} has no `{name}` for scripts{f' (there is `{guess}`)' if guess else ''}")

    def _names_on(self, owner: Any) -> list[str]:
        if isinstance(owner, type):
            return list(owner.__members__) if issubclass(owner, Enum) else []
        names = [name for kind, offered in _MEMBERS if isinstance(owner, kind) for name in offered]
        if not names and self.is_open(type(owner).__module__):
            return [name for name in dir(owner) if name[0] != "_"]
        return names

    def item(self, owner: Any, key: Any) -> Any:
        if isinstance(owner, type):
            return owner  # a generic class in an annotation
        if isinstance(owner, Figures):
            return owner[conform(key, Parameter, "What is looked up in the figures")]
        wanted = key[0] if type(key) is tuple and len(key) == 2 else key
        if not isinstance(owner, Lens) or not isinstance(wanted, Cell | Parameter | Kinds):
            raise Breach("Look things up as game[ATTRIBUTE, key], game[VARIABLE], game[PARAMETER] or game[KINDS]")
        if isinstance(wanted, engine.Attribute) == (wanted is key):
            raise Breach(f"Write game[{wanted.name.upper()}{', key' if wanted is key else ''}]")
        if isinstance(wanted, Cell):
            self._clearance.check(wanted)
            if wanted.id not in owner.law.stored and wanted not in self._clearance.reads:
                return wanted.default
        return owner[key]

    def set_item(self, owner: Any, key: Any, value: Any) -> None:
        if not isinstance(owner, ScriptGame):
            raise Breach("This kind of clause only reads, so it cannot write" if isinstance(owner, Lens) else LOST)
        written = key[0] if type(key) is tuple and len(key) == 2 else key
        if isinstance(written, Stored):
            self._clearance.check(written)
        owner[key] = value

    # Calling

    def call(self, owner: Any, name: str | None, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        called = owner if name is None else self.get(owner, name)
        if called in (Illegal, Malformed, engine.Ambiguous, Refusal):
            raise called(*conform(arguments, tuple[str], "The arguments of a refusal"))
        if called is msgspec.Meta and not arguments and named.keys() <= _BOUNDS:
            return msgspec.Meta(**named)
        if isinstance(called, Query):
            function: Any = called.answer
        elif (name is not None and inspect.ismethod(called)) or self._is_a_helper(called):
            function = called
        else:
            raise Breach(f"A script cannot call {getattr(called, '__name__', 'that')}")
        title = function.__name__
        try:
            bound = _signature(function).bind(*arguments, **named)
        except TypeError as error:
            raise Breach(f"{title} was given the wrong arguments", str(error)) from None
        hints = hints_of(getattr(function, "__func__", function))
        for parameter, value in bound.arguments.items():
            if isinstance(value, Stored):
                self._clearance.check(value)
            if bound.signature.parameters[parameter].kind is not inspect.Parameter.VAR_POSITIONAL:
                bound.arguments[parameter] = conform(value, hints.get(parameter, Any), f"The {parameter} of {title}")
        with _bounded():
            return called(*bound.args, **bound.kwargs)

    def _is_a_helper(self, called: Any) -> bool:
        if not callable(called) or not inspect.isfunction(inspect.unwrap(called)) or called in _NOT_FOR_SCRIPTS:
            return False
        module = called.__module__
        if not self.is_open(module):
            return any(called.__name__ in names and module.startswith(package) for package, names in ENGINE.items())
        # To carry out an action directly would be to give it in its player's name.
        clauses = getattr(getattr(sys.modules[module], "rule", None), "clauses", ())
        return not any(c.function is called and c.role in ("carry out", "after", "replace") for c in clauses)


def _signature(function: Any) -> inspect.Signature:
    if not inspect.ismethod(function):
        return signature_of(function)
    whole = signature_of(function.__func__)
    return whole.replace(parameters=list(whole.parameters.values())[1:])


@contextmanager
def _bounded() -> Iterator[None]:
    """Stop built-in code that a script's arguments send on a long errand, such as a vast board."""
    steps = 0

    def count(frame: FrameType, event: str, argument: Any) -> None:
        nonlocal steps
        steps += 1
        # Never inside the engine, where a write could be parted from its record.
        if steps > limits.BUILT_IN_STEPS and not frame.f_globals.get("__name__", "").startswith(_UNINTERRUPTED):
            raise Breach("It asked too much of a built-in function")

    outer = sys.getprofile()
    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(outer)
