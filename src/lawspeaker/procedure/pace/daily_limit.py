"""A player may make {most_proposals} proposals in any {span_hours}."""

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.engine.values import HOUR, duration
from lawspeaker.procedure import proposals

rule = Rule("procedure/daily-limit", "So many proposals a day", needs=[proposals.rule])
MOST_PROPOSALS = rule.parameter("most_proposals", 3, least=1, most=1000)
SPAN_HOURS = rule.hours("span_hours", 24)
MADE_AT = rule.attribute("_made_at", of=Player, holds=tuple[float, ...], default=(), seen_by=EVERYONE)


def recent(game: View, player: Player) -> tuple[float, ...]:
    return tuple(time for time in game[MADE_AT, player] if game.now - time < game[SPAN_HOURS] * HOUR)


@rule.bar(proposals.Propose)
def no_more_for_now(game: View, author: Player) -> str | None:
    if len(recent(game, author)) < game[MOST_PROPOSALS]:
        return None
    return f"You have made {game[MOST_PROPOSALS]} proposals within {duration(game[SPAN_HOURS])}."


@rule.after(proposals.Propose)
def note_the_time(game: Game, propose: proposals.Propose) -> None:
    if propose.actor in game.players:
        game[MADE_AT, propose.actor] = (*recent(game, propose.actor), game.now)
