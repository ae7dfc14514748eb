"""A bot for CastleNomic that raises Knights and sends them wandering.

lawspeaker simulate castle --bot examples/bots/recruiter.py
"""

from lawspeaker.games.castle.rules.armies.units import moving, recruiting
from lawspeaker.procedure import bots, sealed_orders


def play(view, chance):
    if answers := bots.answers(view, chance):  # votes, and choices such as where to put a castle
        return answers
    if not bots.may(view, sealed_orders.Send) or view[sealed_orders.HAS_SENT, view.viewer]:
        return []
    wanted = [recruiting.Buy(view.viewer, "knight"), bots.improvise(view, moving.Move, chance)]
    return [bots.sheet(view, [order for order in wanted if order])]  # drops what the rules would refuse
