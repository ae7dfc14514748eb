"""A bot for Nomic Risk. It gives a few legal orders at random, and ends its turn."""

from collections.abc import Sequence
from random import Random

from lawspeaker.engine import Action, View
from lawspeaker.games.risk.rules.armies import mercenaries, units
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.procedure import bots


def play(view: View, chance: Random) -> Sequence[Action]:
    if answers := bots.answers(view, chance):
        return answers
    if not bots.may(view, turns.EndTurn):
        return ()
    for kind in (mercenaries.Fight, units.Place):
        if bots.may(view, kind) and (order := bots.improvise(view, kind, chance)):
            return [order]
    harvest = bots.improvise(view, harvesting.Harvest, chance) if bots.may(view, harvesting.Harvest) else None
    return [*filter(None, [harvest]), turns.EndTurn(view.viewer or "")]
