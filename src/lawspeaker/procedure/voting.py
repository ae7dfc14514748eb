"""Each player may vote Yes or No on a proposal, in public, and change their vote until the count.
The author counts as Yes. Votes are counted once everyone has voted, or after {vote_hours}. More Yes
than No accepts the proposal, and a tie rejects it. It needs a quorum of {quorum} besides its author,
or it is dead.

Bots never decide for people: with two or more people in the game they have no vote, and with one
they vote Yes."""

from typing import Literal

from lawspeaker.engine import EVERYONE, HOST, PLAYERS, Action, Event, Game, Player, Rule, Sender, View, core
from lawspeaker.procedure import disputes, proposals
from lawspeaker.procedure.proposals import AUTHOR, Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/voting", "Voting", needs=[proposals.rule], includes=[disputes.rule], fills="voting")
VOTE_HOURS = rule.hours("vote_hours", 96)
QUORUM = rule.parameter("quorum", 0)

Ballot = Literal["yes", "no"]
BALLOT = rule.attribute("ballot", of=tuple[Proposal, str], holds=Ballot | None, seen_by=EVERYONE)


@rule.action(
    "vote {ballot} [on] {proposal}",
    "vote {proposal} {ballot}",
    text="{actor} votes {ballot} on {proposal}.",
    seen_by=EVERYONE,
    sender=Sender.EITHER,
)
class Vote(Action, Business):
    """Vote on an open proposal, or change your vote."""

    ballot: Ballot
    proposal: Proposal


@rule.event(seen_by=EVERYONE, awaited="Voting closes on {proposal}")
class VotingCloses(Event, Business):
    proposal: Proposal


@rule.event("Too few voted on {proposal}, and it is dead.", seen_by=EVERYONE)
class Dead(Event):
    proposal: Proposal


@rule.query
def electorate(game: View, proposal: Proposal) -> tuple[Player, ...]:
    people = core.people(game)
    return tuple(people if len(people) > 1 else game.players)


@rule.query
def weight(game: View, voter: Player, proposal: Proposal) -> int:
    return 1


@rule.query
def closes_by_the_clock(game: View, proposal: Proposal) -> bool:
    """If not, it stays open until some other rule makes `VotingCloses` happen."""
    return True


@rule.query
def passes(game: View, proposal: Proposal, yes: int, no: int) -> bool:
    return yes > no


def ballots(game: View, proposal: Proposal) -> dict[Player, Ballot]:
    cast = {voter: game[BALLOT, (proposal, voter)] for voter in electorate(game, proposal)}
    return {voter: ballot for voter, ballot in cast.items() if ballot}


def awaiting(game: View, voter: Player) -> list[Proposal]:
    """The open proposals on which this player has yet to vote."""
    return [p for p in proposals.open_ones(game) if voter in electorate(game, p) and not game[BALLOT, (p, voter)]]


@rule.after(proposals.Proposed)
def voting_opens(game: Game, proposed: proposals.Proposed) -> None:
    _open(game, proposed.proposal)


@rule.on_enact
def voting_opens_on_what_was_waiting(game: Game) -> None:
    for proposal in proposals.open_ones(game):
        _open(game, proposal)


def _open(game: Game, proposal: Proposal) -> None:
    if closes_by_the_clock(game, proposal):
        game.schedule(VotingCloses(proposal), hours=game[VOTE_HOURS])
    one_person = len(core.people(game)) == 1
    for voter in electorate(game, proposal):
        if voter == game[AUTHOR, proposal] or (one_person and game[core.IS_BOT, voter]):
            game[BALLOT, (proposal, voter)] = "yes"


@rule.bar(Vote)
def the_host_has_no_vote_unless_a_rule_gives_one(game: View, voter: Player) -> str | None:
    is_shut_out = voter == HOST and not any(HOST in electorate(game, p) for p in proposals.open_ones(game))
    return "Only a player may do that." if is_shut_out else None


@rule.refuse(Vote)
def only_voters_on_open_proposals(game: View, vote: Vote) -> str | None:
    if vote.actor not in electorate(game, vote.proposal):
        return "You have no vote on that proposal."
    return proposals.unless_open(game, vote.proposal)


@rule.options(Vote, "proposal")
def open_proposals(game: View, voter: Player, ballot: Ballot) -> list[Proposal]:
    return proposals.open_ones(game)


@rule.carry_out(Vote)
def record_it(game: Game, vote: Vote) -> None:
    game[BALLOT, (vote.proposal, vote.actor)] = vote.ballot


@rule.whenever(BALLOT, PLAYERS, core.IS_BOT)
def close_early_once_all_have_voted(game: Game) -> None:
    for proposal in proposals.open_ones(game):
        if closes_by_the_clock(game, proposal) and len(ballots(game, proposal)) == len(electorate(game, proposal)):
            game.schedule(VotingCloses(proposal))


@rule.carry_out(VotingCloses)
def count_the_votes(game: Game, closes: VotingCloses) -> None:
    proposal = closes.proposal
    if proposals.unless_open(game, proposal):
        return
    cast = ballots(game, proposal)
    if len(cast.keys() - {game[AUTHOR, proposal]}) < game[QUORUM]:
        game.happen(Dead(proposal))
        proposals.close(game, proposal, "dead", "too few voted")
        return
    yes = sum(weight(game, voter, proposal) for voter, ballot in cast.items() if ballot == "yes")
    no = sum(weight(game, voter, proposal) for voter, ballot in cast.items() if ballot == "no")
    proposals.decide(game, proposal, passes(game, proposal, yes, no), f"{yes} to {no}")


@rule.after(proposals.Closed)
def no_count_is_needed(game: Game, closed: proposals.Closed) -> None:
    game.cancel(VotingCloses(closed.proposal))


@rule.adjust(proposals.being_decided)
def while_a_vote_is_open(game: View, being_decided: bool) -> bool:
    return being_decided or any(game[proposals.STATUS, c.proposal] == "voting" for c, _ in game.timers(VotingCloses))


@rule.adjust(core.owed)
def votes_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return (*owed, *(f"Vote on proposal {proposal}" for proposal in awaiting(game, player)))
