"""The `Rule` object, through which a rule file declares everything that it holds."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Concatenate, ParamSpec, Protocol, TypedDict, TypeVar, Unpack

from msgspec import Meta

from lawspeaker.engine.attributes import Attribute, Pieces, Player, Stored, Variable
from lawspeaker.engine.audience import EVERYONE, NOBODY, Audience, Crowd
from lawspeaker.engine.clauses import Clause, Query, Role, Stage, Step, query_of
from lawspeaker.engine.errors import Misdeclared, short_id
from lawspeaker.engine.events import Action, Cancel, Declaration, Event, Sender, fields_of
from lawspeaker.engine.notation import Hours
from lawspeaker.engine.parameters import Kind, Kinds, Parameter
from lawspeaker.engine.values import BLANK

if TYPE_CHECKING:
    from typing_extensions import TypeForm

    from lawspeaker.engine.game import Game
    from lawspeaker.engine.law import Figures
    from lawspeaker.engine.standing import Standing
    from lawspeaker.engine.view import View

A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Event)
F = TypeVar("F")
Happened = TypeVar("Happened", bound=Event, covariant=True)
K = TypeVar("K")
Offers = TypeVar("Offers", bound=Callable[..., Iterable[Any]])
P = ParamSpec("P")
T = TypeVar("T", bound=Kind)
V = TypeVar("V")

Declares = Callable[[F], F]
LARGEST_FIGURE = 1_000_000_000


class DeclaresEvent(Protocol):
    def __call__(self, kind: type[E], /) -> type[E]: ...


class Reacts(Protocol[Happened]):
    """Gives the function back open to any event, so that one clause can be declared for several."""

    def __call__(self, clause: Callable[[Game, Happened], None], /) -> Callable[[Game, Any], None]: ...


class DeclaresOptions(Protocol):
    def __call__(self, offer: Offers, /) -> Offers: ...


class Claims(TypedDict, total=False):
    """A clause's claims on others, each named by its function or step. Absent ones are ignored."""

    before: Sequence[object]
    after: Sequence[object]
    overrides: Sequence[object]


class Rule:
    """Text for people, and the state and clauses that carry it out.

    The text is the docstring of the calling file unless it is given, and `{name}` in it shows a
    parameter's current value. A need is a rule, or the name of a role that some rule `fills`.
    A rule that `includes` another takes all of that one's parts as its own. One that it `brings` is a need
    that is enacted with it if absent. A player's script `reads` the secrets of other rules that it lists,
    and no others.
    """

    def __init__(
        self,
        id: str,
        title: str,
        *,
        text: str | None = None,
        needs: Sequence[Rule | str] = (),
        conflicts: Sequence[Rule] = (),
        includes: Sequence[Rule] = (),
        brings: Sequence[Rule] = (),
        reads: Sequence[Stored | type[Event]] = (),
        fills: str | None = None,
        revision: int = 1,
    ) -> None:
        self.id = id
        self.short_id = short_id(id)
        self.title = title
        self.module: str | None = None  # where a script imports it from
        self.exports: dict[str, Any] = {}  # the names in that module
        self.notes: list[str] = []  # shown after its text, however that is reworded
        if text is None:
            self.exports = caller = sys._getframe(1).f_globals
            self.module, text = caller["__name__"], unwrapped(caller["__doc__"] or "")
        self.text = text
        self.source: str | None = None  # of a player's script
        self.broken: str | None = None  # why that script can no longer be put together
        self.reads = tuple(reads)
        self.fills = fills
        self.revision = revision
        self.conflicts = tuple(conflicts)
        self.parts: tuple[Rule, ...] = (*dict.fromkeys(part for rule in includes for part in rule.parts), self)
        self.brings = tuple(brings)
        inherited = (need for rule in includes for need in rule.needs)
        self.needs: tuple[Rule | str, ...] = tuple(dict.fromkeys([*needs, *brings, *inherited]))
        self.parameters: dict[str, Parameter[Any]] = {}
        self.settings: dict[Parameter[Any], Any] = {}
        self.stored: dict[str, Stored] = {}
        self.catalogues: list[Kinds[Any]] = []
        self.entries: list[tuple[Kinds[Any], Kind]] = []
        self.events: list[type[Event]] = []
        self.queries: list[Query[..., Any]] = []
        self.clauses: list[Clause] = []

    def __repr__(self) -> str:
        return f"<Rule {self.id}>"

    @property
    def all_parameters(self) -> dict[str, Parameter[Any]]:
        """Its own, and those of other rules that it sets."""
        return {p.name: p for part in self.parts for p in (*part.parameters.values(), *part.settings)}

    @property
    def amended_parameters(self) -> list[Parameter[Any]]:
        """Those that it sets in rules which it does not include."""
        own = {part.id for part in self.parts}
        return [parameter for part in self.parts for parameter in part.settings if parameter.rule not in own]

    # Figures

    def parameter(self, name: str, default: int, *, least: int = 0, most: int = LARGEST_FIGURE) -> Parameter[int]:
        """A whole number that proposals may set."""
        return self.setting(name, Annotated[int, Meta(ge=least, le=most)], default)

    def hours(self, name: str, default: float) -> Parameter[float]:
        """A time limit that proposals may set. It follows the pace chosen for a new game."""
        parameter = self.setting(name, Annotated[Hours, Meta(ge=1 / 3600, le=100_000)], default)
        parameter.paced = True
        return parameter

    def setting(self, name: str, holds: TypeForm[V], default: V) -> Parameter[V]:
        """A parameter of any plain type."""
        self._claim_name(name)
        parameter = self.parameters[name] = Parameter(self.id, name, default, holds)
        return parameter

    def sets(self, parameter: Parameter[V], value: V) -> None:
        """Give another rule's parameter a new value, which both texts then show, until this rule is repealed.
        Of two rules that set one parameter, the later wins. A script may set only those of rules that it includes."""
        self.settings[parameter] = value

    def kinds(self, name: str, entry: type[T]) -> Kinds[T]:
        """An open catalogue, such as the kinds of unit."""
        kinds = Kinds(self.id, name, entry)
        self.catalogues.append(kinds)
        return kinds

    def add(self, kinds: Kinds[T], kind: T) -> str:
        """Put an entry in a catalogue for as long as this rule is in force, and return its id."""
        annotated = kind.annotated_figures()
        for name, default in kind.figures():
            if name in annotated:
                self.setting(name, annotated[name], default)
            else:
                self.parameter(name, default, least=min(default, 0))
        self.entries.append((kinds, kind))
        return kind.id

    # State

    def pieces(self, name: str, *, seen_by: Audience = NOBODY) -> Pieces[int]:
        """A kind of piece. Name its type as `Unit = Annotated[int, UNITS]`."""
        return self._keep(Pieces[int](self.id, name, seen_by))

    def attribute(
        self,
        name: str,
        *,
        of: TypeForm[K],
        holds: TypeForm[V],
        default: V | None = None,
        seen_by: Audience = NOBODY,
        is_owner: bool = False,
    ) -> Attribute[K, V]:
        """A value for each player, piece, square or other key. Unseen, it reads as its default."""
        attribute = self._keep(Attribute[K, V](self.id, name, of, holds, default, seen_by))
        if is_owner:
            if not isinstance(attribute.keys, Pieces):
                raise Misdeclared(f"{attribute.id}: only pieces have owners.")
            attribute.keys.owner = attribute
        return attribute

    def variable(self, name: str, *, holds: TypeForm[V], default: V, seen_by: Audience = NOBODY) -> Variable[V]:
        """One value for the whole game."""
        return self._keep(Variable[V](self.id, name, holds, default, seen_by))

    # Things that happen

    def event(
        self, text: str | None = None, *, seen_by: Audience = NOBODY, awaited: str | None = None
    ) -> DeclaresEvent:
        """An event, with its line of history. `awaited` lists it as a deadline while scheduled."""

        def declare(kind: type[E]) -> type[E]:
            return self._announce(kind, text=text, seen_by=seen_by, awaited=awaited)

        return declare

    def action(
        self,
        *syntax: str,
        text: str | None = None,
        seen_by: Audience = NOBODY,
        sender: Sender = Sender.PLAYER,
        gathers: type[Action] | None = None,
    ) -> DeclaresEvent:
        """A command, typed as `buy {kind} [at {square}]`. The class's docstring is its help.

        An action that `gathers` others receives all of those in a submission as its last field.
        """

        def declare(kind: type[E]) -> type[E]:
            return self._announce(
                kind,
                text=text,
                seen_by=seen_by,
                syntax=syntax,
                help=unwrapped(kind.__doc__ or ""),
                sender=sender,
                gathers=gathers,
            )

        return declare

    def query(self, answer: Callable[Concatenate[View, P], V]) -> Query[P, V]:
        """A function whose result other rules may adjust."""
        query = query_of(self.id, answer)
        self.queries.append(query)
        return query

    def step(self, name: str, *, within: Step | None = None, **claims: Unpack[Claims]) -> Step:
        """A named step, run by `game.run` or in its turn `within` a larger one."""
        step = Step(self.id, name)
        if within is not None:
            run = lambda game: game.run(step)  # noqa: E731
            self.clauses.append(Clause(self.id, name, "during", within, run, handle=step, **claims))
        return step

    # Clauses that only read

    def bar(
        self, action: type[Action], *, unless: type | tuple[type, ...] | None = None, **claims: Unpack[Claims]
    ) -> Declares[Callable[[View, Player], str | None]]:
        """Give the reason why someone may take no such action at all just now."""
        return self._clause("bar", action, unless=unless, **claims)

    def refuse(self, action: type[A], **claims: Unpack[Claims]) -> Declares[Callable[[View, A], str | None]]:
        """Give the reason why this action is illegal. It sees only what the actor sees."""
        return self._clause("refuse", action, **claims)

    def options(self, action: type[Action], field: str, **claims: Unpack[Claims]) -> DeclaresOptions:
        """Offer values for one field, given the view, the actor and the fields before it."""
        if field not in action.__struct_fields__:
            raise Misdeclared(f"{action.__name__} has no field {field}.")
        return self._clause("options", (action, field), **claims)

    def adjust(
        self, query: Query[P, V], *, stage: Stage = Stage.ADD, **claims: Unpack[Claims]
    ) -> Declares[Callable[Concatenate[View, V, P], V]]:
        """Change a query's answer, given the answer so far and the query's arguments."""
        return self._clause("adjust", query, stage=stage, **claims)

    def derive(self, kinds: Kinds[T], **claims: Unpack[Claims]) -> Declares[Callable[[Figures, T], Iterable[T]]]:
        """Make further entries from each entry of a catalogue, whenever that one is enacted."""
        return self._clause("derive", kinds, **claims)

    def names(self, pieces: Pieces[K], **claims: Unpack[Claims]) -> Declares[Callable[[View, K], str]]:
        """Say what a piece is called."""
        return self._clause("name", pieces, **claims)

    def precedence(self, rank: Callable[[Standing], Any]) -> Callable[[Standing], Any]:
        """Rank the rules in force: the lowest key prevails where no claim decides."""
        self._clause("rank", None)(rank)
        return rank

    # Clauses that write

    def replace(self, event: type[E], **claims: Unpack[Claims]) -> Declares[Callable[[Game, E], Event | Cancel | None]]:
        """Return another event to happen instead, or CANCEL, or None to let it be."""
        return self._clause("replace", event, **claims)

    def carry_out(self, event: type[E], **claims: Unpack[Claims]) -> Reacts[E]:
        """Do what the event or action means."""
        return self._clause("carry out", event, **claims)

    def after(self, event: type[E], **claims: Unpack[Claims]) -> Reacts[E]:
        """React once it has been carried out."""
        return self._clause("after", event, **claims)

    def during(self, step: Step, **claims: Unpack[Claims]) -> Declares[Callable[[Game], None]]:
        """Act each time the step is run."""
        return self._clause("during", step, **claims)

    def once(self, step: Step, **claims: Unpack[Claims]) -> Declares[Callable[[Game], None]]:
        """Act the first time the step is run after this rule's enactment."""

        def declare(function: Callable[[Game], None]) -> Callable[[Game], None]:
            done = self.variable(f"_{function.__name__}_done", holds=bool, default=False, seen_by=EVERYONE)

            def first_time_only(game: Game) -> None:
                if not game[done]:
                    game[done] = True
                    function(game)

            name = function.__name__
            self.clauses.append(Clause(self.id, name, "during", step, first_time_only, handle=function, **claims))
            return function

        return declare

    def whenever(self, *changed: Stored, **claims: Unpack[Claims]) -> Declares[Callable[[Game], None]]:
        """Keep a condition true. It is checked, until nothing more changes, at the end of each
        command that writes one of these (anything, if none is named) or amends the rules."""
        return self._clause("whenever", frozenset(stored.id for stored in changed), **claims)

    def on_enact(self, set_up: Callable[[Game], None]) -> Callable[[Game], None]:
        """Set things up as this rule comes into force."""
        self._clause("enact", self)(set_up)
        return set_up

    def equip(self, set_up: Callable[[Game, Player], None]) -> Callable[[Game, Player], None]:
        """Set up each player: those present at enactment, and each who joins later."""
        self._clause("equip", None)(set_up)
        return set_up

    def on_repeal(self, clean_up: Callable[[Game], None]) -> Callable[[Game], None]:
        """Clean up just before repeal. The rule's own state and timers go without being asked."""
        self._clause("repeal", self)(clean_up)
        return clean_up

    def migrate(self, *, to: int) -> Declares[Callable[[Game], None]]:
        """Bring the state of a stored game up to this revision of the rule."""
        return self._clause("migrate", (self, to))

    def redraw(self, secret: Stored, **claims: Unpack[Claims]) -> Declares[Callable[[Game], None]]:
        """Invent this secret anew in a copy of the game, where all of it that one viewer cannot see
        has been wiped. A secret with no such clause stays at its default there."""
        return self._clause("redraw", secret, **claims)

    def _clause(self, role: Role, target: Any, **details: Any) -> Declares[Any]:
        def declare(function: Callable[..., Any]) -> Callable[..., Any]:
            self.clauses.append(Clause(self.id, function.__name__, role, target, function, handle=function, **details))
            return function

        return declare

    def _announce(self, kind: type[E], **details: Any) -> type[E]:
        declared = Declaration(f"{self.id}.{kind.__name__}", self.id, fields_of(kind), **details)
        for template in (declared.text, declared.awaited, *declared.syntax):
            for name in BLANK.findall(template or ""):
                if name not in kind.__struct_fields__:
                    raise Misdeclared(f"{declared.id} has no field {name}.")
        kind.declared = declared
        self.events.append(kind)
        return kind

    def _keep(self, stored: F) -> F:
        assert isinstance(stored, Stored)
        self._claim_name(stored.name)
        self.stored[stored.name] = stored
        return stored

    def _claim_name(self, name: str) -> None:
        if name in self.parameters or name in self.stored:
            raise Misdeclared(f"{self.id} declares {name} twice.")


def veil(rule: Rule, shown: Stored | type[Event]) -> Declares[Callable[[View, Any], Iterable[str] | Crowd]]:
    """A clause that narrows who sees another rule's attribute or event, given its key or the event.

    It is no method of `Rule`, because a player's script must not hide what the other rules make public.
    """
    return rule._clause("veil", shown)


def unwrapped(docstring: str) -> str:
    """A docstring as paragraphs and list items, without the line breaks that fit it to the file."""
    return re.sub(r"(?<!\n)\n(?!\n|- ) *", " ", inspect.cleandoc(docstring))
