"""Time is kept in UTC. What falls due at one instant happens in this order: expiries and returns, the mana hour,
counts of votes, the calendar's events, creatures' turns, forced turns; and within each class, oldest first. A choice
in the middle of an action waits {choice_hours}, and then takes its default."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import Annotated, ClassVar, NamedTuple

from lawspeaker.engine import EVERYONE, OWNER, Event, Game, Parameter, Player, Rule, View, core, report
from lawspeaker.engine.values import HOUR
from lawspeaker.procedure import away, choices, standstill

rule = Rule("nomopoly/calendar", "The calendar", includes=[choices.rule, standstill.rule])
CHOICE_HOURS = rule.hours("choice_hours", 24)

DAY, WEEK = 24, 168
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LONGEST_WAIT = 100_000  # hours


class Interval(NamedTuple):
    """A wait of so many whole hours, drawn afresh each time."""

    least: Parameter[int]
    most: Parameter[int]


class Expiry(Event):
    place_among_ties = -2


class Upkeep(Event):
    place_among_ties = -1


class CalendarEvent(Event):
    place_among_ties = 1


class Recurring(CalendarEvent):
    """A timer that `again` sets, and that is always running. If its wait is random, let nobody see it."""

    every: ClassVar[Interval]

    @classmethod
    def running(cls, game: View) -> Sequence["Recurring"]:
        """Every timer of this kind, as anyone could work them out."""
        return [cls()]


class CreatureTurn(Recurring):
    place_among_ties = 2


class ForcedTurn(Event):
    place_among_ties = 3


@rule.event(seen_by=EVERYONE)
class Midnight(CalendarEvent):
    """The start of a day."""

    weekday: str


@rule.event('Now {question}. Answer with "choose".', seen_by=OWNER)
class Asked(Event):
    player: Player
    question: str


def at_random(owner: Rule, least: int, most: int) -> Interval:
    return Interval(_whole_hours(owner, "least_hours", least), _whole_hours(owner, "most_hours", most))


def regularly(owner: Rule, name: str, hours: int) -> Interval:
    parameter = _whole_hours(owner, name, hours)
    return Interval(parameter, parameter)


def _whole_hours(owner: Rule, name: str, hours: int) -> Parameter[int]:
    return owner.parameter(name, hours, least=1, most=LONGEST_WAIT)


def again(game: Game, timer: Recurring) -> None:
    """Set a timer. Call this last, so that its draw comes after those of what it did."""
    least, most = _bounds(game, timer)
    game.schedule(timer, hours=least if least == most else least - 1 + game.roll(most - least + 1))


def ask(game: Game, choice: choices.Choice) -> None:
    game.schedule(choice, hours=game[CHOICE_HOURS])
    game.happen(Asked(choice.player, report.awaiting(game, choice)))


def hour_now(game: View) -> int:
    """The latest hour to have struck. A timer that was set for one may be a rounding error early."""
    return int((game.now + 0.001) // HOUR)


def today(game: View) -> date:
    """By the game's own calendar, which a quick pace runs ahead of the one on the wall."""
    return datetime.fromtimestamp(hour_now(game) * HOUR, UTC).date()


Date = Annotated[str, away.Dates(today)]


def hours_until(game: View, hour: int) -> float:
    return (hour * HOUR - game.now) / HOUR


def _bounds(game: View, timer: Recurring) -> tuple[int, int]:
    most = game[timer.every.most]
    return min(game[timer.every.least], most), most


@rule.on_enact
def await_midnight(game: Game) -> None:
    tomorrow = hour_now(game) // DAY + 1
    game.schedule(Midnight(WEEKDAYS[(tomorrow + 3) % 7]), hours=hours_until(game, tomorrow * DAY))  # day 0: a Thursday


@rule.carry_out(Midnight)
def another_day_follows(game: Game, midnight: Midnight) -> None:
    await_midnight(game)


@rule.whenever(standstill.STANDING_STILL)
def a_pause_does_not_move_midnight(game: Game) -> None:
    if game.changed(standstill.STANDING_STILL) and not game[standstill.STANDING_STILL]:
        for midnight, _ in game.timers(Midnight):
            game.cancel(midnight)
        await_midnight(game)


@rule.whenever(core.EDITION)
def a_shortened_wait_applies_at_once(game: Game) -> None:
    for timer, due in game.timers(Recurring):
        if due is not None and due - game.now > game[timer.every.most] * HOUR:
            again(game, timer)


@rule.redraw(core.TIMERS)
def nobody_knows_when(game: Game) -> None:
    for kind in game.law.events.values():
        for timer in kind.running(game) if issubclass(kind, Recurring) else ():
            if not game.is_scheduled(timer):
                least, most = _bounds(game, timer)
                game.schedule(timer, hours=most if least == most else game.roll(most))


@rule.after(core.Left)
def nothing_awaits_a_leaver(game: Game, left: core.Left) -> None:
    for timer, _ in game.timers(Event):
        if timer.declared.rule.startswith("nomopoly/") and getattr(timer, "player", None) == left.player:
            game.cancel(timer)
