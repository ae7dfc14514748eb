"""A player may pledge, in public, to do something if an open proposal passes. A pledge cannot be withdrawn. It is
void if the proposal never takes effect, and falls due when it does. The Admin never acts for the pledger.

A pledge to self-nominate for an office is kept by standing for it before nominations next close, and is
otherwise broken. Any other must be kept within {due_hours}, and the host judges whether it was. A broken pledge
is recorded, and has no other penalty."""

from typing import Annotated, Literal

from lawspeaker.engine import EVERYONE, HOST, Action, Event, Game, Player, Prose, Rule, Sender, View, core
from lawspeaker.engine.notation import words_of
from lawspeaker.procedure import admin, elections, offices, proposals
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/pledges", "Pledges", needs=[proposals.rule])
DUE_HOURS = rule.hours("due_hours", 96)

Verdict = Literal["kept", "broken"]
Status = Literal["pending", "void", "due", "kept", "broken"]
SELF_NOMINATING = (("self", "nominate"), ("nominate", "myself"), ("stand", "for"))

PLEDGES = rule.pieces("pledge", seen_by=EVERYONE)
Pledged = Annotated[int, PLEDGES]
PLEDGER = rule.attribute("pledger", of=Pledged, holds=str, seen_by=EVERYONE)
PROPOSAL = rule.attribute("bound_to", of=Pledged, holds=Proposal, seen_by=EVERYONE)
PROMISE = rule.attribute("promise", of=Pledged, holds=Prose, seen_by=EVERYONE)
STATUS = rule.attribute("standing", of=Pledged, holds=Status, seen_by=EVERYONE)
OFFICE = rule.attribute("_office", of=Pledged, holds=str | None, seen_by=EVERYONE)  # once a self-nomination is due


@rule.action("pledge if {title} passes: {promise}", "pledge if {title} passes, {promise}", seen_by=EVERYONE)
class Pledge(Action, Business):
    """Promise to do something if a proposal passes. Give the proposal's title or its number."""

    title: str
    promise: Prose


@rule.action("mark {pledge} [as] {verdict}", seen_by=EVERYONE, sender=Sender.HOST)
class Mark(admin.Power):
    """Say whether a pledge was kept."""

    pledge: Pledged
    verdict: Verdict


@rule.event("{pledger} makes {pledge}: if {proposal} passes, to {promise}.", seen_by=EVERYONE)
class Made(Event):
    pledger: Player
    pledge: Pledged
    proposal: Proposal
    promise: Prose


@rule.event("{pledger}'s {pledge}, to {promise}, is {status}.", seen_by=EVERYONE)
class Became(Event):
    pledger: str
    pledge: Pledged
    promise: Prose
    status: Status


@rule.event(seen_by=EVERYONE, awaited="Time runs out for {pledge}")
class TimeRunsOut(Event):
    pledge: Pledged


def proposal_named(game: View, title: str) -> Proposal | None:
    """The newest open proposal with this title or, failing that, this number."""
    newest_first = proposals.open_ones(game)[::-1]
    plain, words = _plain(title), words_of(title)
    titled = (proposal for proposal in newest_first if _plain(game[proposals.TITLE, proposal]) == plain)
    numbered = (proposal for proposal in newest_first if words in ((f"{proposal}",), ("proposal", f"{proposal}")))
    return next(titled, None) or next(numbered, None)


def _plain(title: str) -> list[str]:
    return title.casefold().split()


def _office_sought(game: View, promise: str) -> str | None:
    words = words_of(promise)
    if words[:2] not in SELF_NOMINATING:
        return None
    named = [office for office in game[offices.OFFICES].values() if set(words_of(office.name)) <= set(words)]
    return max(named, key=lambda office: len(office.name)).id if named else None


def _become(game: Game, pledge: Pledged, status: Status) -> None:
    game.happen(Became(game[PLEDGER, pledge], pledge, game[PROMISE, pledge], status))


def _pending_on(game: View, proposal: Proposal) -> list[Pledged]:
    return [pledge for pledge in game.where(PROPOSAL, proposal) if game[STATUS, pledge] == "pending"]


@rule.bar(Pledge)
def there_must_be_a_proposal(game: View, player: Player) -> str | None:
    return None if proposals.open_ones(game) else "A pledge depends on an open proposal, and there is none."


@rule.refuse(Pledge)
def it_must_name_an_open_one(game: View, pledge: Pledge) -> str | None:
    return None if proposal_named(game, pledge.title) else f'No open proposal is titled "{pledge.title}".'


@rule.options(Pledge, "title")
def open_proposals(game: View, player: Player) -> list[str]:
    return [game[proposals.TITLE, proposal] for proposal in proposals.open_ones(game)]


@rule.carry_out(Pledge)
def record_it(game: Game, made: Pledge) -> None:
    if proposal := proposal_named(game, made.title):
        pledge, promise = game.create(PLEDGES), made.promise.removeprefix("to ").removesuffix(".")
        game[PLEDGER, pledge], game[PROPOSAL, pledge] = made.actor, proposal
        game[PROMISE, pledge], game[STATUS, pledge] = promise, "pending"
        game.happen(Made(made.actor, pledge, proposal, promise))


@rule.carry_out(Became)
def note_how_it_stands(game: Game, became: Became) -> None:
    game[STATUS, became.pledge], game[OFFICE, became.pledge] = became.status, None
    game.cancel(TimeRunsOut(became.pledge))


@rule.whenever(proposals.STATUS)
def it_is_void_if_its_proposal_fails(game: Game) -> None:
    for pledge in game.where(STATUS, "pending"):
        proposal = game[PROPOSAL, pledge]
        is_held = game[proposals.AWAITING_EFFECT, proposal]
        if not is_held and game[proposals.STATUS, proposal] not in ("voting", "accepted"):
            _become(game, pledge, "void")


@rule.after(proposals.TakesEffect)
def it_falls_due_with_its_proposal(game: Game, effect: proposals.TakesEffect) -> None:
    for pledge in _pending_on(game, effect.proposal):
        _become(game, pledge, "due")
        game[OFFICE, pledge] = office = _office_sought(game, game[PROMISE, pledge])
        if office is None:
            game.schedule(TimeRunsOut(pledge), hours=game[DUE_HOURS])
        elif game[PLEDGER, pledge] in (game[offices.HOLDER, office], *game[elections.NOMINEES, office]):
            _become(game, pledge, "kept")


@rule.after(elections.Stand)
def standing_keeps_it(game: Game, stand: elections.Stand) -> None:
    for pledge in game.where(OFFICE, stand.office):
        if game[PLEDGER, pledge] == stand.actor:
            _become(game, pledge, "kept")


@rule.after(elections.NominationsClose)
def missing_the_window_breaks_it(game: Game, closed: elections.NominationsClose) -> None:
    for pledge in game.where(OFFICE, closed.office):
        _become(game, pledge, "broken")


@rule.bar(Mark)
def there_must_be_one_to_judge(game: View, host: Player) -> str | None:
    return None if game.where(STATUS, "due") else "No pledge is due."


@rule.refuse(Mark)
def only_one_that_is_due_and_not_too_soon(game: View, mark: Mark) -> str | None:
    if (status := game[STATUS, mark.pledge]) != "due":
        return f"Pledge {mark.pledge} is {status}."
    too_soon = mark.verdict == "broken" and game.is_scheduled(TimeRunsOut(mark.pledge))
    return "There is still time to keep it." if too_soon else None


@rule.carry_out(Mark)
def the_host_judges(game: Game, mark: Mark) -> None:
    _become(game, mark.pledge, mark.verdict)


@rule.adjust(core.owed)
def what_is_due_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    for pledge in game.where(STATUS, "due"):
        in_time = game[OFFICE, pledge] or game.is_scheduled(TimeRunsOut(pledge))
        if player == (game[PLEDGER, pledge] if in_time else HOST):
            owed += (f"Keep pledge {pledge}" if in_time else f"Mark pledge {pledge} as kept or broken",)
    return owed
