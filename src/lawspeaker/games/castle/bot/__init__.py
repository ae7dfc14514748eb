"""A bot for CastleNomic. It keeps nothing between calls, and plans each turn afresh from its player's view.

Any rule may be gone and any figure changed. So it plans loosely, from the catalogues' figures, and
`bots.sheet` drops whatever the rules of the day would refuse.
"""

from collections.abc import Sequence
from random import Random

from lawspeaker.engine import Action, View
from lawspeaker.games.castle.bot import army, economy, siting, talents
from lawspeaker.games.castle.bot.position import Position
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.government.proposals import HAS_PASSED, IN_SESSION, Pass
from lawspeaker.games.castle.rules.government.turns import UNDER_WAY
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.procedure import bots, sealed_orders

CURIOSITY = 0.15  # the chance that a sheet or a pass comes with something that it knows nothing about
FAMILIAR: frozenset[type[Action]] = frozenset(
    {castles.Site, Pass, units.Rename, *army.ORDERS, *economy.ORDERS, *talents.ORDERS}
)


def play(view: View, chance: Random) -> Sequence[Action]:
    me = view.viewer or ""
    if answers := bots.answers(view, chance):
        return answers
    if view[castles.MUST_SITE, me] and not view[castles.HAS_PICKED, me] and bots.may(view, castles.Site):
        return siting.pick(view, chance)
    if view[UNDER_WAY] and not view[sealed_orders.HAS_SENT, me] and bots.allowed(view, sealed_orders.Send(me)):
        return [bots.sheet(view, _orders(view, chance))]
    if view[IN_SESSION] and not view[HAS_PASSED, me] and bots.allowed(view, Pass(me)):
        novelty = bots.new_command(view, chance, FAMILIAR) if chance.random() < CURIOSITY else []
        return [*(economy.bid_for_a_lot(view, chance) or novelty), Pass(me)]
    return ()


def _orders(view: View, chance: Random) -> list[Action]:
    position = Position(view, chance)
    novelty = bots.new_order(view, chance, FAMILIAR) if chance.random() < CURIOSITY else []
    # The novelty comes first, or the plan would leave it no unit and no gold.
    return [*novelty, *economy.orders(position), *talents.promotions(position), *army.orders(position)]
