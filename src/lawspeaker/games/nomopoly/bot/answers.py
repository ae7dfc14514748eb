"""What it is asked out of turn: choices, offers of trade, and requests to its office."""

from random import Random

from lawspeaker.engine import Action, View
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


def answer(view: View, chance: Random) -> Action | None:
    """This is asked after every timer, so it looks no further than it must."""
    me = view.viewer or ""
    if choice := choices.open_to(view, me):
        seat = Seat(view, chance)
        if isinstance(choice, board_levels.Stairs):
            return seat.first_allowed([choices.Choose(me, _level(seat, choice.square))])
        return seat.improvise(choices.Choose)
    for request, _ in view.timers(citizenship.Naturalised):
        if request.player in citizenship.applicants(view, me):
            seat = Seat(view, chance)
            reply = citizenship.Deny if seat.among_bots and seat.sometimes(STRICTNESS) else citizenship.Grant
            return seat.first_allowed([reply(me, request.player)])
    for offer, _ in view.timers(trading.Lapses):
        if offer.partner == me:
            seat, pair = Seat(view, chance), (offer.player, me)
            gain, loss = _worth(view, view[trading.OFFERED, pair], False), _worth(view, view[trading.ASKED, pair], True)
            accept = trading.AcceptOffer(me, offer.player) if gain >= loss and _can_spare(seat, pair) else None
            return seat.first_allowed([accept, trading.Decline(me, offer.player)])
    return None


def _level(seat: Seat, square: boards.Square) -> str:
    """The upper levels are bare, so it comes down when it can."""
    if boards.level_of(square) > 1:
        return "1"
    above = boards.square_at(boards.board_of(square), boards.number_of(square), 2)
    gain = racing.worth_of_a_jump(seat, above)
    goes_up = gain >= racing.A_JUMP_ANYWHERE or (gain >= 0 and not seat.is_past_halfway and seat.sometimes(WANDERLUST))
    return seat.chance.choice("23") if goes_up and seat.spare_money > 0 else "no"


def _can_spare(seat: Seat, pair: tuple[str, str]) -> bool:
    return dict(seat.view[trading.ASKED, pair]).get(trading.DOLLARS, 0) <= max(seat.spare_money, 0)


def _worth(view: View, goods: trading.Goods, are_its_own: bool) -> int:
    return sum(count * price_of(view, ware, are_its_own) for ware, count in goods)


def price_of(view: View, ware: str, is_its_own: bool) -> int:
    """It asks what a thing would cost to replace, and gives no more than it could get for one."""
    if ware in (trading.DOLLARS, trading.MONOPOLY_DOLLARS):
        return 1 if ware == trading.DOLLARS else view[bank.EXCHANGE_RATE]
    line = view[stores.STOCK].get(ware)
    if is_its_own:
        return (line.price or line.resale or TREASURED) if line and ware != items.STAR else TREASURED
    return (line.resale or (line.price or 0) // 2) if line else UNPRICED
