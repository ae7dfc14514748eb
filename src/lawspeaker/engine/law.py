"""The rules in force, compiled into tables so that a command meets only the clauses it concerns."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from lawspeaker.engine.attributes import Pieces, Stored
from lawspeaker.engine.audience import EVERYONE, OWNER
from lawspeaker.engine.clauses import Binding, Clause, Role, in_order, subject_of
from lawspeaker.engine.events import Action, Event, Field, OutsideTheRules, Packed, pack, unpack
from lawspeaker.engine.facts import Facts
from lawspeaker.engine.oversight import Oversight
from lawspeaker.engine.parameters import Kind, Kinds, Parameter

if TYPE_CHECKING:
    from lawspeaker.engine.rule import Rule

T = TypeVar("T", bound=Kind)
V = TypeVar("V")

Watch = Callable[[Binding], Callable[..., Any]]  # gives what is to run in its place
_Unpacked = tuple[tuple[Packed, ...], list[Event | None], dict[type, list[Any] | None]]


@dataclass(frozen=True)
class Standing:
    """A rule as it stands in one game."""

    rule: Rule
    number: int  # its place in the order of enactment, which never changes; players use `cited_as`
    edition: int = 0  # the amendment of the ruleset that last changed it; 0 for a founding rule
    proposals: tuple[int, ...] = ()
    members: tuple[str, ...] | None = None
    wording: tuple[str, str] | None = None
    by_hand: bool = False
    suspended: str | None = None  # why its script does not run
    kinds_withdrawn: bool = False
    rank: tuple[Any, ...] | None = None
    facts: Facts = Facts()  # noqa: RUF009 (it is a tuple)

    @property
    def cited_as(self) -> str:
        return self.facts.number or str(self.number)

    @property
    def given_title(self) -> str:
        """Empty for a rule that is known only by its number."""
        return self.wording[0] if self.wording else self.rule.title

    @property
    def title(self) -> str:
        return self.given_title or f"Rule {self.cited_as}"

    @property
    def is_enforced(self) -> bool:
        """False for a rule that is only words, or that the players have taken over."""
        working = (part.clauses or part.entries or part.events or part.settings for part in self.rule.parts)
        return not self.by_hand and any(working)

    def shows_to(self, viewer: str | None) -> bool:
        return self.members is None or viewer in self.members or viewer is ADMIN


@dataclass(slots=True)
class Plan:
    """Everything that the law does about one kind of event."""

    origin: Binding
    bars: tuple[Binding, ...]
    refusals: tuple[Binding, ...]
    replacements: tuple[Binding, ...]
    effects: tuple[Binding, ...]
    told: bool
    public: bool
    only_for: str | None  # the field that names the one player who sees it, where it is as simple as that
    labelled: tuple[Field, ...]  # fields whose wording must be taken as the event happens
    gatherer: type[Action] | None = None


@dataclass(frozen=True)
class Figures:
    """The parameters alone, for clauses whose result is kept until the rules change."""

    values: Mapping[str, Any] = field(repr=False)
    oversight: Oversight = field(repr=False)

    def __getitem__(self, parameter: Parameter[V]) -> V:
        return self.values.get(parameter.id, parameter.default)  # type: ignore[no-any-return]


HOUSE = "house/"  # begins the id of every rule that the players wrote
GOVERNING = ("engine/", "procedure/")  # begin the ids of the rules about rules
ADMIN = "the Admin"  # the viewer who sees everything; compared by identity, so no name can pass for it


class Law:
    def __init__(
        self,
        core: Rule,
        standings: Iterable[Standing],
        figures: Mapping[str, Any],
        oversight: Oversight,
        watch: Watch | None = None,
    ) -> None:
        self.rules = {standing.rule.id: standing for standing in sorted(standings, key=lambda s: s.number)}
        self.suspended = {id for id, standing in self.rules.items() if standing.suspended}
        self._watch = watch
        self._oversight = oversight
        # Each working rule, and each rule included in one, with the rule in force that answers for it.
        self.holders: dict[str, Standing] = {core.id: Standing(core, 0)}
        self.parts = {core.id: core}
        for standing in _by_precedence(self.rules.values()):
            for part in () if standing.by_hand else standing.rule.parts:
                self.holders.setdefault(part.id, standing)
                self.parts.setdefault(part.id, part)

        every_part = [part for standing in self.rules.values() for part in standing.rule.parts]
        self.values: dict[str, Any] = {p.id: p.default for part in every_part for p in part.parameters.values()}
        for standing in self.rules.values():
            parts_setting = (part for part in standing.rule.parts if part.settings)
            left_to_players = standing.rule.amended_parameters if standing.by_hand else ()
            self.values |= {p.id: v for s in parts_setting for p, v in s.settings.items() if p not in left_to_players}
        self.values |= figures

        parts = self.parts.values()
        self.stored: dict[str, Stored] = {stored.id: stored for part in parts for stored in part.stored.values()}
        self.events: dict[str, type[Event]] = {kind.declared.id: kind for part in parts for kind in part.events}
        self.actions = [kind for kind in self.events.values() if issubclass(kind, Action)]
        # A script must not catch a command, and the secrets in it, that is meant for a built-in rule.
        self.actions.sort(key=lambda kind: self.parts[kind.declared.rule].source is not None)
        self.attributes_of: dict[Pieces[Any], list[Stored]] = defaultdict(list)
        for stored in self.stored.values():
            for pieces in dict.fromkeys(stored.pieces):
                if pieces is not None:
                    self.attributes_of[pieces].append(stored)

        running = [part for part in parts if part.id not in self.suspended]
        overriding = [clause for part in running for clause in part.clauses if clause.overrides]
        overridden = {id(handle) for clause in overriding for handle in self._overrides(clause)}
        self._declared: dict[Role, list[Clause]] = defaultdict(list)
        self._by_target: dict[tuple[Role, Any], list[Clause]] = defaultdict(list)
        for part in running:
            for clause in part.clauses:
                if id(clause.handle) not in overridden:
                    self._declared[clause.role].append(clause)
                    self._by_target[clause.role, clause.target].append(clause)

        self._bound: dict[tuple[Role, Any], tuple[Binding, ...]] = {}
        self._kinds: dict[tuple[Kinds[Any], str | None], Mapping[str, Any]] = {}
        self.common_kinds: dict[Kinds[Any], Mapping[str, Any]] = {}  # those that every viewer knows alike
        self._unpacked: dict[int, _Unpacked] = {}
        self._families: dict[type[Event], frozenset[str]] = {}
        self.confined = any(standing.members is not None for standing in self.rules.values())
        self.plans = _Plans(self._plan)
        self.adjustments: dict[str, tuple[Binding, ...]] = {  # by query
            query.id: self._bind(_last_word_to_the_first(clauses))
            for (role, query), clauses in self._by_target.items()
            if role == "adjust"
        }
        self.conditions = self.every("whenever")
        # The tables that each condition waits on. One that names none waits on all, and all wait on amendments.
        amendments = {core.stored[name].id for name in ("number", "edition")}
        self._waits = [amendments.union((c.clause and c.clause.target) or self.stored) for c in self.conditions]
        self.watched = frozenset[str]().union(*self._waits)
        self.conditions_on = lru_cache(1024)(self._conditions_on)
        self.veils = {target: clauses for (role, target), clauses in self._by_target.items() if role == "veil"}
        plain = [s for s in self.stored.values() if self.holders[s.rule].members is None and s not in self.veils]
        self.public = {stored.id for stored in plain if stored.public}
        self.owners_secrets = {stored.id: stored.owners_secret_about for stored in plain}

    def clauses(self, role: Role, target: Any) -> tuple[Binding, ...]:
        bound = self._bound.get((role, target))
        if bound is None:
            bound = self._bound[role, target] = self._bind(self._by_target.get((role, target), []))
        return bound

    def ids_of(self, family: type[Event]) -> frozenset[str]:
        """The events in force that are of this kind."""
        ids = self._families.get(family)
        if ids is None:
            ids = frozenset(id for id, kind in self.events.items() if issubclass(kind, family))
            self._families[family] = ids
        return ids

    def every(self, role: Role) -> tuple[Binding, ...]:
        return self._bind(self._declared[role])

    def kinds(self, kinds: Kinds[T], viewer: str | None) -> Mapping[str, T]:
        """A catalogue's entries at their current figures, as far as this viewer knows the rules."""
        key = (kinds, viewer if self.confined else None)
        found = self._kinds.get(key)
        if found is None:
            entries: dict[str, Any] = {}
            for part in sorted(self.parts.values(), key=lambda part: self.holders[part.id].number):
                withdrawn = part.source and self.holders[part.id].kinds_withdrawn
                for catalogue, kind in () if withdrawn else part.entries:
                    if catalogue is kinds and self.holders[part.id].shows_to(viewer):
                        figures = {name: self.values[f"{part.id}.{name}"] for name, _ in kind.figures()}
                        entries[kind.id] = kind.with_figures(figures)
            for clause in self.clauses("derive", kinds):
                if self.rules[clause.rule].shows_to(viewer):
                    for kind in list(entries.values()):
                        entries |= {
                            derived.id: derived for derived in clause.run(Figures(self.values, self._oversight), kind)
                        }
            found = self._kinds[key] = MappingProxyType(entries)
            if not self.confined:
                self.common_kinds[kinds] = found
        return found

    def packed(self, events: Sequence[Event]) -> tuple[Packed, ...]:
        """Events as they are stored. Reading them back at once then needs no unpacking."""
        stored = tuple(map(pack, events))
        kinds = {type(event) for event in events}
        if all(self.events.get(kind.declared.id) is kind and not kind.declared.nested for kind in kinds):
            self._keep_unpacked(stored, list(events))
        return stored

    def unpacked(self, stored: tuple[Packed, ...], kind: type[Event]) -> list[Any]:
        """Stored events of a kind, as objects. Many clauses read one sheet of orders, so the latest are kept."""
        kept = self._unpacked.get(id(stored))
        _, events, by_kind = kept or self._keep_unpacked(stored, [unpack(packed, self.events) for packed in stored])
        if kind not in by_kind:
            return []
        if (found := by_kind[kind]) is None:
            found = by_kind[kind] = [event for event in events if isinstance(event, kind)]
        return found.copy()

    def still_runs(self, binding: Binding) -> bool:
        """Whether a clause that was lined up under an earlier law is still in force."""
        return binding.clause is None or binding.clause.rule in self.parts

    def parameters(self, rule: Rule, standing: Standing | None) -> dict[str, Any]:
        """A rule's parameters by name: their current values, or those it would be enacted with."""
        values = self.values if standing else starting_values(rule)
        return {name: values.get(p.id, p.default) for name, p in rule.all_parameters.items()}

    def text(self, rule: Rule, standing: Standing | None) -> str:
        """A rule's text, which always shows the figures that are enforced."""
        return wording(rule, standing, self.parameters(rule, standing))

    def is_public(self, stored: Stored) -> bool:
        return stored.id in self.public

    def _keep_unpacked(self, stored: tuple[Packed, ...], events: list[Event | None]) -> _Unpacked:
        if len(self._unpacked) > 64:
            self._unpacked.clear()
        # Most kinds that are asked for are not there at all. The rest are picked out when first asked for.
        families = [family for kind in {*map(type, events)} for family in kind.__mro__]
        kept = self._unpacked[id(stored)] = (stored, events, dict.fromkeys(families))
        return kept

    def _conditions_on(self, written: frozenset[str]) -> list[Binding]:
        return [each for each, waits in zip(self.conditions, self._waits, strict=True) if not waits.isdisjoint(written)]

    def _overrides(self, clause: Clause) -> Iterable[object]:
        # A rule that binds only some players cannot switch a clause off for the others.
        return clause.overrides if self.holders[clause.rule].members is None else ()

    def _plan(self, kind: type[Event]) -> Plan:
        declared = kind.declared
        if declared.id not in self.events:
            raise LookupError(f"{declared.id} belongs to no rule in force.")

        def concerning(role: Role) -> tuple[Binding, ...]:
            clauses = [
                clause
                for clause in self._declared[role]
                if issubclass(kind, clause.target)
                and not (clause.unless and issubclass(kind, clause.unless))
                and (clause.rule == declared.rule or not issubclass(kind, OutsideTheRules))
            ]
            return self._bind(clauses, declared.subject)

        holder = self.holders[declared.rule]
        is_plain = holder.members is None and kind not in self.veils
        gatherers = [a for a in self.actions if a.declared.gathers and issubclass(kind, a.declared.gathers)]
        gatherers = [] if issubclass(kind, OutsideTheRules) else gatherers
        return Plan(
            origin=Binding(holder.rule.id, kind.__name__, kind, holder.members),
            bars=concerning("bar") if declared.rule not in self.suspended else (_barred(holder),),
            refusals=concerning("refuse"),
            replacements=concerning("replace"),
            effects=concerning("carry out") + concerning("after"),
            told=declared.text is not None,
            public=is_plain and declared.seen_by is EVERYONE,
            only_for=declared.subject if is_plain and declared.seen_by is OWNER else None,
            labelled=tuple(
                field
                for field in declared.fields
                if not field.notation.label_is_fixed and f"{{{field.name}}}" in (declared.text or "")
            ),
            gatherer=gatherers[0] if gatherers else None,
        )

    def _bind(self, clauses: list[Clause], subject: str | None = None) -> tuple[Binding, ...]:
        bindings, overriding = [], [clause for clause in clauses if clause.overrides]
        for clause in in_order(clauses):
            holder = self.holders[clause.rule]
            run = clause.function
            if holder.members is not None:
                run = _for_members(clause, holder.members, subject)
            else:
                for other in overriding:
                    exempt = self.holders[other.rule].members
                    if exempt is not None and any(handle is clause.handle for handle in other.overrides):
                        run = _for_members(clause, exempt, subject, members_are_exempt=True)
            binding = Binding(holder.rule.id, clause.name, run, holder.members, clause)
            if self._watch:
                binding.run = self._watch(binding)
            bindings.append(binding)
        return tuple(bindings)


class _Plans(dict[type[Event], Plan]):
    def __init__(self, compile_plan: Callable[[type[Event]], Plan]) -> None:
        self._compile = compile_plan

    def __missing__(self, kind: type[Event]) -> Plan:
        plan = self[kind] = self._compile(kind)
        return plan


def wording(rule: Rule, standing: Standing | None, values: Mapping[str, Any]) -> str:
    template = standing.wording[1] if standing and standing.wording else rule.text
    shown = {name: rule.all_parameters[name].notation.spell(value) for name, value in values.items()}
    text = re.sub(r"{(\w+)}", lambda found: shown.get(found[1], found[0]), template)
    if standing and standing.by_hand:
        return text
    unmentioned = [f"{name} is {value}" for name, value in shown.items() if f"{{{name}}}" not in template]
    figures = [f"As enforced: {'; '.join(unmentioned)}."] if unmentioned else []
    return "\n\n".join([text, *figures, *(note for part in rule.parts for note in part.notes)]).strip()


def starting_values(rule: Rule) -> dict[str, Any]:
    values = {parameter.id: parameter.default for parameter in rule.all_parameters.values()}
    return values | {parameter.id: value for part in rule.parts for parameter, value in part.settings.items()}


def _by_precedence(standings: Iterable[Standing]) -> list[Standing]:
    """The prevailing rule first: by the newest rule of precedence or, with none, by number."""
    ranked = list(standings)
    ranking = rule_of_precedence(ranked)
    if ranking is None:
        return ranked
    # A script's ranks are stored, since neither loading a game nor an emergency may run it.
    stored = lambda standing: (standing.rank is None, standing.rank or ())  # noqa: E731
    return sorted(ranked, key=stored if ranking.rule.startswith(HOUSE) else ranking.function)


def rule_of_precedence(standings: Iterable[Standing]) -> Clause | None:
    working = [standing for standing in standings if not standing.by_hand and not standing.suspended]
    ranks = [c for standing in working for part in standing.rule.parts for c in part.clauses if c.role == "rank"]
    return ranks[-1] if ranks else None


def _barred(suspended: Standing) -> Binding:
    reason = f"The script behind that command is suspended. {suspended.suspended}"
    return Binding(suspended.rule.id, "suspension", lambda view, actor: reason, suspended.members)


def _last_word_to_the_first(clauses: list[Clause]) -> list[Clause]:
    """Of two rules that adjust one value, the one that prevails must run last."""
    if len(clauses) == 1:
        return clauses
    rules = list(dict.fromkeys(clause.rule for clause in clauses))
    return sorted(clauses, key=lambda clause: -rules.index(clause.rule))


def _for_members(
    clause: Clause, members: tuple[str, ...], subject: str | None, *, members_are_exempt: bool = False
) -> Callable[..., Any]:
    """The clause, made to pass over whatever concerns a player whom it does not bind."""
    function, role = clause.function, clause.role
    if role == "adjust" and (place := subject_of(clause.target)) is not None:
        position = place + 2
        concerned: Callable[[tuple[Any, ...]], Any] = lambda arguments: arguments[position]  # noqa: E731
    elif role in ("bar", "options", "equip"):
        concerned = lambda arguments: arguments[1]  # noqa: E731
    elif subject is not None:
        concerned = lambda arguments: getattr(arguments[1], subject)  # noqa: E731
    else:
        return function

    def run(*arguments: Any) -> Any:
        if (concerned(arguments) in members) != members_are_exempt:
            return function(*arguments)
        return arguments[1] if role == "adjust" else () if role == "options" else None

    return run
