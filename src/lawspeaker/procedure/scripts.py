"""The host attaches a script to a rule in words. It takes effect unless a player objects in time."""

from typing import Annotated, NamedTuple

from lawspeaker.engine import (
    EVERYONE,
    HOST,
    Action,
    Event,
    Game,
    Player,
    Prose,
    Refusal,
    Rule,
    Sender,
    View,
    core,
    syntax,
)
from lawspeaker.engine.house import normalised
from lawspeaker.engine.references import RuleId
from lawspeaker.engine.standing import HOUSE
from lawspeaker.procedure import changes, proposals
from lawspeaker.procedure.changes import Rescript
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/scripts", "Attaching scripts", includes=[changes.rule])
OBJECTION_HOURS = rule.hours("objection_hours", 48)

ATTACHMENTS = rule.pieces("attachment", seen_by=EVERYONE)
Attachment = Annotated[int, ATTACHMENTS]
MEANT_FOR = rule.attribute("meant_for", of=Attachment, holds=RuleId, seen_by=EVERYONE)
SUMMARY = rule.attribute("_summary", of=Attachment, holds=Prose, seen_by=EVERYONE)
SOURCE = rule.attribute("_source", of=Attachment, holds=Prose, seen_by=EVERYONE)


@rule.action("attach {rule}", sender=Sender.HOST)
class Attach(Action, Business):
    """Have the Admin enforce a rule in words, by the script that you send with this."""

    rule: RuleId
    source: str = ""

    def with_script(self, source: str) -> Action:
        return self.but(source=source)


@rule.action("object [to] {attachment}", text="{actor} objects to {attachment}.", seen_by=EVERYONE)
class Object(Action, Business):
    """Send the host's script to a vote."""

    attachment: Attachment


@rule.event("The host offers {attachment}, which takes effect unless a player objects: {summary}", seen_by=EVERYONE)
class Offered(Event):
    attachment: Attachment
    summary: Prose


@rule.event(seen_by=EVERYONE, awaited="Objections to {attachment} close")
class ObjectionsClose(Event, Business):
    attachment: Attachment


class Settled(Event):
    attachment: Attachment


@rule.event(seen_by=EVERYONE)
class Opposed(Settled):
    pass


@rule.event("Nobody objected to {attachment}.", seen_by=EVERYONE)
class Unopposed(Settled):
    pass


@rule.event("Nothing comes of {attachment}. {reason}", seen_by=EVERYONE)
class Dropped(Event):
    attachment: Attachment
    reason: Prose


class Waiting(NamedTuple):
    number: int
    rule: str
    summary: str  # with the secrets that it reads
    source: str
    due: float | None


def attachments(view: View) -> list[Waiting]:
    """The host's scripts to which players may still object."""
    due = {closing.attachment: time for closing, time in view.timers(ObjectionsClose)}
    return [
        Waiting(number, view[MEANT_FOR, number], view[SUMMARY, number], view[SOURCE, number], due.get(number))
        for number in view.all(ATTACHMENTS)
    ]


def sources(view: View, proposal: proposals.Proposal) -> list[str]:
    """The scripts of a proposal."""
    return changes.sources_of(proposals.changes_in(view, proposal))


def _objection_to(game: View, change: Rescript) -> str | None:
    standing = game.law.rules.get(change.rule)
    if standing and standing.rule.source and not standing.by_hand:
        return f'"{standing.rule.short_id}" has a script already. Only a proposal can replace it.'
    try:
        return changes.check(game, [change])
    except Refusal as refusal:
        return refusal.reason


def _change_for(game: View, attachment: Attachment) -> Rescript:
    return Rescript(HOST, game[MEANT_FOR, attachment], game[SOURCE, attachment])


@rule.options(Attach, "rule")
def rules_in_words(game: View, host: Player) -> list[RuleId]:
    return [s.rule.id for s in game.rules if s.rule.id.startswith(HOUSE) and (s.by_hand or not s.rule.source)]


@rule.bar(Attach)
def there_must_be_one(game: View, host: Player) -> str | None:
    return None if rules_in_words(game, host) else "No rule in words is without a script."


@rule.refuse(Attach)
def only_a_rule_in_words_takes_one(game: View, attach: Attach) -> str | None:
    if game.where(MEANT_FOR, attach.rule):
        return "A script for that rule is waiting already."
    # A form offers the rules before it has a script to judge.
    return _objection_to(game, Rescript(HOST, attach.rule, attach.source)) if attach.source else None


@rule.carry_out(Attach)
def give_notice(game: Game, attach: Attach) -> None:
    if not attach.source:
        game.refuse("Send a script with that.")
    attachment = game.create(ATTACHMENTS)
    game[MEANT_FOR, attachment], game[SOURCE, attachment] = attach.rule, normalised(attach.source)
    game[SUMMARY, attachment] = syntax.describe(game.view(None), _change_for(game, attachment))
    game.schedule(ObjectionsClose(attachment), hours=game[OBJECTION_HOURS])
    game.happen(Offered(attachment, game[SUMMARY, attachment]))


@rule.bar(Object)
def only_people_object(game: View, player: Player) -> str | None:
    if not game.all(ATTACHMENTS):
        return "No script is waiting."
    return "Only people may object." if game[core.IS_BOT, player] else None


@rule.carry_out(Object)
def send_it_to_a_vote(game: Game, objection: Object) -> None:
    attachment = objection.attachment
    game.cancel(ObjectionsClose(attachment))
    can_vote = proposals.rule.id in game.law.parts
    if reason := game.attempt(Opposed(attachment)) if can_vote else "There is no way to put it to a vote.":
        game.happen(Dropped(attachment, reason))
    game.destroy(ATTACHMENTS, attachment)


@rule.carry_out(ObjectionsClose)
def it_takes_effect(game: Game, closing: ObjectionsClose) -> None:
    if reason := game.attempt(Unopposed(closing.attachment)):
        game.happen(Dropped(closing.attachment, reason))
    game.destroy(ATTACHMENTS, closing.attachment)


@rule.carry_out(Settled)
def put_it_forward_or_in_force(game: Game, settled: Settled) -> None:
    change = _change_for(game, settled.attachment)
    if reason := _objection_to(game, change):
        game.refuse(reason)
    title = f"A script for {game.law.rules[change.rule].title}"
    if isinstance(settled, Opposed):
        proposals.put_forward(game, HOST, title, [change], urgent=True)
    else:
        changes.apply(game, [change], title)
