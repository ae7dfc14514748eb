"""Each player may dispute a provisional result once, which puts it to a vote."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, Sender, View
from lawspeaker.procedure import ending, proposals
from lawspeaker.procedure.changes import Bundle, Change, Changes
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/disputes", "Disputes")
DISPUTE = rule.variable("_dispute", holds=Proposal | None, default=None, seen_by=EVERYONE)
HAS_DISPUTED = rule.attribute("_has_disputed", of=Player, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("dispute {reason}[: {changes}]", seen_by=EVERYONE)
class Dispute(Bundle, Business):
    """Propose to overturn the result and play on, with any changes that would put things right."""

    reason: str
    changes: Changes = ()


@rule.action("overturn the result", sender=Sender.EITHER)
class Overturn(Change):
    """Set a provisional result aside, and play on."""


@rule.event("The result is overturned, and play goes on.", seen_by=EVERYONE)
class Overturned(Event):
    pass


@rule.bar(Dispute)
def one_dispute_of_a_result_at_a_time(game: View, player: Player) -> str | None:
    if game[DISPUTE]:
        return f"The result is being voted on already, as proposal {game[DISPUTE]}."
    return "You have disputed this result already." if game[HAS_DISPUTED, player] else ending.unless_provisional(game)


@rule.refuse(Dispute)
def its_changes_must_be_possible(game: View, dispute: Dispute) -> str | None:
    return proposals.impossibility(game, dispute.changes)


@rule.carry_out(Dispute)
def a_dispute_goes_to_a_vote(game: Game, dispute: Dispute) -> None:
    game.cancel(ending.BecomesFinal())
    game[HAS_DISPUTED, dispute.actor] = True
    proposed = (Overturn(dispute.actor), *dispute.changes)
    game[DISPUTE] = proposals.put_forward(game, dispute.actor, dispute.reason, proposed, urgent=True)


@rule.after(proposals.Closed)
def a_failed_dispute_lets_the_result_stand(game: Game, closed: proposals.Closed) -> None:
    if closed.proposal == game[DISPUTE]:
        game[DISPUTE] = None
        if game[ending.OUTCOME] and closed.status in ("rejected", "dead"):
            game.schedule(ending.BecomesFinal())
        elif game[ending.OUTCOME]:
            ending.await_acceptance(game)


@rule.refuse(Overturn)
def only_a_result_is_overturned(game: View, overturn: Overturn) -> str | None:
    return ending.unless_provisional(game)


@rule.carry_out(Overturn)
def play_goes_on(game: Game, overturn: Overturn) -> None:
    ending.overturn(game)
    game.clear(HAS_DISPUTED)
    game.happen(Overturned())
