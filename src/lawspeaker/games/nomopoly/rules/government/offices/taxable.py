"""Which commands can be taxed, and how one is named: by its fixed words, such as "buy" or "fell tree"."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from lawspeaker.engine import EVERYONE, Action, Sender, View, syntax
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.references import Reference
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.games.nomopoly.rules.government.offices import citizenship, presidents
from lawspeaker.games.nomopoly.rules.travel import turns
from lawspeaker.procedure.standstill import Business


class Official(Action):
    """The business of an office."""


EXEMPT = (turns.UsesTurn, Business, citizenship.Request, presidents.Presiding, Official)


def is_taxable(game: View, kind: type[Action]) -> bool:
    """A tax is paid in public, so one on a secret command would give it away."""
    declared = kind.declared
    is_play = kind.stands_alone and declared.sender is Sender.PLAYER and not declared.rule.startswith(GOVERNING)
    is_public = declared.seen_by is EVERYONE and game.law.holders[declared.rule].members is None
    return is_play and is_public and kind not in game.law.veils and not issubclass(kind, EXEMPT)


def _fixed_words(kind: type[Action]) -> str:
    """Those before its second blank, but for any preposition that is left dangling."""
    pieces = re.split(r"{\w+}", re.sub(r"\[.*?]|:", "", kind.declared.syntax[0]))
    return re.sub(r"(?: (?:at|from|of|on|to|with))+$", "", " ".join(" ".join(pieces[:2]).split()))


class _TaxableActions(Reference):
    what = "taxable command"
    label_is_fixed = False

    def spellings(self, view: View) -> Iterable[tuple[str, Sequence[str]]]:
        named = {kind: _fixed_words(kind) for kind in view.law.actions if is_taxable(view, kind)}
        uses = Counter(named.values())
        for kind, words in named.items():
            id = kind.declared.id
            yield id, [words if uses[words] == 1 else short_id(id), short_id(id), words, *syntax.verbs(kind)]

    def label(self, view: View, value: str) -> str:
        kind = view.law.events.get(value)
        return f'"{_fixed_words(kind)}"' if kind and issubclass(kind, Action) else self.spell(value)


TAXABLE = _TaxableActions()
Taxable = Annotated[str, TAXABLE]
