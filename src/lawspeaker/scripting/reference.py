"""The API reference, made from the code: `python -m lawspeaker.scripting.reference > docs/api.md`."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any

from lawspeaker.engine import Game, Rule, View
from lawspeaker.engine.rule import unwrapped
from lawspeaker.scripting import limits
from lawspeaker.scripting.declaring import DECLARING
from lawspeaker.scripting.rewriting import LIBRARIES, TYPING
from lawspeaker.scripting.surface import ENGINE, READING, WRITING

INTRODUCTION = '''\
# The API for rules

<!-- Made by `python -m lawspeaker.scripting.reference`. Change the code, not this page. -->

Built-in rules and players' scripts use this one API. [Scripts](scripts.md) is the tutorial. A game's own events,
attributes and queries are in its rules' sources, which each rule's page shows.

```python bow.py
"""A player who bows gains {grace} points, and may bow once."""

from lawspeaker.engine import EVERYONE, Action, Game, Player, Rule, View
from lawspeaker.games.nomic.rules.points import POINTS

rule = Rule("bow", "Bowing")
GRACE = rule.parameter("grace", 3)
HAS_BOWED = rule.attribute("has_bowed", of=Player, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("bow", text="{actor} bows.", seen_by=EVERYONE)
class Bow(Action):
    """Show some respect."""


@rule.bar(Bow)
def once_only(game: View, player: Player) -> str | None:
    return "You have bowed already." if game[HAS_BOWED, player] else None


@rule.carry_out(Bow)
def grace_is_rewarded(game: Game, bow: Bow) -> None:
    game[HAS_BOWED, bow.actor] = True
    game[POINTS, bow.actor] += game[GRACE]
```

```play
game nomic
players Ann, Bob
given script bow.py
Ann: bow
Ann: bow
expect refused by bow "already"
expect points of Ann is 3
```
'''
CLAIMS = (
    "`**claims` are `before=`, `after=` and `overrides=`: lists of other clauses, named by their functions, or of "
    "steps. An overridden clause does not run."
)
# The function that each kind of clause decorates.
FUNCTIONS = {
    "query": "(game: View, ...) -> answer",
    "bar": "(game: View, player) -> reason or None",
    "refuse": "(game: View, action) -> reason or None",
    "options": "(game: View, player, *earlier_fields) -> values",
    "adjust": "(game: View, answer, ...) -> answer",
    "derive": "(figures, kind) -> kinds",
    "names": "(game: View, piece) -> name",
    "precedence": "(standing) -> numbers",
    "replace": "(game, event) -> event, CANCEL or None",
    "equip": "(game, player)",
    **dict.fromkeys(("carry_out", "after"), "(game, event)"),
    **dict.fromkeys(("during", "once", "whenever", "on_enact", "on_repeal", "migrate", "redraw"), "(game)"),
}
BARE = ("query", "precedence", "on_enact", "equip", "on_repeal")  # decorators that take no brackets


def markdown() -> str:
    clauses = [
        (
            f"`@rule.{name}{'' if name in BARE else _parameters(getattr(Rule, name))}`",
            f"`{FUNCTIONS[name]}`",
            _doc(Rule, name),
        )
        for name in DECLARING
        if name in FUNCTIONS
    ]
    lookups = [
        ("`game[ATTRIBUTE, key]`, `game[VARIABLE]`", "A value. In a clause that writes, assign to it to change it."),
        ("`game[PARAMETER]`", "Its current figure."),
        ("`game[KINDS]`", "A catalogue's entries, by id."),
        ("`game.viewer`", "Whose view this is. None is a spectator's or, in a script, the Admin's."),
    ]
    imports = {**ENGINE, **TYPING}
    sections = [
        INTRODUCTION.rstrip(),
        f"## The rule\n\n`Rule{_parameters(Rule.__init__)}`\n\n{unwrapped(Rule.__doc__ or '')}",
        _table(("Declaration", "Meaning"), _methods("rule", Rule, [n for n in DECLARING if n not in FUNCTIONS])),
        f"## Clauses\n\n{CLAIMS} A clause that takes a `View` only reads.",
        _table(("Clause", "Its function", "Meaning"), clauses),
        "## Reading the game",
        _table(("On a `View` or a `Game`", "Meaning"), [*lookups, *_methods("game", View, READING)]),
        "## Changing the game",
        _table(("On a `Game`", "Meaning"), _methods("game", Game, WRITING)),
        "## What a script may import\n\nAny public name from `lawspeaker.procedure`, `lawspeaker.boards` and its own "
        "game's rule modules, the players' rules from `lawspeaker.house`, the libraries "
        f"{', '.join(f'`{name}`' for name in LIBRARIES)}, and these:",
        _table(("From", "Names"), [(f"`{m}`", ", ".join(f"`{n}`" for n in names)) for m, names in imports.items()]),
        "## A script's limits",
        _table(("For", "At most"), limits.TABLE),
    ]
    return "\n\n".join(sections) + "\n"


def _methods(owner: str, kind: type, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    for name in names:
        if member := getattr(kind, name, None):
            yield f"`{owner}.{name}{'' if isinstance(member, property) else _parameters(member)}`", _doc(kind, name)


def _doc(kind: type, name: str) -> str:
    return " ".join((inspect.getdoc(getattr(kind, name)) or "").split())


def _parameters(method: Any) -> str:
    _, *parameters = inspect.signature(method).parameters.values()
    plain = [
        parameter.replace(annotation=parameter.empty, default=_spelt(parameter.default)) for parameter in parameters
    ]
    return str(inspect.Signature(plain))


class _Spelt(str):
    def __repr__(self) -> str:
        return str(self)


def _spelt(default: Any) -> Any:
    """An enum's member as a rule file writes it."""
    if not hasattr(default, "name"):
        return default
    is_exported = default.name in ENGINE["lawspeaker.engine"]
    return _Spelt(default.name if is_exported else f"{type(default).__name__}.{default.name}")


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


if __name__ == "__main__":
    print(markdown(), end="")
