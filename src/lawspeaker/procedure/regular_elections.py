"""Each player keeps a secret vote for each office, for any player, and may change it at any time. Every
{count_hours} the totals are published, and the player with the most votes takes the office. Lots are drawn among those
who tie. With no votes, nothing changes.

The holder serves until they step down, leave the game or are replaced. A proposal may create an office, and may
appoint a player to one."""

from lawspeaker.engine import Game, Rule
from lawspeaker.procedure import standing_votes
from lawspeaker.procedure.standing_votes import ElectionDay

rule = Rule(
    "procedure/regular-elections",
    "Regular elections",
    includes=[standing_votes.rule],
    conflicts=standing_votes.RIVALS,
    fills="elections",
)
COUNT_HOURS = rule.hours("count_hours", 168)


@rule.on_enact
def set_the_next_day(game: Game) -> None:
    game.schedule(ElectionDay(), hours=game[COUNT_HOURS])


@rule.after(ElectionDay)
def and_so_on(game: Game, day: ElectionDay) -> None:
    set_the_next_day(game)
