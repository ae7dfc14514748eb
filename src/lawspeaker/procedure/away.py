"""A player may say that they are away until a date. Nobody waits for their votes, and they are not removed for it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

from lawspeaker.engine import EVERYONE, Action, Event, Game, Malformed, Notation, Player, Rule, View, core
from lawspeaker.engine.notation import words_of
from lawspeaker.engine.values import HOUR
from lawspeaker.procedure import reviews, voting
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/away", "Being away")
MOST_DAYS = rule.parameter("most_days_away", 60, least=1, most=3650)


def real_time(game: View) -> float:
    """People go away by the calendar on the wall, however fast the game's own runs."""
    wall, then, rate = game[core.CLOCK]
    return wall + (game.now - then) / rate if rate else game.now


def today(game: View) -> date:
    return datetime.fromtimestamp(real_time(game), UTC).date()


class Dates(Notation[str]):
    """A day in UTC. Where the words fit many, such as "Friday" or "3 May", it is the next."""

    control = "date"
    WRITTEN = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")

    def __init__(self, today: Callable[[View], date]) -> None:
        self.today = today

    def read(self, view: View, text: str) -> str:
        now = self.today(view)
        words = ["sep" if word == "sept" else word for word in words_of(text) if word not in ("the", "of")]
        typed = " ".join(word.rstrip("stndrh") if word[0].isdecimal() else word for word in words)
        coming = [now + timedelta(days) for days in range(7, 0, -1)]
        named = {"tomorrow": coming[-1]} | {f"{day:{form}}".lower(): day for day in coming for form in ("%A", "%a")}
        if typed in named:
            return named[typed].isoformat()
        for year in ("", f" {now.year}", f" {now.year + 1}"):
            for form in self.WRITTEN:
                with suppress(ValueError):
                    day = datetime.strptime(typed + year, form).replace(tzinfo=UTC).date()
                    if not year or day >= now:
                        return day.isoformat()
        raise Malformed(
            f'"{text[:40]}" is not a date. Write one like {coming[0]}, {coming[0].day} {coming[0]:%B} or Friday.'
        )


Date = Annotated[str, Dates(today)]
AWAY_UNTIL = rule.attribute("away_until", of=Player, holds=Date | None, seen_by=EVERYONE)


@rule.action("away until {date}", text="{actor} is away until {date}.", seen_by=EVERYONE)
class Away(Action, Business):
    """Say that you cannot play up to and including a day. You may still vote, but nobody waits for you."""

    date: Date


@rule.action("back", seen_by=EVERYONE)
class Back(Action, Business):
    """Say that you are no longer away."""


@rule.event("{player} is back.", seen_by=EVERYONE)
class Returns(Event, Business):
    player: Player


def is_away(game: View, player: Player) -> bool:
    return game[AWAY_UNTIL, player] is not None


@rule.refuse(Away)
def from_today_and_not_for_too_long(game: View, away: Away) -> str | None:
    days = (date.fromisoformat(away.date) - today(game)).days
    if days < 0:
        return f"{away.date} has passed: it is {today(game)}."
    return f"You may be away for {game[MOST_DAYS]} days at a time." if days > game[MOST_DAYS] else None


@rule.carry_out(Away)
def note_the_date(game: Game, away: Away) -> None:
    game[AWAY_UNTIL, away.actor] = away.date


@rule.whenever(AWAY_UNTIL)
def each_is_back_when_their_day_ends(game: Game) -> None:
    for player in game.changed(AWAY_UNTIL):
        if last_day := game[AWAY_UNTIL, player]:
            end = datetime.combine(date.fromisoformat(last_day), time.max, UTC).timestamp()
            game.schedule(Returns(player), hours=(end - real_time(game)) * game[core.SPEED] / HOUR)
        else:
            game.cancel(Returns(player))


@rule.bar(Back)
def only_the_absent_return(game: View, player: Player) -> str | None:
    return None if is_away(game, player) else "You are not away."


@rule.carry_out(Back)
def they_return_early(game: Game, back: Back) -> None:
    game.happen(Returns(back.actor))


@rule.carry_out(Returns)
def they_are_counted_on_again(game: Game, returns: Returns) -> None:
    game[AWAY_UNTIL, returns.player] = None


@rule.adjust(voting.is_present)
def the_absent_are_not_waited_for(game: View, present: bool, player: Player) -> bool:
    return present and not is_away(game, player)


@rule.whenever(AWAY_UNTIL)
def that_may_settle_a_proposal(game: Game) -> None:
    reviews.ask_for_one(game)
