"""What it is asked out of turn: choices, offers of trade, and requests to its office."""

from collections.abc import Iterator
from random import Random

from lawspeaker.engine import Action, Player, View, core
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.values import HOUR
from lawspeaker.games.nomopoly.bot import racing
from lawspeaker.games.nomopoly.bot.seat import Seat
from lawspeaker.games.nomopoly.rules.board import board_levels, boards
from lawspeaker.games.nomopoly.rules.government.offices import citizenship
from lawspeaker.games.nomopoly.rules.things import bank, items, stores, trading
from lawspeaker.procedure import choices

WANDERLUST = 0.1  # the chance that it takes the stairs up for no gain
STRICTNESS = 0.2  # the chance that it denies citizenship, which it does only to a bot
UNPRICED = 100  # what it would give for a thing that no Store deals in
TREASURED = 5000  # what it would want for such a thing, or for a Star


@remembered
def has_dealings(view: View) -> bool:
    """Whether it has an applicant for citizenship, or is party to an offer."""
    applicants = citizenship.applicants(view, view.viewer or "")
    return bool(applicants or view.items(trading.OFFERED) or view.items(trading.ASKED))


def answer(view: View, chance: Random) -> Action | None:
    me = view.viewer or ""
    if choice := choices.open_to(view, me):
        seat = Seat(view, chance)
        if isinstance(choice, board_levels.Stairs):
            return seat.first_allowed([choices.Choose(me, _level(seat, choice.square))])
        return seat.improvise(choices.Choose)
    if not has_dealings(view):
        return None
    for request, _ in view.timers(citizenship.Naturalised):
        if request.player in citizenship.applicants(view, me):
            seat = Seat(view, chance)
            ruling = citizenship.Deny if seat.among_bots and seat.sometimes(STRICTNESS) else citizenship.Grant
            return seat.first_allowed([ruling(me, request.player)])
    for offer, due in view.timers(trading.Lapses):
        seat = Seat(view, chance)
        if offer.partner == me and (reply := seat.first_allowed(_replies(seat, offer.player))):
            return reply
        if offer.player == me and due and due - view.now < HOUR * view[trading.OFFER_HOURS] / 2:
            return seat.first_allowed([trading.CancelOffer(me, offer.partner)])
    return None


def _replies(seat: Seat, trader: Player) -> Iterator[Action]:
    view, me = seat.view, seat.me
    offered, asked = view[trading.OFFERED, (trader, me)], view[trading.ASKED, (trader, me)]
    is_fair = _worth(view, offered, are_its_own=False) >= _worth(view, asked, are_its_own=True)
    if is_fair and dict(asked).get(trading.DOLLARS, 0) <= max(seat.spare_money, 0):
        yield trading.AcceptOffer(me, trader)
    if not (is_fair and view[core.IS_BOT, trader]):  # a bot can wait until it has the means
        yield trading.Decline(me, trader)


def _level(seat: Seat, square: boards.Square) -> str:
    """The upper levels are bare, so it comes down when it can."""
    if boards.level_of(square) > 1:
        return "1"
    above = boards.square_at(boards.board_of(square), boards.number_of(square), 2)
    gain = racing.worth_of_a_jump(seat, above)
    goes_up = gain >= racing.A_JUMP_ANYWHERE or (gain >= 0 and not seat.is_past_halfway and seat.sometimes(WANDERLUST))
    return seat.chance.choice("23") if goes_up and seat.spare_money > 0 else "no"


def _worth(view: View, goods: trading.Goods, *, are_its_own: bool) -> int:
    return sum(count * price_of(view, ware, are_its_own) for ware, count in goods)


def price_of(view: View, ware: str, is_its_own: bool) -> int:
    """It asks what a thing would cost to replace, and gives no more than it could get for one."""
    if ware in (trading.DOLLARS, trading.MONOPOLY_DOLLARS):
        return 1 if ware == trading.DOLLARS else view[bank.EXCHANGE_RATE]
    line = view[stores.STOCK].get(ware)
    if is_its_own:
        return (line.price or line.resale or TREASURED) if line and ware != items.STAR else TREASURED
    return (line.resale or (line.price or 0) // 2) if line else UNPRICED
