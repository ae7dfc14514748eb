"""The host alone may pause the game, on at least {notice_hours} of notice that gives the start, a rough length and, if
they like, a reason. In a pause every deadline stands still and no player may do anything but vote to resume. The pause
ends when the host says so, or when every remaining person has voted to."""

from lawspeaker.engine import (
    EVERYONE,
    HOST,
    Action,
    Event,
    Game,
    Hours,
    Player,
    Prose,
    Rule,
    Sender,
    View,
    core,
)
from lawspeaker.engine.values import duration
from lawspeaker.games.risk.rules.government import players
from lawspeaker.procedure import admin, pause, standstill
from lawspeaker.procedure.standstill import Business

rule = Rule(
    "risk/admin-pause",
    "The Admin's holiday",
    needs=[admin.rule, players.rule],
    conflicts=[pause.rule],
    includes=[standstill.rule],
)
NOTICE_HOURS = rule.hours("notice_hours", 24)
LONGEST_HOURS = 100_000

PAUSED = rule.variable("on_holiday", holds=bool, default=False, seen_by=EVERYONE)
WOULD_RESUME = rule.attribute("votes_to_resume", of=Player, holds=bool, default=False, seen_by=EVERYONE)


@rule.action(
    "pause in {notice} for {length}[: {reason}]",
    text="The host will pause the game in {notice}, for about {length}. {reason}",
    seen_by=EVERYONE,
    sender=Sender.HOST,
)
class GiveNotice(admin.Power):
    """Announce a pause, such as: pause in 24h for 7d: a road trip."""

    notice: Hours
    length: Hours
    reason: Prose = ""


@rule.action("resume", text="{actor} would have play go on.", seen_by=EVERYONE, sender=Sender.EITHER)
class Resume(Action, Business):
    """As the host, end a pause or call one off. As a player, vote to end it."""


@rule.event("The game is paused.", seen_by=EVERYONE, awaited="The game pauses")
class Paused(Event, Business):
    pass


@rule.event("The pause is over.", seen_by=EVERYONE)
class Resumed(Event):
    pass


@rule.bar(GiveNotice)
def one_pause_at_a_time(game: View, host: Player) -> str | None:
    return "A pause has been announced already." if game[PAUSED] or game.is_scheduled(Paused()) else None


@rule.refuse(GiveNotice)
def the_notice_is_long_enough(game: View, order: GiveNotice) -> str | None:
    if not (0 < order.length <= LONGEST_HOURS and order.notice <= LONGEST_HOURS):
        return f"A pause lasts some time, and neither it nor its notice more than {LONGEST_HOURS:,} hours."
    return f"A pause needs {duration(game[NOTICE_HOURS])} of notice." if order.notice < game[NOTICE_HOURS] else None


@rule.carry_out(GiveNotice)
def the_pause_is_awaited(game: Game, order: GiveNotice) -> None:
    game.schedule(Paused(), hours=order.notice)


@rule.carry_out(Paused)
def every_deadline_stands_still(game: Game, paused: Paused) -> None:
    game[PAUSED] = True
    for event, _ in game.timers(Event):
        game.hold(event)


@rule.adjust(standstill.halted)
def a_pause_halts_play(game: View, halted: str | None) -> str | None:
    return "Paused" if game[PAUSED] else halted


@rule.bar(Action, unless=Resume)
def players_only_vote_to_resume(game: View, actor: Player) -> str | None:
    return 'The game is paused. You may only vote to "resume".' if game[PAUSED] and actor != HOST else None


@rule.bar(Resume)
def only_a_pause_is_ended(game: View, actor: Player) -> str | None:
    if not (game[PAUSED] or (actor == HOST and game.is_scheduled(Paused()))):
        return "The game is not paused."
    return "You have voted to resume already." if game[WOULD_RESUME, actor] else None


@rule.carry_out(Resume)
def the_host_or_all_the_people_end_it(game: Game, resume: Resume) -> None:
    if resume.actor != HOST:
        game[WOULD_RESUME, resume.actor] = True
    people = set(core.people(game)) & set(players.remaining(game))
    if resume.actor == HOST or all(game[WOULD_RESUME, person] for person in people):
        game.happen(Resumed())


@rule.carry_out(Resumed)
def play_goes_on(game: Game, resumed: Resumed) -> None:
    game[PAUSED] = False
    game.clear(WOULD_RESUME)
    game.cancel(Paused())
    game.release(held=True)
