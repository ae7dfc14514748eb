"""How a Wager starts, ends and is paid."""

from collections.abc import Sequence

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.calendar import today
from lawspeaker.games.nomopoly.rules.things.casino import chips, wagers
from lawspeaker.games.nomopoly.rules.things.casino.chips import CENTS, Chips
from lawspeaker.games.nomopoly.rules.things.casino.wagers import POOL, STAKE, STATUS, Wager

rule = Rule("nomopoly/payouts", "Payouts", includes=[wagers.rule])
CANCELLING_FEE = rule.setting("cancelling_fee", Chips, 100 * CENTS)
SUBSIDY = rule.setting("subsidy", Chips, 100 * CENTS)


@rule.action("cancel [my] wager", seen_by=EVERYONE)
class CancelWager(Action):
    """Call off your Wager before it starts, for a fee in chips. Any bet of yours on it is forfeit."""


@rule.event("Betting on {wager} is over, and it is In Progress.", seen_by=EVERYONE)
class Started(Event):
    wager: Wager


@rule.event("It is time to pay {wager}: {reason}.", seen_by=EVERYONE)
class Settled(Event):
    wager: Wager
    reason: str
    winners: tuple[Player, ...]
    was_contested: bool


@rule.event("{player} is paid {amount} in chips from {wager}.", seen_by=EVERYONE)
class Paid(Event):
    player: Player
    wager: Wager
    amount: Chips
    promotional: Chips  # of that amount


@rule.event("The pool of {wager} gains {amount} from {source}.", seen_by=EVERYONE)
class Swelled(Event):
    wager: Wager
    amount: Chips
    source: str


def _own_open_wagers(game: View, player: Player) -> list[Wager]:
    return [wager for wager in wagers.open_for_bets(game) if game[wagers.BOOKMAKER, wager] == player]


def _call_off(game: Game, wager: Wager, reason: str, winners: Sequence[Player]) -> None:
    game.happen(Settled(wager, reason, tuple(winners), was_contested=False))


def _add_to_a_live_pool(game: Game, amount: int, source: str) -> None:
    if amount and (live := wagers.live(game)):
        game.happen(Swelled(game.pick(live), amount, source))


@rule.bar(CancelWager)
def only_ones_own_before_it_starts(game: View, player: Player) -> str | None:
    if not _own_open_wagers(game, player):
        return "You have no Wager that is Open for Bets."
    return chips.unless_enough(game, player, game[CANCELLING_FEE])


@rule.carry_out(CancelWager)
def the_others_share_the_pool(game: Game, cancel: CancelWager) -> None:
    wager = _own_open_wagers(game, cancel.actor)[0]
    chips.put_up(game, cancel.actor, game[CANCELLING_FEE])
    game[POOL, wager] += game[CANCELLING_FEE]
    others = [player for player in wagers.bettors(game, wager) if player != cancel.actor]
    _call_off(game, wager, f"{cancel.actor} cancels it", others)


@rule.after(calendar.Midnight)
def wagers_start_and_end_and_one_is_subsidised(game: Game, midnight: calendar.Midnight) -> None:
    day = today(game).isoformat()
    for wager in wagers.open_for_bets(game):
        if game[wagers.FIRST_DAY, wager] <= day:
            game.happen(Started(wager))
    a_wager_in_progress_needs_two_sides(game)
    for wager in game.where(STATUS, "In Progress"):
        if game[wagers.LAST_DAY, wager] < day:
            occurred = game[wagers.OCCURRED, wager]
            winners = tuple(wagers.bettors(game, wager, "for" if occurred else "against"))
            reason = "its event happened" if occurred else "its event did not happen"
            game.happen(Settled(wager, reason, winners, was_contested=True))
    _add_to_a_live_pool(game, game[SUBSIDY], "the casino")


@rule.carry_out(Started)
def no_more_bets(game: Game, started: Started) -> None:
    game[STATUS, started.wager] = "In Progress"


@rule.whenever(wagers.SIDE)
def a_wager_in_progress_needs_two_sides(game: Game) -> None:
    for wager in game.where(STATUS, "In Progress"):
        if not all(wagers.bettors(game, wager, side) for side in wagers.SIDES):
            _call_off(game, wager, "it lacks a bet on one side", wagers.bettors(game, wager))


@rule.carry_out(Settled)
def the_winners_share_in_proportion(game: Game, settled: Settled) -> None:
    wager, pool = settled.wager, game[POOL, settled.wager]
    game[STATUS, wager], game[wagers.AWAITS, wager] = "Pending Payout", None
    staked = sum(game[STAKE, (wager, winner)] for winner in settled.winners)
    for winner in settled.winners if staked else ():
        amount = pool * game[STAKE, (wager, winner)] // staked
        promotional = 0 if settled.was_contested else min(game[wagers.PROMOTIONAL_STAKE, (wager, winner)], amount)
        game.happen(Paid(winner, wager, amount, promotional))
    if not staked:
        _add_to_a_live_pool(game, pool, f"wager {wager}")
    game[STATUS, wager], game[POOL, wager] = "Dead", 0


@rule.carry_out(Paid)
def the_chips_are_theirs(game: Game, paid: Paid) -> None:
    game[chips.PROMOTIONAL, paid.player] += paid.promotional
    game[chips.CHIPS, paid.player] += paid.amount - paid.promotional


@rule.carry_out(Swelled)
def the_pool_grows(game: Game, swelled: Swelled) -> None:
    game[POOL, swelled.wager] += swelled.amount
