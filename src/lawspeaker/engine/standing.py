"""How each rule stands in a game: its number, its wording and its rank."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from lawspeaker.engine.audience import includes
from lawspeaker.engine.clauses import Clause
from lawspeaker.engine.facts import Facts
from lawspeaker.engine.values import BLANK

if TYPE_CHECKING:
    from lawspeaker.engine.rule import Rule

HOUSE = "house/"  # begins the id of every rule that the players wrote
GOVERNING = ("engine/", "procedure/")  # begin the ids of the rules about rules


class Standing(Struct, frozen=True):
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
    facts: Facts = Facts()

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
        return includes(self.members, viewer)


def wording(rule: Rule, standing: Standing | None, values: Mapping[str, Any]) -> str:
    template = standing.wording[1] if standing and standing.wording else rule.text
    shown = {name: rule.all_parameters[name].notation.spell(value) for name, value in values.items()}
    text = BLANK.sub(lambda found: shown.get(found[1], found[0]), template)
    if standing and standing.by_hand:
        return text
    unmentioned = [f"{name} is {value}" for name, value in shown.items() if f"{{{name}}}" not in template]
    figures = [f"As enforced: {'; '.join(unmentioned)}."] if unmentioned else []
    return "\n\n".join([text, *figures, *(note for part in rule.parts for note in part.notes)]).strip()


def starting_values(rule: Rule) -> dict[str, Any]:
    values = {parameter.id: parameter.default for parameter in rule.all_parameters.values()}
    return values | {parameter.id: value for part in rule.parts for parameter, value in part.settings.items()}


def by_precedence(standings: Iterable[Standing], ranking: Clause | None) -> list[Standing]:
    """The prevailing rule first: by the newest rule of precedence or, with none, by number."""
    ranked = list(standings)
    if ranking is None:
        return ranked
    # A script's ranks are stored, since neither loading a game nor an emergency may run it.
    stored = lambda standing: (standing.rank is None, standing.rank or ())  # noqa: E731
    return sorted(ranked, key=stored if ranking.rule.startswith(HOUSE) else ranking.function)


def rule_of_precedence(standings: Iterable[Standing]) -> Clause | None:
    working = [standing for standing in standings if not standing.by_hand and not standing.suspended]
    ranks = [c for standing in working for part in standing.rule.parts for c in part.clauses if c.role == "rank"]
    return ranks[-1] if ranks else None
