"""A person who gives no command for {silent_hours} becomes idle. Nobody waits for an idle player's vote, and no
quorum or threshold reckons with them. They lose nothing, and any command makes them active again."""

from lawspeaker.engine import EVERYONE, OWNER, PLAYERS, Action, Event, Game, Player, Rule, View, core
from lawspeaker.procedure import reviews, voting
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/idling", "Idle players", needs=[voting.rule])
SILENT_HOURS = rule.hours("silent_hours", 168)
IS_IDLE = rule.attribute("idle", of=Player, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("here", "unidle", seen_by=OWNER)
class Here(Action, Business):
    """Show that you are still playing, and do nothing else."""


# Its time would tell others when a secret command was given.
@rule.event(seen_by=OWNER)
class SilenceRunsOut(Event):
    player: Player


@rule.event("{player} has been silent for a long time, and is now idle.", seen_by=EVERYONE)
class Idled(Event):
    player: Player


@rule.event("{player} is active again.", seen_by=EVERYONE)
class Woke(Event):
    player: Player


@rule.equip
def start_the_clock(game: Game, player: Player) -> None:
    if not game[core.IS_BOT, player]:
        game.schedule(SilenceRunsOut(player), hours=game[SILENT_HOURS])


@rule.after(Action)
def a_command_breaks_the_silence(game: Game, action: Action) -> None:
    if action.stands_alone and game.exists(PLAYERS, action.actor):
        start_the_clock(game, action.actor)
        if game[IS_IDLE, action.actor]:
            game[IS_IDLE, action.actor] = False
            game.happen(Woke(action.actor))


@rule.carry_out(SilenceRunsOut)
def the_silent_become_idle(game: Game, silence: SilenceRunsOut) -> None:
    if not game[core.IS_BOT, silence.player]:
        game[IS_IDLE, silence.player] = True
        game.happen(Idled(silence.player))


@rule.after(core.Left)
def the_departed_have_no_clock(game: Game, left: core.Left) -> None:
    game.cancel(SilenceRunsOut(left.player))


@rule.adjust(voting.is_present)
def the_idle_are_not_waited_for(game: View, present: bool, player: Player) -> bool:
    return present and not game[IS_IDLE, player]


@rule.whenever(IS_IDLE)
def that_may_settle_a_proposal(game: Game) -> None:
    reviews.ask_for_one(game)
