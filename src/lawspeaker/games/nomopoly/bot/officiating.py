"""The business of its offices, among bots. Beside people it leaves all but requests for citizenship alone."""

from collections.abc import Iterator

from lawspeaker.engine import Action
from lawspeaker.games.nomopoly.bot import politics
from lawspeaker.games.nomopoly.bot.seat import Seat
from lawspeaker.games.nomopoly.rules.creatures.mafia import steering
from lawspeaker.games.nomopoly.rules.government.offices import citizenship, presidents, taxes, universal_repair
from lawspeaker.games.nomopoly.rules.government.offices.taxable import is_taxable
from lawspeaker.games.nomopoly.rules.things import stores, trees
from lawspeaker.games.nomopoly.rules.things.cards import piles
from lawspeaker.games.nomopoly.rules.things.markers import swapping
from lawspeaker.procedure import judiciary, offices

WORTH_TAXING: tuple[type[Action], ...] = (piles.Play, steering.Steer, stores.Buy, swapping.Swap, trees.Fell)
SECOND_THOUGHTS: tuple[type[Action], ...] = (citizenship.Revoke, offices.StepDown, taxes.LiftTax)
LEAST_FUNDING = 500  # less is not worth a line of history


def business(seat: Seat) -> Iterator[Action | None]:
    view, me, chance = seat.view, seat.me, seat.chance
    for dispute in judiciary.waiting(view):
        yield judiciary.Override(me, dispute, (politics.small_change(seat)[1],)) if seat.sometimes(0.3) else None
        yield judiciary.Dismiss(me, dispute)
    kind = chance.choice(WORTH_TAXING)
    if kind.declared.id in view.law.events and is_taxable(view, kind):
        yield taxes.Allow(me, kind.declared.id)
    for board in presidents.presided_over(view, me):
        if (takings := view[presidents.OFFICE_MONEY, presidents.PRESIDENT[board]]) >= LEAST_FUNDING:
            yield universal_repair.Fund(me, takings, board)
        untaxed = (command for command in taxes.the_list(view, me) if not view[taxes.TAX, (board, command)])
        yield from (taxes.SetTax(me, command, chance.choice([100, 200, 300]), board) for command in untaxed)
    yield universal_repair.CreateSquare(me)
    if seat.sometimes(0.15):
        yield seat.improvise(chance.choice(SECOND_THOUGHTS))
