"""The numbers by which players cite rules, in a game that has brought rules of its own."""

from collections.abc import Iterable

from lawspeaker.engine import core
from lawspeaker.engine.facts import WORKING, Facts, whole_number
from lawspeaker.engine.game import Game
from lawspeaker.engine.standing import HOUSE


def facts_of(game: Game, rule_id: str) -> Facts:
    return Facts(*game[core.FACTS, rule_id] or ())


def keep_apart(game: Game, imported: Iterable[str]) -> None:
    """Leave the plain numbers to the imported rules, and to those that the players will write."""
    game[core.NEXT_NUMBER] = 1 + max((whole_number(number) or 0 for number in imported), default=0)
    for standing in game.rules:
        _number(game, standing.rule.id, f"{WORKING}{standing.number}")


def number_a_new_rule(game: Game, rule_id: str) -> None:
    free = game[core.NEXT_NUMBER]
    if free is None:
        return
    if rule_id.startswith(HOUSE):
        taken = {standing.cited_as for standing in game.rules}
        while str(free) in taken:
            free += 1
        game[core.NEXT_NUMBER], number = free + 1, str(free)
    else:
        number = f"{WORKING}{game[core.NUMBER, rule_id]}"
    _number(game, rule_id, number)


def _number(game: Game, rule_id: str, number: str) -> None:
    game[core.FACTS, rule_id] = tuple(facts_of(game, rule_id)._replace(number=number))
