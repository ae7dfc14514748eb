"""The rules in force, compiled into tables so that a command meets only the clauses it concerns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from lawspeaker.engine.attributes import Pieces, Stored
from lawspeaker.engine.audience import EVERYONE, OWNER
from lawspeaker.engine.clauses import Binding, Clause, Role, in_order
from lawspeaker.engine.confining import for_members
from lawspeaker.engine.events import Action, Event, Field, OutsideTheRules, Packed, pack, unpack
from lawspeaker.engine.oversight import Oversight
from lawspeaker.engine.parameters import Kind, Kinds, Parameter
from lawspeaker.engine.standing import Standing, by_precedence, rule_of_precedence, starting_values, wording

if TYPE_CHECKING:
    from lawspeaker.engine.register import Register
    from lawspeaker.engine.rule import Rule

T = TypeVar("T", bound=Kind)
V = TypeVar("V")

Watch = Callable[[Binding], Callable[..., Any]]  # gives what is to run in its place
_Unpacked = tuple[tuple[Packed, ...], list[Event | None], dict[type, list[Any] | None]]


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


class Law:
    """Games with the same rules share one, unless a script is among them, so nothing may change it."""

    def __init__(
        self,
        core: Rule,
        standings: Iterable[Standing],
        figures: Mapping[str, Any],
        oversight: Oversight,
        watch: Watch | None = None,
    ) -> None:
        self.rules = {standing.rule.id: standing for standing in sorted(standings, key=attrgetter("number"))}
        self.suspended = {id for id, standing in self.rules.items() if standing.suspended}
        self._watch = watch
        self._oversight = oversight
        # Each working rule, and each rule included in one, with the rule in force that answers for it.
        self.holders: dict[str, Standing] = {core.id: Standing(core, 0)}
        self.parts = {core.id: core}
        self.ranking = rule_of_precedence(self.rules.values())
        for standing in by_precedence(self.rules.values(), self.ranking):
            for part in () if standing.by_hand else standing.rule.parts:
                self.holders.setdefault(part.id, standing)
                self.parts.setdefault(part.id, part)

        figured = [(s, part) for s in self.rules.values() for part in s.rule.parts if part.parameters or part.settings]
        self.values: dict[str, Any] = {p.id: p.default for _, part in figured for p in part.parameters.values()}
        for standing, part in figured:
            if part.settings:
                left_to_players = standing.rule.amended_parameters if standing.by_hand else ()
                self.values |= {p.id: value for p, value in part.settings.items() if p not in left_to_players}
        self.values |= figures

        parts = [part for part in self.parts.values() if part.clauses or part.stored or part.events]
        self.stored: dict[str, Stored] = {stored.id: stored for part in parts for stored in part.stored.values()}
        self.events: dict[str, type[Event]] = {kind.declared.id: kind for part in parts for kind in part.events}
        self.actions = [kind for kind in self.events.values() if issubclass(kind, Action)]
        # A script must not catch a command, and the secrets in it, that is meant for a built-in rule.
        self.actions.sort(key=lambda kind: self.parts[kind.declared.rule].source is not None)
        self._gatherers = [(kind, kind.declared.gathers) for kind in self.actions if kind.declared.gathers]
        self.attributes_of: dict[Pieces[Any], list[Stored]] = defaultdict(list)
        for stored in self.stored.values():
            for pieces in dict.fromkeys(stored.pieces):
                if pieces is not None:
                    self.attributes_of[pieces].append(stored)

        running = [part for part in parts if part.id not in self.suspended]
        overriding = [clause for part in running for clause in part.clauses if clause.overrides]
        overridden = {id(handle) for clause in overriding for handle in self._overrides(clause)}
        self._rank = {part.id: rank for rank, part in enumerate(running)}
        self._by_target: dict[Role, dict[Any, list[Clause]]] = defaultdict(lambda: defaultdict(list))
        for part in running:
            for clause in part.clauses:
                if id(clause.handle) not in overridden:
                    self._by_target[clause.role][clause.target].append(clause)

        self._bound: dict[tuple[Role, Any], tuple[Binding, ...]] = {}
        self._kinds: dict[tuple[Kinds[Any], str | None], Mapping[str, Any]] = {}
        self.common_kinds: dict[Kinds[Any], Mapping[str, Any]] = {}  # those that every viewer knows alike
        self._unpacked: dict[int, _Unpacked] = {}
        self._families: dict[type[Event], frozenset[str]] = {}
        self.confined = any(standing.members is not None for standing in self.rules.values())
        self.plans = _Plans(self._plan)
        self.adjustments: dict[str, tuple[Binding, ...]] = {
            query.id: self._bind(_last_word_to_the_first(each)) for query, each in self._by_target["adjust"].items()
        }
        self.adjusters = self.adjustments | {  # what a query calls
            query.id: (Binding(query.rule, query.name, run_all(query, self.adjustments[query.id])),)
            for query, each in self._by_target["adjust"].items()
            for run_all in {clause.runs_them_all for clause in each}
            if run_all
        }
        self.naming = {pieces: self.clauses("name", pieces)[0] for pieces in self._by_target["name"]}
        self.conditions = self.every("whenever")
        # The tables that each condition waits on. One that names none waits on all, and all wait on amendments.
        amendments = {core.stored[name].id for name in ("number", "edition")}
        self._waits = [amendments.union((c.clause and c.clause.target) or self.stored) for c in self.conditions]
        self.watched = frozenset[str]().union(*self._waits)
        self.conditions_on = lru_cache(1024)(self._conditions_on)
        self.veils = dict(self._by_target["veil"])
        plain = [s for s in self.stored.values() if self.holders[s.rule].members is None and s not in self.veils]
        self.public = {stored.id for stored in plain if stored.public}
        self.owners_secrets = {stored.id: stored.owners_secret_about for stored in plain}

    def among(self, register: Register, *, confined: bool) -> Law:
        """This law together with a game's rules that are only words, for which nothing need be compiled again."""
        if not register.in_words:
            return self
        law = copy(self)
        law.rules, law.confined = register.standings | self.rules, confined
        law.holders, law.parts = register.in_words | self.holders, register.texts | self.parts
        return law

    def clauses(self, role: Role, target: Any) -> tuple[Binding, ...]:
        bound = self._bound.get((role, target))
        if bound is None:
            bound = self._bound[role, target] = self._bind(self._declared(role, [target]))
        return bound

    def ids_of(self, family: type[Event]) -> frozenset[str]:
        """The events in force that are of this kind."""
        ids = self._families.get(family)
        if ids is None:
            ids = frozenset(id for id, kind in self.events.items() if issubclass(kind, family))
            self._families[family] = ids
        return ids

    def every(self, role: Role) -> tuple[Binding, ...]:
        return self._bind(self._declared(role, self._by_target[role]))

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
        families = chain.from_iterable([kind.__mro__ for kind in set(map(type, events))])
        kept = self._unpacked[id(stored)] = (stored, events, dict.fromkeys(families))
        return kept

    def _declared(self, role: Role, targets: Iterable[Any]) -> list[Clause]:
        """In order of precedence, and within a rule in that of its file."""
        by_target = self._by_target[role]
        found = [clause for target in targets if target in by_target for clause in by_target[target]]
        return sorted(found, key=lambda clause: (self._rank[clause.rule], clause.serial))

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
                for clause in self._declared(role, kind.__mro__)
                if not (clause.unless and issubclass(kind, clause.unless))
                and (clause.rule == declared.rule or not issubclass(kind, OutsideTheRules))
            ]
            return self._bind(clauses, declared.subject)

        holder = self.holders[declared.rule]
        is_plain = holder.members is None and kind not in self.veils
        gatherers = [action for action, gathered in self._gatherers if issubclass(kind, gathered)]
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
            gatherer=gatherers[0] if gatherers and not issubclass(kind, OutsideTheRules) else None,
        )

    def _bind(self, clauses: list[Clause], subject: str | None = None) -> tuple[Binding, ...]:
        if not clauses:
            return ()
        bindings, overriding = [], [clause for clause in clauses if clause.overrides]
        for clause in in_order(clauses):
            holder = self.holders[clause.rule]
            run = clause.function
            if holder.members is not None:
                run = for_members(clause, holder.members, subject)
            else:
                for other in overriding:
                    exempt = self.holders[other.rule].members
                    if exempt is not None and any(handle is clause.handle for handle in other.overrides):
                        run = for_members(clause, exempt, subject, members_are_exempt=True)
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


def _barred(suspended: Standing) -> Binding:
    reason = f"The script behind that command is suspended. {suspended.suspended}"
    return Binding(suspended.rule.id, "suspension", lambda view, actor: reason, suspended.members)


def _last_word_to_the_first(clauses: list[Clause]) -> list[Clause]:
    """Of two rules that adjust one value, the one that prevails must run last."""
    if len(clauses) == 1:
        return clauses
    rules = list(dict.fromkeys(clause.rule for clause in clauses))
    return sorted(clauses, key=lambda clause: -rules.index(clause.rule))
