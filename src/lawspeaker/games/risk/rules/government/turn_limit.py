"""A turn may last {turn_hours}. The Admin then ends it, and the orders that were given stand."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.games.risk.rules.government import turns

rule = Rule("risk/turn-limit", "The time limit", needs=[turns.rule])
TURN_HOURS = rule.hours("turn_hours", 48)


@rule.event("{player}'s time is up.", seen_by=EVERYONE, awaited="{player}'s turn ends")
class TimedOut(Event):
    player: Player


@rule.on_enact
@rule.during(turns.START)
def the_clock_starts(game: Game) -> None:
    if player := game[turns.ON_TURN]:
        game.schedule(TimedOut(player), hours=game[TURN_HOURS])


@rule.after(turns.Ended)
def the_clock_stops(game: Game, ended: turns.Ended) -> None:
    game.cancel(TimedOut(ended.player))


@rule.carry_out(TimedOut)
def the_admin_ends_the_turn(game: Game, timed_out: TimedOut) -> None:
    if game[turns.ON_TURN] == timed_out.player:
        turns.end_the_turn(game)
