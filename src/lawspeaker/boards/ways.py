"""What a viewer can do with a kind of action here and now: nothing, a few buttons, a menu or a form."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile
from typing import Any

from lawspeaker.boards.guide import spoken
from lawspeaker.boards.panel import Blank, Choice, Row
from lawspeaker.engine import Action, Malformed, View, forms, syntax
from lawspeaker.engine.events import Field

MOST_BUTTONS = 8
LONGEST_MENU = 300


def completions(view: View, kind: type[Action], chosen: tuple[Any, ...] = ()) -> Iterator[Action | None]:
    """Each legal way to fill the fields that must be filled, or None for a way that has to be typed."""
    fields = syntax.typed_fields(kind)
    if not any(field.required for field in fields[len(chosen) :]):
        action = forms.completed(view, kind, chosen)
        try:
            yield from () if view.objection(action) else (action,)
            return
        except Malformed:  # an optional field is needed after all
            if len(chosen) == len(fields):
                return
    options = forms.options(view, kind, chosen)
    if options is None or _is_a_sum(fields[len(chosen)]):
        yield None
        return
    for option in options:
        yield from completions(view, kind, (*chosen, option))


def row(view: View, kind: type[Action], price: Callable[[Action], str]) -> Row | None:
    """None if the rules allow no action of this kind."""
    fields = syntax.typed_fields(kind)
    required = [field for field in fields if field.required]
    most = LONGEST_MENU if len(required) < 2 else MOST_BUTTONS
    ways = list(islice(completions(view, kind), most + 1))
    actions = [action for action in ways if action]
    has_settings = not required and any(
        field.notation.options(view) is None or not forms.offering(view, kind, field.name) for field in fields
    )
    if not ways:
        return None
    if len(actions) < len(ways) or len(ways) > most or has_settings:
        return Row(blank=Blank(kind, _outline(kind), typed=[field.name for field in fields if _is_a_sum(field)]))
    return buttons(view, actions, price)


def buttons(view: View, actions: Sequence[Action], price: Callable[[Action], str]) -> Row:
    """The words that they all begin with are said once."""
    said = [spoken(view, action).split() for action in actions]
    columns = zip(*(words[:-1] for words in said), strict=False) if len(said) > 1 else ()
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, columns)))
    choices = [
        Choice(action, capital(" ".join(words[shared:])), price(action), in_full=capital(" ".join(words)))
        for action, words in zip(actions, said, strict=True)
    ]
    return Row(capital(" ".join(said[0][:shared])), choices=choices)


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _is_a_sum(field: Field) -> bool:
    return field.notation.control == "text" and getattr(field.holds, "__origin__", field.holds) is int


def _outline(kind: type[Action]) -> str:
    """Its command without the blanks: "Sell … to the bank" or, with several, "Wager on …"."""
    first, *rest = re.split(r"{\w+}", re.sub(r" ?\[[^]]*]", "", kind.declared.syntax[0]))
    return capital(f"{first}…{rest[0]}" if len(rest) == 1 else f"{first.strip()} …")
