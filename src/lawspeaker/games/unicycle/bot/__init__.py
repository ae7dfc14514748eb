"""A bot for the Unicycle game. It keeps nothing between calls, and plans each turn afresh from its player's view."""

from collections.abc import Sequence
from random import Random

from lawspeaker.engine import Action, View, core
from lawspeaker.engine.standing import HOUSE
from lawspeaker.games.unicycle.bot.campaign import ORDERS, Campaign
from lawspeaker.games.unicycle.rules.land import board
from lawspeaker.procedure import bots, elections, pledges, voting
from lawspeaker.procedure.sealed_orders import HAS_SENT, Send

CURIOSITY = 0.15  # the chance that a sheet comes with an order that it knows nothing about


def play(view: View, chance: Random) -> Sequence[Action]:
    me = view.viewer or ""
    if not view[HAS_SENT, me] and bots.may(view, Send):
        orders = Campaign(view, chance).orders()
        # The plan keeps within the built-in rules. Only the players' own can surprise it.
        if not any(rule.startswith(HOUSE) for rule in view.law.rules):
            return [Send(me, tuple(orders))]
        novelty = bots.new_order(view, chance, ORDERS) if chance.random() < CURIOSITY else []
        return [bots.sheet(view, [*novelty, *orders])]
    return _answers(view, chance) if core.owed(view, me) else ()


def _answers(view: View, chance: Random) -> list[Action]:
    me, answers = view.viewer or "", bots.answers(view, chance)
    if board.rule.id not in view.law.parts:  # any change may be the one that starts the game
        answers = [answer.but(ballot="yes") if isinstance(answer, voting.Vote) else answer for answer in answers]
    promised = {view[pledges.OFFICE, pledge] for pledge in view.where(pledges.PLEDGER, me)}
    candidacies = [elections.Stand(me, office) for office in sorted(filter(None, promised))]
    return answers or [stand for stand in candidacies if bots.allowed(view, stand)]
