"""A script's top level: its requests build a real `Rule`, each checked before the engine sees it."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, NamedTuple, cast, get_origin

import msgspec

from lawspeaker.engine import Action, Event, Kind, Kinds, Parameter, Pieces, Rule, Sender, Stage, Step, core, syntax
from lawspeaker.engine.attributes import Attribute, Stored
from lawspeaker.engine.audience import Crowd
from lawspeaker.engine.clauses import Clause, Query
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.events import OutsideTheRules
from lawspeaker.engine.notation import LONGEST_NAME, OPAQUE
from lawspeaker.engine.standing import GOVERNING, HOUSE
from lawspeaker.engine.values import listed
from lawspeaker.scripting import adjusting, clauses, limits
from lawspeaker.scripting.conforming import conform, is_storable, plain, signature_of
from lawspeaker.scripting.lens import UNLISTED
from lawspeaker.scripting.limits import Breach, at_most
from lawspeaker.scripting.running import Script
from lawspeaker.scripting.wire import Function, a_type, shape

DECLARING = tuple(name for name, value in vars(Rule).items() if inspect.isfunction(value) and name[0] != "_")
_NAME = re.compile(r"[^\W\d][\w -]{0,59}")
_SYNTAX = re.compile(r"[^\W\d_]+\b(?:[^][]|\[[^][]+\])*")
_RESERVED_FIELDS = {
    "declared", "but", "figures", "with_figures", "pinned", "thing", "with_script", "described", "foreseen", "caveat",
}  # fmt: skip
MOST_FIELDS = 20
MOST_WORDY_FIELDS = 3  # each multiplies the ways in which a command could be cut up

# What each argument of `Rule` and its methods must be, by name. Those not here are checked by hand.
_ARGUMENTS: dict[str, Any] = {
    "id": str, "title": str, "text": str | None, "awaited": str | None, "fills": str | None, "revision": int,
    "needs": Sequence[Rule | str], "conflicts": Sequence[Rule], "includes": Sequence[Rule],
    "brings": Sequence[Rule],
    "reads": Sequence[Stored | type[Event]], "name": str, "least": int, "most": int, "parameter": Parameter,
    "entry": type[Kind], "kinds": Kinds, "kind": Kind, "is_owner": bool, "syntax": tuple[str, ...], "sender": Sender,
    "gathers": type[Action] | None, "within": Step | None, "action": type[Action], "unless": type | None, "field": str,
    "query": Query, "stage": Stage, "pieces": Pieces, "event": type[Event], "step": Step, "changed": tuple[Stored, ...],
    "to": int, "secret": Stored, "answer": Function, "rank": Function, "set_up": Function, "clean_up": Function,
    "seen_by": Crowd | Function,
}  # fmt: skip
_WRAPPERS: dict[str, Callable[..., Any]] = {"seen_by": clauses.audience, "answer": clauses.answer}


@dataclass(eq=False)
class Decorator:
    """Only its own script may apply it, though it could be exported."""

    script: Script
    apply: Callable[[Any], Any]


class Declarer:
    """Answers the requests of a script's top level, as it runs or from the record of an earlier run."""

    def __init__(self, script: Script, words: Rule) -> None:
        self.script = script
        self.given_id: str | None = None
        self.is_finished = False  # its clauses are vetted and guarded only then
        self._words = words
        self._functions: dict[int, Function] = {}
        self._handles: dict[Function, clauses.Handle] = {}
        script.wire.on_function = lambda function: self._functions.setdefault(function.number, function)

    def answer(self, message: str) -> str:
        script = self.script
        if self.is_finished:
            raise Breach("It declares something after its end")
        script.wire.begin(len(script.record))
        at_most(limits.DECLARED_CHARACTERS, sum(len(asked) for asked, _ in script.record), "characters of declarations")
        with script.blaming():
            answer = script.wire.write(self._serve(*script.wire.read(message)))
        script.record.append((message, answer))
        return answer

    def _serve(self, request: str, *arguments: Any) -> Any:
        script = self.script
        if request == "import":
            module, name, mentioned = arguments
            found = script.surface.load(module, name)
            members = script.surface.members(found) or {}
            return found, {name: members[name] for name in mentioned if name in members}
        if request == "class":
            return self._class(*arguments)
        if request == "export":
            return self._finish(*arguments)
        if request == "call":
            owner, name, positional, named = arguments
            if owner is Rule and name is None:
                return self._begin(positional, named)
            if owner is script.rule and name in DECLARING:
                return self._declare(name, positional, named)
            if isinstance(owner, Decorator) and owner.script is script and len(positional) == 1:
                return owner.apply(*positional)
        return script.serve(request, *arguments)

    # The rule

    def _begin(self, positional: tuple[Any, ...], named: dict[str, Any]) -> Rule:
        if self.given_id is not None:
            raise Breach("A script declares one Rule")
        given = self._checked("__init__", positional, named)
        self.given_id, words = given.pop("id"), self._words
        if not 0 < len(given["title"].strip()) <= LONGEST_NAME or "\n" in given["title"]:
            raise Breach(f"A rule's title is one line of at most {LONGEST_NAME} characters")
        for secret in given.get("reads", ()):
            if isinstance(secret, Stored):
                if secret.rule == core.rule.id or secret.name[0] == "_":
                    raise Breach("No script may read the Admin's books, or what is private to a rule")
            elif not hasattr(secret, "declared") or secret.declared.rule == core.rule.id:
                raise Breach("`reads` lists attributes, variables, pieces, events and actions that other rules declare")
        if any(part.id.startswith((HOUSE, "engine/")) for part in given.get("includes", ())):
            raise Breach("A script can include only built-in rules")
        given["needs"] = [need for need in given.get("needs", ()) if need not in (words, core.rule)]
        rule = self.script.rule
        Rule.__init__(rule, words.id, **{**given, "text": given.get("text") or ""})
        self.script.take_over(words)
        self.script.clearance.reads.update(rule.reads)
        return rule

    def _finish(self, exports: dict[str, Any]) -> None:
        script, rule = self.script, self.script.rule
        if self.given_id is None:
            raise Breach('A script declares its rule: rule = Rule("my-rule", "My rule")')
        for clause in rule.clauses:
            self._vet(clause)
            clauses.guard(script, clause)
            if clause.role == "adjust":
                clause.runs_them_all = adjusting.in_turn
        for name, value in exports.items():
            rule.exports[name] = self._handle(value) if isinstance(value, Function) else value
        if secrets := secrets_read(rule):
            rule.notes.append(f"Its script reads these secrets: {listed(secrets)}.")
        self.is_finished = True

    def _vet(self, clause: Clause) -> None:
        target = clause.target
        if clause.role in ("replace", "carry out", "after") and "declared" in vars(target):
            line = clause.handle.function.line if isinstance(clause.handle, clauses.Handle) else None
            if isinstance(target.declared.seen_by, Crowd) and target.declared.seen_by is not Crowd.EVERYONE:
                if not self.script.clearance.covers(target):
                    raise Breach(f"{target.__name__} {UNLISTED}", line=line)
            elif clause.role == "replace" and not clauses.is_replaceable(target):
                raise Breach(f"{target.__name__} is the Admin's own, and cannot be replaced", line=line)

    # Its parts

    def _declare(self, method: str, positional: tuple[Any, ...], named: dict[str, Any]) -> Any:
        script, rule = self.script, self.script.rule
        given = self._checked(method, positional, named)
        if "name" in given and not _NAME.fullmatch(given["name"]):
            raise Breach("A name begins with a letter, and has at most 60 letters, digits, spaces and underscores")
        if check := getattr(self, f"_check_{method}", None):
            check(given)
        for name, value in given.items():
            if isinstance(value, Function):
                given[name] = _WRAPPERS[name](script, value) if name in _WRAPPERS else self._handle(value)
        spread = given.pop("syntax", ()) or given.pop("changed", ())
        made = getattr(rule, method)(*spread, **given)
        if isinstance(made, Stored):
            script.clearance.own.add(made)
        if isinstance(made, Parameter):
            conform(made.default, made.holds, f"The starting value of {made.name}")
        if method in ("event", "action"):
            return Decorator(script, partial(self._announce, made, method == "action"))
        if inspect.isfunction(made) and not isinstance(made, Query):
            return Decorator(script, partial(self._attach, made))
        return made.function if isinstance(made, clauses.Handle) else made

    def _checked(self, method: str, positional: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
        title = "Rule" if method == "__init__" else f"rule.{method}"
        try:
            given = signature_of(getattr(Rule, method)).bind(None, *positional, **named).arguments
        except TypeError as error:
            raise Breach(f"{title} was given the wrong arguments", str(error)) from None
        del given["self"]
        for name, handles in given.pop("claims", {}).items():
            if name not in ("before", "after", "overrides"):
                raise Breach(f"{title} takes no `{name}`")
            given[name] = [self._named(handle) for handle in conform(handles, Sequence[Any], f"`{name}`")]
        for name in given.keys() & _ARGUMENTS.keys():
            given[name] = conform(given[name], _ARGUMENTS[name], f"The {name} of {title}")
        return given

    def _handle(self, function: Function) -> clauses.Handle:
        return self._handles.setdefault(function, clauses.Handle(self.script, function))

    def _named(self, handle: Any) -> Any:
        if isinstance(handle, Function):
            return self._handle(handle)
        if not isinstance(handle, Step | clauses.Handle) and not inspect.isfunction(handle):
            raise Breach("`before`, `after` and `overrides` name clauses by their functions, or steps")
        return handle

    def _attach(self, declare: Callable[[Any], Any], function: Any) -> Any:
        if not isinstance(function, Function):
            raise Breach("A clause must be a function that the script defines")
        declare(self._handle(function))
        self.script.clearance.own.update(s for s in self.script.rule.stored.values() if s.name[0] == "_")
        return function

    def _check_variable(self, given: dict[str, Any]) -> None:
        holds = given["holds"] = a_type(given["holds"])
        if not is_storable(holds):
            raise Breach(f"{given['name']} can hold only numbers, text, True, False, None and tuples of them")
        if given.get("default") is not None:
            given["default"] = plain(conform(given["default"], holds, f"The default of {given['name']}"), "A default")

    _check_setting = _check_variable

    def _check_attribute(self, given: dict[str, Any]) -> None:
        self._check_variable(given)
        if not is_storable(a_type(given["of"]), as_key=True):
            raise Breach(f"The keys of {given['name']} must all be of one type: numbers, text or tuples of them")
        keys: Any = Attribute[Any, Any]("", "", given["of"], int, 0, Crowd.NOBODY).keys
        if given.get("is_owner") and keys not in self.script.clearance.own:
            raise Breach("Only the rule that declares a kind of piece says who owns one")

    def _check_sets(self, given: dict[str, Any]) -> None:
        parameter = given["parameter"]
        if parameter not in self.script.rule.all_parameters.values():
            raise Breach("`rule.sets` is for the parameters of included rules. A proposal can `set` any other")
        given["value"] = conform(given["value"], parameter.holds, f"The value of {parameter.name}")

    def _check_add(self, given: dict[str, Any]) -> None:
        kind = conform(given["kind"], given["kinds"].entry, f"A {given['kinds'].name}")
        if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", kind.id) or not 0 < len(kind.name) <= LONGEST_NAME:
            raise Breach("A kind needs a short name, and an id of up to 40 small letters, digits and hyphens")

    def _check_whenever(self, given: dict[str, Any]) -> None:
        for stored in given.get("changed", ()):
            self.script.clearance.check(stored)

    def _check_action(self, given: dict[str, Any]) -> None:
        if given.get("gathers") and given["gathers"] not in self.script.clearance.own:
            raise Breach("An action may gather only actions of the script's own")
        templates = given.get("syntax", ())
        fit = all(len(t) <= 200 and t.count("[") <= 4 and _SYNTAX.fullmatch(t) for t in templates)
        if not fit or not 0 < len(templates) <= 5 or any(t.lower().startswith("emergency") for t in templates):
            raise Breach(
                'An action has one to five short forms, each beginning with its verb: "buy {kind} [at {square}]"'
            )

    def _announce(self, declare: Callable[[Any], Any], is_action: bool, kind: Any) -> Any:
        rule = self.script.rule
        if not isinstance(kind, type) or kind not in self.script.clearance.own or "declared" in vars(kind):
            raise Breach("An event or action is a class that the script defines, and declares once")
        if not issubclass(kind, Event) or issubclass(kind, Action) != is_action:
            raise Breach("`rule.event` declares a class derived from Event, and `rule.action` one derived from Action")
        if any(other.__name__ == kind.__name__ for other in rule.events):
            raise Breach(f"It declares {kind.__name__} twice")
        declare(kind)
        for field in kind.declared.fields:
            if not is_storable(field.holds) and field.name not in kind.declared.nested:
                raise Breach(f"The {field.name} of {kind.__name__} can hold only numbers, text and tuples of them")
        if issubclass(kind, Action):
            _check_syntax(kind)
        return kind

    # Its classes

    def _class(
        self,
        name: str,
        bases: tuple[type, ...],
        annotations: dict[str, Any],
        defaults: dict[str, Any],
        by_name_only: bool,
        doc: str | None,
    ) -> Any:
        own = self.script.clearance.own
        at_most(MOST_FIELDS, len(annotations), "fields in one class")
        if clash := [field for field in annotations if field in _RESERVED_FIELDS or field[0] == "_"]:
            raise Breach(f"A field cannot be called {clash[0]}")
        for base in bases:
            declared = getattr(base, "declared", None) if base not in own else None
            if issubclass(base, OutsideTheRules) or (declared and declared.rule.startswith(GOVERNING)):
                raise Breach(f"A script cannot derive a class from {base.__name__}")
        types = {field: a_type(holds) for field, holds in annotations.items()}
        types = {field: holds for field, holds in types.items() if ClassVar not in (holds, get_origin(holds))}
        values = {f: conform(defaults[f], types[f], f"The default of {f}") for f in types if f in defaults}
        namespace = {"__doc__": doc} | {f: bool(defaults[f]) for f in defaults.keys() - types if f == "stands_alone"}
        kind: Any
        if bases:
            fields = [(f, holds, values[f]) if f in values else (f, holds) for f, holds in types.items()]
            kind = msgspec.defstruct(name, fields, bases=bases, namespace=namespace, kw_only=bool(by_name_only))
            if "actor" in types and issubclass(kind, Action):
                raise Breach("An action has its `actor` already")
        else:
            kind = cast(Any, NamedTuple)(name, list(types.items()))
            kind._field_defaults = values
        own.add(kind)
        return self.script.wire.handle(kind), shape(kind)


def _check_syntax(kind: type[Action]) -> None:
    typed = syntax.typed_fields(kind)
    if any(field.name == "actor" for field in typed):
        raise Breach("An action's `actor` is whoever sends it, and is never typed")
    for field in kind.declared.fields[1:]:
        if (field.required and field not in typed) or (field in typed and field.notation is OPAQUE):
            raise Breach(f"Nobody could type the {field.name} of {kind.__name__}")
    wordy = [field for field in typed if "[^" in field.notation.pattern or field.notation.takes_rest]
    long = [field for field in typed if "500}" in field.notation.pattern or "99}" in field.notation.pattern]
    at_most(MOST_WORDY_FIELDS, len(wordy), "fields of words in one action")
    at_most(1, len([field for field in long if field in wordy]), "list of words in one action")
    at_most(2, len(long), "lists in one action")
    syntax.match(kind, "")  # compiles its patterns


def secrets_read(rule: Rule) -> list[str]:
    """The secrets of other rules that a script reads, as voters are told them."""
    return [
        short_id(secret.id if isinstance(secret, Stored) else secret.declared.id)
        for secret in rule.reads
        if not (isinstance(secret, Stored) and secret.public)
    ]
