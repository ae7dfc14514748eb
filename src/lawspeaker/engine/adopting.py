"""The facts that rules carry, and the rules that a game brings with it."""

from collections.abc import Sequence
from typing import Any

from lawspeaker.engine import core, numbering
from lawspeaker.engine.compiling import compile_law
from lawspeaker.engine.facts import Facts
from lawspeaker.engine.game import Game
from lawspeaker.engine.notation import words_of
from lawspeaker.engine.standing import HOUSE


def restate(game: Game, rule_id: str, **changed: Any) -> None:
    """Change some of a rule's `Facts`. It says nothing in the history, and the rule grows no younger."""
    old = game.law.rules[rule_id]
    facts = old.facts._replace(**changed)
    if facts.number != old.facts.number and old.facts.number and "formerly" not in changed:
        facts = facts._replace(formerly=(*facts.formerly, old.facts.number))
    game[core.FACTS, rule_id] = tuple(facts)
    compile_law(game)


def adopt(game: Game, rules: Sequence[tuple[str, str, Facts]]) -> None:
    """Give a new game rules in words, each with its title, text and number, and all of one age."""
    numbering.keep_apart(game, (facts.number or "" for _, _, facts in rules))
    for title, text, facts in rules:
        place = game._count("rule")
        rule_id = f"{HOUSE}rule-{'-'.join(words_of(facts.number or ''))}"
        while game[core.NUMBER, rule_id]:
            rule_id += f"-{place}"
        game[core.NUMBER, rule_id] = place
        game[core.WORDING, rule_id] = (title, text)
        game[core.FACTS, rule_id] = tuple(facts._replace(imported=True))
    compile_law(game)
    game.happen(core.Imported(len(rules)))
