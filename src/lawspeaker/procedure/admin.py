"""The Admin is the software. It rolls the dice, keeps the secrets, watches the clocks and is no
player. What it cannot settle falls to the host, who answers any player's challenge and has the last
word.

For rules in words, the Admin keeps whatever they declare, rolls dice in public on request, and holds sealed secrets
until their authors reveal them. The host may attach a script to such a rule. It takes effect after {objection_hours}
unless a player objects, which sends it to a vote.

The host may decree any change that a proposal could make, and may look at a secret, but only in
public and with a reason. A host who also plays needs the approval of a person in the game who is
no host for each use of a power.

Any player may call for judgement on a statement, with {open_cases} cases waiting at most. The other people take turns
to judge, and the host does if none of them can. A judge has {judge_hours}, and then another takes over. For
{appeal_hours} after a verdict, anyone may appeal it to a vote, which is final.

The players may vote to ratify the game as it stands, after which nothing earlier can be undone. A
ratification and an appeal are urgent matters: they may be proposed at any time, and earn their authors nothing.

A player may say that they are away, for up to {most_days_away} days at a time. They are then not removed for absence,
nobody waits for their vote, and no quorum counts on them."""

from typing import Annotated, Any

from lawspeaker.engine import (
    EVERYONE,
    HOST,
    OWNER,
    Action,
    Attribute,
    Event,
    Game,
    Packed,
    Player,
    Prose,
    Rule,
    Sender,
    View,
    core,
    pack,
    syntax,
)
from lawspeaker.engine.notation import OPAQUE, Verbatim
from lawspeaker.engine.references import AnyAttributeId, stored_named
from lawspeaker.procedure import away, by_hand, changes, edits, judgements, ratification, rule_forms, scripts
from lawspeaker.procedure.changes import Bundle, Changes
from lawspeaker.procedure.standstill import Business

rule = Rule(
    "procedure/admin",
    "The Admin and the host",
    includes=[by_hand.rule, scripts.rule, rule_forms.rule, judgements.rule, ratification.rule, away.rule],
)

REQUESTS = rule.pieces("request", seen_by=EVERYONE)
Request = Annotated[int, REQUESTS]
ASKED_FOR = rule.attribute("asked_for", of=Request, holds=Prose, seen_by=EVERYONE)
POWER = rule.attribute("_power", of=Request, holds=tuple[Packed, ...], default=(), seen_by=EVERYONE)


class Power(Action, Business, kw_only=True):
    """Something that only the host may do, and that waits for approval if the host also plays."""

    approved: bool = False


@rule.action(
    "decree {reason}: {changes}", text="The host decrees ({reason}): {changes}", seen_by=EVERYONE, sender=Sender.HOST
)
class Decree(Power, Bundle):
    """Make changes at once, in public, with a reason."""

    reason: str
    changes: Changes


@rule.action(
    "look at {attribute} [of {key}]: {reason}",
    text="The host looks at a secret, {attribute}. The reason: {reason}",
    seen_by=EVERYONE,
    sender=Sender.HOST,
)
class Look(Power):
    """See a secret. Everyone is told that you looked, and why."""

    attribute: AnyAttributeId
    reason: Prose
    key: Verbatim | None = None


@rule.action("challenge {question}", text="{actor} challenges the Admin: {question}", seen_by=EVERYONE)
class Challenge(Action, Business):
    """Question a decision. The host answers."""

    question: Prose


@rule.action("answer {ruling}", text="The host rules: {ruling}", seen_by=EVERYONE, sender=Sender.HOST)
class Answer(Action, Business):
    """Answer a challenge, or tell the players anything else."""

    ruling: Prose


class Reply(Action, Business):
    request: Request


@rule.action("approve {request}", text="{actor} approves {request}.", seen_by=EVERYONE)
class Approve(Reply):
    """Let the host do what they asked."""


@rule.action("decline {request}", text="{actor} turns down {request}.", seen_by=EVERYONE)
class Decline(Reply):
    """Turn down what the host asked."""


@rule.event("The host, who also plays, makes {request} for approval: {words}", seen_by=EVERYONE)
class Requested(Event):
    request: Request
    words: Prose


@rule.event("You see: {secret}", seen_by=OWNER)
class Shown(Event):
    viewer: Player
    secret: Prose


def approvers(game: View) -> list[Player]:
    """Those who can approve the host's use of a power. With none, it needs no approval."""
    hosts = game[core.HOST_SEATS]
    # Which host asked is not known, so none of them approves, unless the last player who was no host has gone.
    return [person for person in core.people(game) if person not in hosts] or list(hosts[1:]) if hosts else []


@rule.replace(Power)
def a_playing_host_must_ask(game: Game, power: Power) -> Event | None:
    if power.approved or not approvers(game):
        return None
    request = game.create(REQUESTS)
    game[ASKED_FOR, request] = syntax.describe(game.view(None), power)
    game[POWER, request] = (pack(power),)
    return Requested(request, game[ASKED_FOR, request])


@rule.bar(Reply)
def only_another_person_replies(game: View, player: Player) -> str | None:
    if not game.all(REQUESTS):
        return "The host has asked for nothing."
    return None if player in approvers(game) else "Only another person in the game may answer the host's request."


@rule.carry_out(Reply)
def settle_the_request(game: Game, reply: Reply) -> None:
    powers = game.unpack(game[POWER, reply.request], Power)
    game.destroy(REQUESTS, reply.request)
    for power in powers if isinstance(reply, Approve) else ():
        game.require(power)
        game.happen(power.but(approved=True))


@rule.adjust(core.owed)
def replies_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    requests = game.all(REQUESTS)
    if not requests or player not in approvers(game):
        return owed
    return (*owed, *(f"Approve or decline the host's request {request}" for request in requests))


@rule.refuse(Decree)
def a_decree_must_be_possible(game: View, decree: Decree) -> str | None:
    return changes.check(game, decree.changes)


@rule.carry_out(Decree)
def make_its_changes(game: Game, decree: Decree) -> None:
    changes.apply(game, decree.changes, decree.reason)


@rule.refuse(Look)
def the_secret_must_exist(game: View, look: Look) -> None:
    if look.key is not None:
        edits.locate(game, look.attribute, look.key)


@rule.carry_out(Look)
def show_the_host(game: Game, look: Look) -> None:
    cell = stored_named(game, look.attribute)

    def said(value: Any) -> str:
        if cell.notation is OPAQUE:
            return "; ".join(syntax.write_stored(game, value or ())) or "nothing"
        return str(cell.notation.label(game, value))

    if isinstance(cell, Attribute):
        keys = [cell.keys.read(game, look.key)] if look.key else [key for key, _ in game.items(cell)]
        secret = ", ".join(f"{cell.keys.label(game, key)}: {said(game[cell, key])}" for key in keys) or "nothing"
    else:
        secret = said(game[cell])
    game.happen(Shown(HOST, secret))
