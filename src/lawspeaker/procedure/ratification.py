"""The players may vote that the game is right as it stands, whatever mistakes led there."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, Sender, View
from lawspeaker.procedure import proposals
from lawspeaker.procedure.changes import Bundle, Change, Changes
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/ratification", "Ratification")
RATIFICATIONS = rule.variable("_ratifications", holds=Count, default=0, seen_by=EVERYONE)


@rule.action("ratify {reason}[: {corrections}]", seen_by=EVERYONE, sender=Sender.EITHER)
class MoveToRatify(Bundle, Business):
    """Ask for a vote that the game is right as it stands, with any corrections. Nothing earlier can then be undone."""

    reason: str
    corrections: Changes = ()


@rule.action("ratify the game as it stands", sender=Sender.EITHER)
class Ratify(Change):
    """Declare the state of the game to be right, so that nothing earlier can be undone."""


@rule.event("The game is ratified as it stands. Nothing before this can be undone.", seen_by=EVERYONE)
class Ratified(Event):
    pass


def under_way(game: View) -> list[Proposal]:
    return [p for p in proposals.open_ones(game) if game.unpack(game[proposals.CHANGES, p], Ratify)]


def open_one(game: Game, author: Player, reason: str) -> Proposal:
    return proposals.put_forward(game, author, reason, [Ratify(author)], urgent=True)


@rule.bar(MoveToRatify)
def one_at_a_time(game: View, sender: Player) -> str | None:
    if waiting := under_way(game):
        return f"A ratification is being voted on already, as proposal {waiting[0]}."
    return proposals.unless_there_is_voting(game)


@rule.refuse(MoveToRatify)
def corrections_are_proposed_as_usual(game: View, motion: MoveToRatify) -> str | None:
    """Otherwise any change could call itself a correction, and get round a queue, a turn or a veto."""
    if not motion.corrections:
        return None
    refusal = game.bar(proposals.Propose, motion.actor)
    return refusal.reason if refusal else proposals.impossibility(game, motion.corrections)


@rule.carry_out(MoveToRatify)
def it_goes_to_a_vote(game: Game, motion: MoveToRatify) -> None:
    if motion.corrections:
        game.happen(proposals.Propose(motion.actor, motion.reason, (*motion.corrections, Ratify(motion.actor))))
    else:
        open_one(game, motion.actor, motion.reason)


@rule.carry_out(Ratify)
def the_past_is_closed(game: Game, ratify: Ratify) -> None:
    game[RATIFICATIONS] += 1
    game.happen(Ratified())
