"""While play is halted, every deadline stands still but those of the business of governing."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, Stage, View, core
from lawspeaker.engine.remembering import remembered

rule = Rule("procedure/standstill", "Standstill")
STANDING_STILL = rule.variable("_standing_still", holds=bool, default=False, seen_by=EVERYONE)


class Business:
    """Marks an action or a deadline that goes on while play is halted, such as a vote."""

    __slots__ = ()


@remembered
@rule.query
def halted(game: View) -> str | None:
    """Why play is halted, if it is."""
    return None


@rule.adjust(core.headline, stage=Stage.LIMIT)
def say_so(game: View, headline: str) -> str:
    return halted(game) or headline


@rule.whenever()
def deadlines_stand_still(game: Game) -> None:
    if halted(game):
        game[STANDING_STILL] = True
        for event, _ in game.timers(Event):
            if not isinstance(event, Business):
                game.hold(event)
    elif game[STANDING_STILL]:
        start_again(game)


@rule.on_repeal
def start_again(game: Game) -> None:
    game[STANDING_STILL] = False
    game.release(held=True)
