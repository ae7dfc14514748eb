"""The players' own rules, built from what a game stores about them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from lawspeaker.engine.attributes import Player
from lawspeaker.engine.audience import EVERYONE, OWNER
from lawspeaker.engine.notation import OneOf
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.values import Count, listed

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
            f"{'Each player' if self.per_player else 'The game'} has a {'private' if self.private else 'public'} "
            f"{self.name}: {what.get(self.shape, f'an {self.shape}' if self.shape == 'item' else f'a {self.shape}')}"
            f"{'' if start is None else f', starting at {start}'}. {changer} may adjust it."
            f"{' Players may transfer their own.' if self.shape in ('currency', 'item') else ''}"
        )


def things(stored: Sequence[tuple[Any, ...]]) -> list[Thing]:
    return [Thing(*fields) for fields in stored]


@lru_cache(maxsize=1024)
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
