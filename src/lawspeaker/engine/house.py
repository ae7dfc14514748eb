"""The players' own rules, built from what a game stores about them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Protocol

from lawspeaker.engine import core
from lawspeaker.engine.attributes import Player
from lawspeaker.engine.audience import EVERYONE, OWNER
from lawspeaker.engine.errors import Illegal, Malformed
from lawspeaker.engine.notation import OneOf
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.standing import HOUSE, starting_values, wording
from lawspeaker.engine.values import Count, listed
from lawspeaker.engine.view import View

if TYPE_CHECKING:
    from lawspeaker.engine.catalogue import Catalogue

Shape = Literal["number", "text", "choice", "yes/no", "currency", "item", "office"]
ANYONE, ITS_OWNER, THE_HOST = "anyone", "owner", "host"


class Thing(NamedTuple):
    """Something that a rule in words keeps track of. It is stored as a plain tuple."""

    shape: Shape | Literal["entrusted"]
    name: str  # for an entrusted attribute of another rule, its id
    changer: str  # ANYONE, ITS_OWNER, THE_HOST or the name of an office
    private: bool = False
    per_player: bool = True
    choices: tuple[str, ...] = ()
    start: Any = None

    @property
    def holds(self) -> Any:
        if self.shape == "choice":
            return Annotated[Literal[self.choices], OneOf({choice: choice for choice in self.choices})]
        return {"number": int, "text": str | None, "yes/no": bool, "office": Player | None}.get(self.shape, Count)

    def described(self) -> str:
        who = {ANYONE: "Any player", ITS_OWNER: "Only its owner", THE_HOST: "Only the host"}
        changer = who.get(self.changer, f"Only the holder of the office {self.changer}")
        if self.shape == "entrusted":
            return f"{changer} may adjust {self.name.rpartition('.')[2]} by hand, in public."
        if self.shape == "office":
            return f"The office of {self.name} has one holder at most. {changer} may change who that is."
        what = {"choice": f"one of {listed(self.choices, 'or')}", "yes/no": "yes or no", "text": "a text"}
        start = {True: "yes", False: "no"}[self.start] if self.shape == "yes/no" else self.start
        return (
            f"The Admin keeps {self.name} for {'each player' if self.per_player else 'the game'}, "
            f"in {'private' if self.private else 'public'}: "
            f"{what.get(self.shape, f'an {self.shape}' if self.shape == 'item' else f'a {self.shape}')}"
            f"{'' if start is None else f', starting at {start}'}. {changer} may adjust it."
            f"{' Players may transfer their own.' if self.shape in ('currency', 'item') else ''}"
        )


def things(stored: Sequence[tuple[Any, ...]]) -> list[Thing]:
    return [Thing(*fields) for fields in stored]


@lru_cache(maxsize=8192)
def in_words(rule_id: str, title: str, declared: tuple[tuple[Any, ...], ...]) -> Rule:
    """A rule with no clauses, and an attribute for each thing that it tracks."""
    rule = Rule(rule_id, title, text="")
    rule.module = f"lawspeaker.house.{rule.short_id.replace('-', '_')}"
    rule.exports["rule"] = rule
    for thing in things(declared):
        rule.notes.append(thing.described())
        if thing.shape == "entrusted":
            continue
        details = {"holds": thing.holds, "default": thing.start, "seen_by": OWNER if thing.private else EVERYONE}
        rule.exports[thing.name.upper()] = (
            rule.attribute(thing.name, of=Player, **details)
            if thing.per_player
            else rule.variable(thing.name, **details)
        )
    return rule


def words_of_rule(view: View, rule_id: str | None) -> Rule:
    """A rule of the players' without its script. None stands for a rule that a script is to found."""
    if rule_id is None:
        return in_words(f"{HOUSE}the script", "", ())
    standing = view.law.rules.get(rule_id)
    if standing is None or not rule_id.startswith(HOUSE):
        raise Illegal("Only a rule that the players wrote, and that is in force, can be given a script.")
    return in_words(rule_id, standing.title, view._admin[core.DECLARED, rule_id])


class Problem(NamedTuple):
    line: int
    message: str


class Unfit(Malformed):
    """A script cannot be taken as it is."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        lines = "".join(f"\n  Line {problem.line}: {problem.message}" for problem in problems)
        super().__init__(f"The script needs correcting.{lines}")
        self.problems = problems


class Compiled(NamedTuple):
    """A script as a game stores it: its rule can be put together from this with none of its code run."""

    source: str
    imports: tuple[str, ...]  # the ids of other rules of the players'
    requests: tuple[str, ...]  # what its top level asked of the engine


class Draft(NamedTuple):
    """What a script declares."""

    rule: Rule
    name: str  # the short id that it asks for
    secrets: tuple[str, ...]  # those of other rules that it reads
    compiled: Compiled

    @property
    def text(self) -> str:
        values = starting_values(self.rule)
        return wording(self.rule, None, {name: values[p.id] for name, p in self.rule.all_parameters.items()})


class Compiler(Protocol):
    """The engine cannot import the sandbox, so it is handed one of these."""

    def problems(self, view: View, source: str, rule_id: str | None) -> Sequence[Problem]: ...

    def draft(self, view: View, source: str, rule_id: str | None) -> Draft: ...

    def build(self, catalogue: Catalogue, words: Rule, compiled: Compiled, imported: tuple[Rule, ...]) -> Rule: ...


def compiler_of(catalogue: Catalogue) -> Compiler:
    if catalogue.compiler is None:
        raise Illegal("This game was loaded without the sandbox, so it can run no scripts.")
    return catalogue.compiler


def normalised(source: str) -> str:
    return source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def draft(view: View, source: str, rule_id: str | None = None) -> Draft:
    return compiler_of(view.catalogue).draft(view, normalised(source), rule_id)
