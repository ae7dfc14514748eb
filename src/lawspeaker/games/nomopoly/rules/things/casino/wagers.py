"""Opening a Wager, betting on it, and watching for what it names."""

from datetime import date, timedelta
from typing import Annotated, Literal, get_args

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View
from lawspeaker.engine.notation import Verbatim
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.calendar import Date, today
from lawspeaker.games.nomopoly.rules.government import history
from lawspeaker.games.nomopoly.rules.things.casino import chips, criteria
from lawspeaker.games.nomopoly.rules.things.casino.chips import CENTS, Chips, worth
from lawspeaker.games.nomopoly.rules.things.casino.criteria import Filters, Occasion

rule = Rule("nomopoly/wagers", "Wagers", needs=[calendar.rule, history.rule], includes=[chips.rule])
NOTICE_HOURS = rule.parameter("notice_hours", 24, most=2400)
FURTHEST_START = rule.parameter("furthest_start", 7, least=1, most=365)
LONGEST_RANGE = rule.parameter("longest_range", 14, least=1, most=365)

Status = Literal["Open for Bets", "In Progress", "Pending Payout", "Dead"]
Side = Literal["for", "against"]
SIDES: tuple[Side, ...] = get_args(Side)

WAGERS = rule.pieces("wager", seen_by=EVERYONE)
Wager = Annotated[int, WAGERS]
STATUS = rule.attribute("wager_status", of=Wager, holds=Status | None, seen_by=EVERYONE)
BOOKMAKER = rule.attribute("bookmaker", of=Wager, holds=Player | None, seen_by=EVERYONE)
TERMS = rule.attribute("terms", of=Wager, holds=str, default="", seen_by=EVERYONE)
FIRST_DAY = rule.attribute("first_day", of=Wager, holds=Date, default="", seen_by=EVERYONE)
LAST_DAY = rule.attribute("last_day", of=Wager, holds=Date, default="", seen_by=EVERYONE)
MINIMUM = rule.attribute("minimum_bet", of=Wager, holds=Chips, default=0, seen_by=EVERYONE)
POOL = rule.attribute("pool", of=Wager, holds=Chips, default=0, seen_by=EVERYONE)
OCCURRED = rule.attribute("occurred", of=Wager, holds=bool, default=False, seen_by=EVERYONE)
FILTERS = rule.attribute("_filters", of=Wager, holds=Filters, default=(), seen_by=EVERYONE)
AWAITS = rule.attribute("_awaits", of=Wager, holds=str | None, seen_by=EVERYONE)  # an event's id, until it is decided
SIDE = rule.attribute("side", of=tuple[Wager, Player], holds=Side | None, seen_by=EVERYONE)
STAKE = rule.attribute("stake", of=tuple[Wager, Player], holds=Chips, default=0, seen_by=EVERYONE)
PROMOTIONAL_STAKE = rule.attribute("_promotional", of=tuple[Wager, Player], holds=Chips, default=0, seen_by=EVERYONE)


@rule.action("wager on {event} [where {conditions}] from {first_day} to {last_day} minimum {minimum}", seen_by=EVERYONE)
class OpenWager(Action):
    """Open a Wager on something that the history may record, such as "paint ball strikes". Conditions narrow it:
    colour is red or blue and square is M."""

    event: Occasion
    first_day: Date
    last_day: Date
    minimum: Chips
    conditions: Verbatim | None = None


@rule.action("bet {amount} {side} {wager}", text="{actor} bets {amount} {side} {wager}.", seen_by=EVERYONE)
class Bet(Action):
    """Bet chips for or against a Wager's event."""

    wager: Wager
    side: Side
    amount: Chips


@rule.event('{player} opens {wager}, on "{terms}" from {first} to {last}. Bets start at {minimum}.', seen_by=EVERYONE)
class Opened(Event):
    player: Player
    wager: Wager
    terms: str
    first: Date
    last: Date
    minimum: Chips


@rule.event("The event of {wager} has happened.", seen_by=EVERYONE)
class Occurred(Event):
    wager: Wager


def open_for_bets(game: View) -> list[Wager]:
    return game.where(STATUS, "Open for Bets")


def live(game: View) -> list[Wager]:
    return sorted([*open_for_bets(game), *game.where(STATUS, "In Progress")])


def bettors(game: View, wager: Wager, side: Side | None = None) -> list[Player]:
    sides = (side,) if side else SIDES
    return [player for player in game.players if game[SIDE, (wager, player)] in sides]


def _days(first: date, offsets: range) -> list[str]:
    return [(first + timedelta(offset)).isoformat() for offset in offsets]


@rule.bar(OpenWager)
def one_live_wager_each(game: View, player: Player) -> str | None:
    own = [wager for wager in live(game) if game[BOOKMAKER, wager] == player]
    return f"Your wager {own[0]} is not Dead yet." if own else None


@rule.options(OpenWager, "first_day")
def days_with_enough_notice(game: View, player: Player, *earlier: object) -> list[str]:
    to_midnight = calendar.hours_until(game, calendar.hour_now(game) // calendar.DAY * calendar.DAY)
    soonest = max(-int((to_midnight - game[NOTICE_HOURS] + 1e-6) // calendar.DAY), 1)
    return _days(today(game), range(soonest, max(game[FURTHEST_START], soonest) + 1))


@rule.options(OpenWager, "last_day")
def days_within_the_range(game: View, player: Player, event: str, first_day: str) -> list[str]:
    is_possible = first_day in days_with_enough_notice(game, player)
    return _days(date.fromisoformat(first_day), range(game[LONGEST_RANGE])) if is_possible else []


@rule.options(OpenWager, "minimum")
def round_sums(game: View, player: Player, *earlier: object) -> list[int]:
    return [amount * CENTS for amount in chips.ROUND_SUMS]


@rule.options(OpenWager, "conditions")
def one_condition(game: View, player: Player, event: str, *earlier: object) -> list[str]:
    return criteria.simple_conditions(game, event)


@rule.refuse(OpenWager)
def a_range_and_a_criterion(game: View, wager: OpenWager) -> str | None:
    criteria.read_filters(game, wager.event, wager.conditions)
    starts = days_with_enough_notice(game, wager.actor)
    if wager.first_day not in starts:
        return f"The first day must be from {starts[0]} to {starts[-1]}."
    ends = days_within_the_range(game, wager.actor, wager.event, wager.first_day)
    return None if wager.last_day in ends else f"The last day must be from {ends[0]} to {ends[-1]}."


@rule.carry_out(OpenWager)
def it_gets_a_number(game: Game, opening: OpenWager) -> None:
    wager, player, view = game.create(WAGERS), opening.actor, game.view(opening.actor)
    filters = criteria.read_filters(view, opening.event, opening.conditions)
    game[AWAITS, wager], game[FILTERS, wager] = opening.event, filters
    terms = criteria.terms(view, opening.event, filters)
    game.happen(Opened(player, wager, terms, opening.first_day, opening.last_day, opening.minimum))


@rule.carry_out(Opened)
def it_is_open_for_bets(game: Game, opened: Opened) -> None:
    wager = opened.wager
    game[STATUS, wager], game[BOOKMAKER, wager], game[TERMS, wager] = "Open for Bets", opened.player, opened.terms
    game[FIRST_DAY, wager], game[LAST_DAY, wager], game[MINIMUM, wager] = opened.first, opened.last, opened.minimum


@rule.options(Bet, "wager")
def those_within_ones_means(game: View, player: Player) -> list[Wager]:
    unbacked = [wager for wager in open_for_bets(game) if not game[SIDE, (wager, player)]]
    return [wager for wager in unbacked if chips.in_hand(game, player) >= game[MINIMUM, wager]]


@rule.options(Bet, "amount")
def from_the_minimum_to_all(game: View, player: Player, wager: Wager, side: Side) -> list[int]:
    return sorted({game[MINIMUM, wager], *round_sums(game, player), chips.in_hand(game, player)})


@rule.bar(Bet)
def only_with_chips_and_something_to_bet_on(game: View, player: Player) -> str | None:
    if all(game[SIDE, (wager, player)] for wager in open_for_bets(game)):
        return "No Wager is open for a bet of yours."
    return None if those_within_ones_means(game, player) else "You have too few chips for any minimum bet."


@rule.refuse(Bet)
def once_and_at_least_the_minimum(game: View, bet: Bet) -> str | None:
    if game[STATUS, bet.wager] != "Open for Bets":
        return f"Wager {bet.wager} is {game[STATUS, bet.wager]}."
    if game[SIDE, (bet.wager, bet.actor)]:
        return "You have bet on that Wager, and a bet cannot be changed."
    least = max(game[MINIMUM, bet.wager], 1)
    if bet.amount < least:
        return f"The minimum bet is {worth(least)}."
    return chips.unless_enough(game, bet.actor, bet.amount)


@rule.carry_out(Bet)
def the_chips_go_into_the_pool(game: Game, bet: Bet) -> None:
    key = (bet.wager, bet.actor)
    game[SIDE, key], game[STAKE, key] = bet.side, bet.amount
    game[PROMOTIONAL_STAKE, key] = chips.put_up(game, bet.actor, bet.amount)
    game[POOL, bet.wager] += bet.amount


@rule.after(Event)
def the_history_is_watched(game: Game, event: Event) -> None:
    # The date decides, not the status: at midnight some events come before the calendar's.
    for wager in game.where(AWAITS, event.declared.id) if event.declared.text else ():
        if (
            game[AWAITS, wager]
            and game[FIRST_DAY, wager] <= today(game).isoformat() <= game[LAST_DAY, wager]
            and game.audience_of(event) is None
            and criteria.fits(game, event, game[FILTERS, wager])
        ):
            game.happen(Occurred(wager))


@rule.carry_out(Occurred)
def it_is_noted_for_the_end(game: Game, occurred: Occurred) -> None:
    game[OCCURRED, occurred.wager], game[AWAITS, occurred.wager] = True, None
