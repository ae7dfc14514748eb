"""A player who thinks that an action goes against the spirit of the game may file a dispute, in public, with
{open_disputes} waiting at most. The holder of the Judiciary either dismisses it or answers with a Judicial Override,
which may amend the rules and undo what was done. A dispute that has no answer after {ruling_hours} is dismissed.

An Override is a proposal of the office, and of no player. Whatever the terms for other proposals, it is open for
{override_hours}, takes only Yes and No, and needs a Yes and at least {override_times} times as many Yes as No."""

from typing import Annotated, Literal

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Prose, Rule, View, core
from lawspeaker.procedure import ballot_kinds, offices, proposals, shares, voting
from lawspeaker.procedure.changes import Bundle, Changes
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/judiciary", "The Judiciary", needs=[proposals.rule, voting.rule], includes=[offices.rule])
OPEN_DISPUTES = rule.parameter("open_disputes", 3, least=1, most=100)
RULING_HOURS = rule.hours("ruling_hours", 72)
OVERRIDE_HOURS = rule.hours("override_hours", 72)
OVERRIDE_TIMES = rule.parameter("override_times", 2, least=1, most=100)

JUDICIARY = rule.add(offices.OFFICES, offices.Office("judiciary", "Judiciary", duties="Rules on disputes."))

DISPUTES = rule.pieces("dispute", seen_by=EVERYONE)
Dispute = Annotated[int, DISPUTES]
Ruling = Literal["awaited", "dismissed", "overridden"]
PLAINTIFF = rule.attribute("plaintiff", of=Dispute, holds=Player, seen_by=EVERYONE)
COMPLAINT = rule.attribute("complaint", of=Dispute, holds=Prose, seen_by=EVERYONE)
RULING = rule.attribute("ruling", of=Dispute, holds=Ruling, seen_by=EVERYONE)


@rule.action("file [a] dispute: {complaint}", "file [a] dispute {complaint}", seen_by=EVERYONE)
class FileDispute(Action, Business):
    """Ask the Judiciary to rule on something that was done."""

    complaint: Prose


class Rules(Action, Business):
    """The Judiciary's answer."""

    dispute: Dispute


@rule.action("dismiss {dispute}", text="For the Judiciary, {actor} dismisses {dispute}.", seen_by=EVERYONE)
class Dismiss(Rules):
    """Rule that no action is warranted."""


@rule.action(
    "override {dispute}: {changes}",
    text="For the Judiciary, {actor} answers {dispute} with an Override.",
    seen_by=EVERYONE,
)
class Override(Rules, Bundle):
    """Put changes to a short vote, in answer to a dispute."""

    changes: Changes


@rule.event("{player} files {dispute}: {complaint}", seen_by=EVERYONE)
class Filed(Event):
    player: Player
    dispute: Dispute
    complaint: Prose


@rule.event("With no answer, {dispute} is dismissed.", seen_by=EVERYONE, awaited="The time to rule on {dispute} ends")
class Unanswered(Event, Business):
    dispute: Dispute


def waiting(game: View) -> list[Dispute]:
    return game.where(RULING, "awaited")


def is_an_override(game: View, proposal: Proposal) -> bool:
    return game[proposals.AUTHOR, proposal] == offices.as_author(game, JUDICIARY)


@rule.bar(FileDispute)
def so_many_at_once(game: View, player: Player) -> str | None:
    already = sum(game[PLAINTIFF, dispute] == player for dispute in waiting(game))
    return f"You already have {already} waiting." if already >= game[OPEN_DISPUTES] else None


@rule.carry_out(FileDispute)
def it_awaits_a_ruling(game: Game, filing: FileDispute) -> None:
    dispute = game.create(DISPUTES)
    game[PLAINTIFF, dispute], game[COMPLAINT, dispute] = filing.actor, filing.complaint
    game[RULING, dispute] = "awaited"
    game.happen(Filed(filing.actor, dispute, filing.complaint))
    game.schedule(Unanswered(dispute), hours=game[RULING_HOURS])


@rule.bar(Rules)
def only_the_judiciary_rules(game: View, player: Player) -> str | None:
    return offices.unless_holder(game, player, JUDICIARY) or (None if waiting(game) else "No dispute is waiting.")


@rule.options(Rules, "dispute")
def those_waiting(game: View, player: Player) -> list[Dispute]:
    return waiting(game)


@rule.refuse(Rules)
def one_ruling_each(game: View, rules: Rules) -> str | None:
    return None if rules.dispute in waiting(game) else f"Dispute {rules.dispute} has had its ruling."


@rule.refuse(Override)
def it_must_be_possible(game: View, override: Override) -> str | None:
    if any(isinstance(part, proposals.Rider) for part in override.changes):
        return "The terms of an Override are fixed. Give only its changes."
    return proposals.impossibility(game, override.changes)


@rule.carry_out(Dismiss)
@rule.carry_out(Unanswered)
def no_action_is_warranted(game: Game, event: Dismiss | Unanswered) -> None:
    game[RULING, event.dispute] = "dismissed"


@rule.carry_out(Override)
def it_goes_to_a_vote(game: Game, override: Override) -> None:
    game[RULING, override.dispute] = "overridden"
    title = f"Judicial Override in dispute {override.dispute}"
    proposals.put_forward(game, offices.as_author(game, JUDICIARY), title, override.changes)


@rule.whenever(RULING)
def only_a_waiting_dispute_has_a_deadline(game: Game) -> None:
    for deadline, _ in game.timers(Unanswered):
        if game[RULING, deadline.dispute] != "awaited":
            game.cancel(deadline)


@rule.carry_out(voting.VotingOpens, after=[voting.fix_the_terms])
def an_override_has_its_own_terms(game: Game, opens: voting.VotingOpens) -> None:
    if is_an_override(game, proposal := opens.proposal):
        game[voting.VOTERS_NEEDED, proposal] = game[voting.HEAD_START, proposal] = 0
        game[voting.VOTES_SHARE, proposal] = game[voting.VOTERS_SHARE, proposal] = shares.NONE
        game[voting.RATIO_NEEDED, proposal] = game[OVERRIDE_TIMES]
        game.schedule(voting.VotingCloses(proposal), hours=game[OVERRIDE_HOURS])


@rule.refuse(voting.Vote)
def only_yes_or_no_on_an_override(game: View, vote: voting.Vote) -> str | None:
    takes_no_side = ballot_kinds.side_of(game, vote.ballot) == "neither"
    return "Vote Yes or No on an Override." if takes_no_side and is_an_override(game, vote.proposal) else None


@rule.adjust(core.owed)
def rulings_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    disputes = waiting(game) if game[offices.HOLDER, JUDICIARY] == player else ()
    return (*owed, *(f"Rule on dispute {dispute}" for dispute in disputes))
