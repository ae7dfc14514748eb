"""A turn that the Admin has to end is a time-out. The number of turns that its player then misses is {turns_missed}.
Their proposals still close when their seat comes up, and a missed turn is no time-out."""

from lawspeaker.engine import CANCEL, EVERYONE, Cancel, Count, Event, Game, Player, Rule
from lawspeaker.games.risk.rules.government import turn_limit, turns

rule = Rule("risk/timeout-penalty", "A penalty for timing out", needs=[turn_limit.rule])
TURNS_MISSED = rule.parameter("turns_missed", 1, most=10)
TO_MISS = rule.attribute("turns_to_miss", of=Player, holds=Count, default=0, seen_by=EVERYONE)


@rule.event("{player} misses a turn for timing out.", seen_by=EVERYONE)
class Missed(Event):
    player: Player


@rule.after(turn_limit.TimedOut)
def a_time_out_is_noted(game: Game, timed_out: turn_limit.TimedOut) -> None:
    game[TO_MISS, timed_out.player] = game[TURNS_MISSED]


@rule.replace(turns.Began)
def the_next_turn_is_lost(game: Game, began: turns.Began) -> Cancel | None:
    if not game[TO_MISS, began.player]:
        return None
    game[TO_MISS, began.player] -= 1
    game.happen(Missed(began.player))
    return CANCEL
