"""A bot for Nomic Risk. It keeps nothing between calls, and picks each order afresh from its player's view.

Any rule may be gone and any figure changed. So each part of it offers orders, the best first, and the first that the
rules allow is given. Each such order uses something up, or brings troops nearer an enemy, so the turn comes to an end.
"""

from collections.abc import Sequence
from random import Random

from lawspeaker.engine import Action, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.games.risk.bot import economy, fighting, marching, spelling
from lawspeaker.games.risk.bot.position import Position
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.procedure import bots

CURIOSITY = 0.15  # the chance that a turn ends with a command that it knows nothing about

# In the order that the strictest rules ask for. What any of these uncovers may change the plan, so each goes alone.
# Each offers only a kind of order that is open to the bot.
STEPS = (
    economy.answers_to_mercenaries,
    fighting.advances,
    spelling.words,
    marching.placements,
    fighting.attacks,
    marching.moves,
)


def play(view: View, chance: Random) -> Sequence[Action]:
    if answers := bots.answers(view, chance):
        return answers
    if view[turns.ON_TURN] != view.viewer:
        return ()
    position = Position(view)
    for offers in STEPS:
        for order in offers(position):
            if bots.is_worth_sending(view, order):
                return [order]
    orders, end = economy.orders(position), turns.EndTurn(position.me)
    if not _has_house_rules(view):
        return [*orders, end] if bots.allowed(view, end) else orders
    # Under a rule that it has never heard of, any order might forbid the next.
    if orders or not bots.allowed(view, end):
        return orders[:1]
    return [*(_novelty(view, chance) if chance.random() < CURIOSITY else ()), end]


def _is_native(rule_id: str) -> bool:
    return rule_id.startswith(("risk/", *GOVERNING))


@remembered
def _has_house_rules(view: View) -> bool:
    return not all(_is_native(standing.rule.id) for standing in view.rules)


def _novelty(view: View, chance: Random) -> list[Action]:
    native = {kind for kind in view.law.events.values() if issubclass(kind, Action) and _is_native(kind.declared.rule)}
    return bots.new_command(view, chance, native)
