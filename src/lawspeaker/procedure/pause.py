"""The game pauses when its rules cannot be carried out, once what they had begun has been undone, or
when the host chooses. In a pause only voting goes on, and every other deadline stands still.

Players may send suggestions, and the host proposes fixes until one is accepted. It takes effect at
once and ends the pause. The host has no vote as host. Once a pause has lasted {host_hours}, any
player may propose a fix too. The host may simply lift a pause that the host chose."""

from typing import Literal

from lawspeaker.engine import EVERYONE, HOST, Action, Event, Game, Player, Prose, Rule, Sender, View, core
from lawspeaker.procedure import admin, proposals, standstill
from lawspeaker.procedure.changes import Bundle, Change, Changes
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/pause", "Pausing", needs=["voting", admin.rule], includes=[standstill.rule])
HOST_HOURS = rule.hours("host_hours", 96)

Cause = Literal["by choice", "by a disruption"]
PAUSED = rule.variable("paused", holds=Cause | None, default=None, seen_by=EVERYONE)


@rule.action("pause [{reason}]", text="The host pauses the game. {reason}", seen_by=EVERYONE, sender=Sender.HOST)
class Pause(admin.Power):
    """Stop play and its deadlines."""

    reason: Prose = ""


@rule.action("resume", seen_by=EVERYONE, sender=Sender.HOST)
class Resume(Action, Business):
    """Lift a pause that you chose."""


@rule.action("suggest {idea}", text="{actor} suggests: {idea}", seen_by=EVERYONE)
class Suggest(Action, Business):
    """Tell the host how the game might be fixed."""

    idea: Prose


@rule.action("fix {title}[: {changes}]", seen_by=EVERYONE, sender=Sender.EITHER)
class Fix(Bundle, Business):
    """Propose to end the pause, with any changes that would let play go on."""

    title: str
    changes: Changes = ()


@rule.action("end the pause", sender=Sender.EITHER)
class EndPause(Change):
    """Let play go on."""


@rule.event("The game is paused until a fix is accepted.", seen_by=EVERYONE)
class Disrupted(Event):
    pass


@rule.event("The pause is over.", seen_by=EVERYONE)
class Resumed(Event):
    pass


@rule.event("Any player may now propose a fix.", seen_by=EVERYONE, awaited="Any player may propose a fix")
class OpenToAll(Event, Business):
    pass


def _begin(game: Game, cause: Cause) -> None:
    game[PAUSED] = cause
    game.schedule(OpenToAll(), hours=game[HOST_HOURS])


def _unless_paused(game: View) -> str | None:
    return None if game[PAUSED] else "The game is not paused."


@rule.bar(Action, unless=Business)
def only_voting_goes_on(game: View, player: Player) -> str | None:
    return "The game is paused, and only voting goes on." if game[PAUSED] else None


@rule.adjust(standstill.halted)
def a_pause_halts_play(game: View, halted: str | None) -> str | None:
    return halted or ("Paused" if game[PAUSED] else None)


@rule.bar(Pause)
def one_pause_at_a_time(game: View, host: Player) -> str | None:
    return "The game is paused already." if game[PAUSED] else None


@rule.carry_out(Pause)
def the_host_pauses(game: Game, pause: Pause) -> None:
    _begin(game, "by choice")


@rule.after(core.Looped)
def an_endless_loop_pauses(game: Game, looped: core.Looped) -> None:
    game.happen(Disrupted())


@rule.after(core.Faulted)
def a_turn_that_cannot_be_resolved_pauses(game: Game, faulted: core.Faulted) -> None:
    game.happen(Disrupted())


@rule.carry_out(Disrupted)
def a_disruption_pauses(game: Game, disrupted: Disrupted) -> None:
    _begin(game, "by a disruption")


@rule.bar(Resume)
def only_a_chosen_pause_is_lifted(game: View, host: Player) -> str | None:
    return (
        "This pause ends only by a fix that the players accept."
        if game[PAUSED] == "by a disruption"
        else _unless_paused(game)
    )


@rule.carry_out(Resume)
def the_host_resumes(game: Game, resume: Resume) -> None:
    game.happen(Resumed())


@rule.bar(Suggest)
def suggestions_are_for_pauses(game: View, player: Player) -> str | None:
    return _unless_paused(game)


@rule.bar(Fix)
def the_host_proposes_fixes_first(game: View, sender: Player) -> str | None:
    if sender != HOST and game.timers(OpenToAll):
        return "For now it is for the host to propose a fix. You may suggest one."
    return _unless_paused(game)


@rule.refuse(Fix)
def a_fix_must_be_possible(game: View, fix: Fix) -> str | None:
    return proposals.impossibility(game, fix.changes)


@rule.carry_out(Fix)
def a_fix_goes_to_a_vote(game: Game, fix: Fix) -> None:
    proposals.put_forward(game, fix.actor, fix.title, (EndPause(fix.actor), *fix.changes), urgent=True)


@rule.carry_out(EndPause)
def a_fix_resumes(game: Game, end: EndPause) -> None:
    if game[PAUSED]:
        game.happen(Resumed())


@rule.carry_out(Resumed)
def play_goes_on(game: Game, resumed: Resumed) -> None:
    game[PAUSED] = None
    game.cancel(OpenToAll())


@rule.adjust(core.owed)
def the_host_owes_a_fix(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return (*owed, "Propose a fix") if player == HOST and game[PAUSED] == "by a disruption" else owed
