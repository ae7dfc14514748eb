"""A bot for Nomopoly. It answers questions at once, and does all else in one sitting as its turn falls due.

It keeps nothing between calls. Each part lists what it would like to do, best first, and the first that the rules
allow is done. So the bot plays on whatever is enacted or repealed.
"""

from collections.abc import Iterator, Sequence
from random import Random

from lawspeaker.engine import Action, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.standing import HOUSE
from lawspeaker.games.nomopoly.bot import answers, errands, officiating, politics, racing, twins, whims
from lawspeaker.games.nomopoly.bot.seat import Seat
from lawspeaker.games.nomopoly.rules.government import player_status
from lawspeaker.games.nomopoly.rules.travel import turns
from lawspeaker.procedure import bots, choices, offices

# The chance of each before a turn.
WHIMSY = 0.35
VILLAINY = 0.25  # gangs
DILIGENCE = 0.3  # the business of an office
AMBITION = 0.12  # other politics
CURIOSITY = 0.25  # a command from a player's script
IMPATIENCE = 0.02  # it drops everything and rolls, so that no rule can keep it busy for ever


def play(view: View, chance: Random) -> Sequence[Action]:
    me = view.viewer or ""
    if not (_has_business(view) or choices.open_to(view, me)):
        return ()
    if answer := answers.answer(view, chance):
        return [answer]
    if not view[turns.TURN_DUE, me]:
        is_back = view[player_status.LETTER, me] and bots.may(view, player_status.Rejoin)
        return [player_status.Rejoin(me)] if is_back else ()
    if not bots.may(view, turns.Roll):
        return bots.answers(view, chance)  # play is halted, and only votes go on
    seat = Seat(view, chance)
    if vote := seat.first_allowed(politics.votes(seat)):
        return [vote]
    wish = None if seat.sometimes(IMPATIENCE) else seat.first_allowed(_wishes(seat))
    if wish and _is_told_to_all(view, wish):
        return [wish]
    # Its chance changes only with the public history, so it would repeat a secret command that came alone.
    return [action for action in (wish, seat.first_allowed(racing.turn(seat))) if action]


@remembered
def _has_business(view: View) -> bool:
    """Every bot is asked after every timer, and nearly always has nothing to do."""
    me = view.viewer or ""
    return bool(view[turns.TURN_DUE, me] or view[player_status.LETTER, me]) or answers.has_dealings(view)


def _wishes(seat: Seat) -> Iterator[Action | None]:
    yield from twins.winning_moves(seat)
    yield from errands.errands(seat)
    yield from racing.shortcuts(seat)
    yield from twins.alliance_moves(seat)
    yield politics.coup(seat)
    if seat.sometimes(VILLAINY):
        yield from twins.gang_business(seat)
    if seat.among_bots and offices.held_by(seat.view, seat.me) and seat.sometimes(DILIGENCE):
        yield from officiating.business(seat)
    if seat.sometimes(AMBITION) and seat.among_bots:
        yield from politics.initiatives(seat)
    if seat.sometimes(WHIMSY):
        yield from whims.whims(seat)
    if seat.sometimes(CURIOSITY):
        familiar = {kind for kind in seat.view.law.actions if not kind.declared.rule.startswith(HOUSE)}
        yield from bots.new_command(seat.view, seat.chance, familiar)


def _is_told_to_all(view: View, action: Action) -> bool:
    is_silent = action.declared.rule.startswith(HOUSE) and not action.declared.text
    return not is_silent and view.audience_of(action) is None
