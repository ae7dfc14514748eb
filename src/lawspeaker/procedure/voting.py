"""Each player may vote Yes or No on a proposal, in public, and change their vote until the count.
The author counts as Yes. Votes are counted once everyone has voted, or after {vote_hours}. More Yes
than No accepts the proposal, and a tie rejects it. It needs a quorum of {quorum} besides its author,
or it is dead. Other rules may change any of this.

Bots never decide for people: with two or more people in the game they have no vote, and with one
they vote Yes."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from math import ceil

from lawspeaker.engine import EVERYONE, HOST, Action, Event, Game, Hours, Player, Rule, Sender, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.engine.remembering import remembered
from lawspeaker.procedure import ballot_kinds, disputes, following, proposals, reviews, shares
from lawspeaker.procedure.ballot_kinds import Ballot
from lawspeaker.procedure.proposals import AUTHOR, REVISION, Proposal
from lawspeaker.procedure.shares import Share
from lawspeaker.procedure.standstill import Business

PARTS = [disputes.rule, ballot_kinds.rule, reviews.rule]
rule = Rule("procedure/voting", "Voting", needs=[proposals.rule], includes=PARTS, fills="voting", revision=2)
VOTE_HOURS = rule.hours("vote_hours", 96)
QUORUM = rule.parameter("quorum", 0)

BALLOT = rule.attribute("ballot", of=tuple[Proposal, str], holds=Ballot | None, seen_by=EVERYONE)
YES_VOTES = rule.attribute("yes_votes", of=Proposal, holds=int, default=0, seen_by=EVERYONE)  # as weighed at the count
NO_VOTES = rule.attribute("no_votes", of=Proposal, holds=int, default=0, seen_by=EVERYONE)

# A proposal's terms. Each is its query's answer when voting opened, whatever becomes of the rules afterwards.
VOTERS_NEEDED = rule.attribute("voters_needed", of=Proposal, holds=int, default=0, seen_by=EVERYONE)
VOTES_SHARE = rule.attribute("votes_share", of=Proposal, holds=Share, default=shares.NONE, seen_by=EVERYONE)
VOTERS_SHARE = rule.attribute("voters_share", of=Proposal, holds=Share, default=shares.NONE, seen_by=EVERYONE)
RATIO_NEEDED = rule.attribute("ratio_needed", of=Proposal, holds=float, default=0, seen_by=EVERYONE)
HEAD_START = rule.attribute("head_start", of=Proposal, holds=int, default=0, seen_by=EVERYONE)


@rule.action(
    "vote {ballot} [on] {proposal} [revision {revision}]",
    "vote {proposal} {ballot} [revision {revision}]",
    text="{actor} votes {ballot} on {proposal}.",
    seen_by=EVERYONE,
    sender=Sender.EITHER,
)
class Vote(Action, Business):
    """Vote on an open proposal, or change your vote."""

    ballot: Ballot
    proposal: Proposal
    revision: int = 1  # so a vote that was written before a revision cannot count after it


@rule.event(seen_by=EVERYONE)
class VotingOpens(Event):
    """On a new proposal, or afresh on a revised one."""

    proposal: Proposal


@rule.event(seen_by=EVERYONE, awaited="Voting closes on {proposal}")
class VotingCloses(Event, Business):
    proposal: Proposal


@rule.event("Too few voted on {proposal}, and it is dead.", seen_by=EVERYONE)
class Dead(Event):
    proposal: Proposal


@remembered
@rule.query
def electorate(game: View, proposal: Proposal) -> tuple[Player, ...]:
    people = core.people(game)
    return tuple(people if len(people) > 1 else game.players)


@rule.query
def is_present(game: View, player: Player) -> bool:
    """One who is not may still vote, but is neither waited for nor reckoned with."""
    return True


@rule.query
def takes_votes(game: View, proposal: Proposal) -> bool:
    return True


@rule.query
def is_held_back(game: View, proposal: Proposal) -> bool:
    """Whether its time is up, and some rule has put off the count."""
    return False


@rule.query
def weight(game: View, voter: Player, proposal: Proposal) -> int:
    return 1


@rule.query
def closes_by_the_clock(game: View, proposal: Proposal) -> bool:
    """If not, it stays open until some other rule makes `VotingCloses` happen."""
    return True


@rule.query
def closes_early(game: View, proposal: Proposal) -> bool:
    """Whether the count comes as soon as it `is_settled`."""
    return closes_by_the_clock(game, proposal)


@rule.query
def author_counts_as_yes(game: View, proposal: Proposal) -> bool:
    return True


@rule.query
def period(game: View, proposal: Proposal) -> Hours:
    return game[VOTE_HOURS]


@rule.query
def quorum(game: View, proposal: Proposal) -> int:
    return game[QUORUM]


@rule.query
def share_of_votes(game: View, proposal: Proposal) -> Share:
    """How much of Yes and No together must be Yes."""
    return shares.NONE


@rule.query
def share_of_voters(game: View, proposal: Proposal) -> Share:
    """How much of the `whole_weight` must be Yes."""
    return shares.NONE


@rule.query
def ratio(game: View, proposal: Proposal) -> float:
    """Yes must come to at least this many times No."""
    return 0


@rule.query
def handicap(game: View, proposal: Proposal) -> int:
    """What is added to Yes before it is compared with No."""
    return 0


@rule.query
def follows(game: View, voter: Player, proposal: Proposal) -> Player | None:
    """The voter whose side this one's ballot takes, if it has none of its own."""
    return None


@rule.query
def side(game: View, voter: Player, proposal: Proposal) -> str:
    """How a voter's ballot counts: yes, no or neither."""
    return _as_cast(game, [voter], proposal)[voter]


@rule.query
def turnout(game: View, proposal: Proposal) -> int:
    """The votes that count towards the quorum."""
    return len(ballots(game, proposal).keys() - {game[AUTHOR, proposal]})


@rule.query
def is_settled(game: View, proposal: Proposal) -> bool:
    """Whether there is nothing more to wait for."""
    if any(not game[BALLOT, (proposal, voter)] and is_present(game, voter) for voter in electorate(game, proposal)):
        return False  # the usual answer, found without going through everyone
    return all(game[BALLOT, (proposal, voter)] for voter in reckoned(game, proposal))


@rule.query
def passes(game: View, proposal: Proposal, yes: int, no: int) -> bool:
    least = max(
        1,
        ceil(Fraction(str(game[RATIO_NEEDED, proposal])) * no),
        shares.least_of(yes + no, game[VOTES_SHARE, proposal]),
        shares.least_of(whole_weight(game, proposal), game[VOTERS_SHARE, proposal]),
    )
    return yes >= least and yes + game[HEAD_START, proposal] > no


def reckoned(game: View, proposal: Proposal) -> list[Player]:
    """The voters who are present, or have voted all the same. If that leaves only the author, it is all of them."""
    voters = list(electorate(game, proposal))
    present = [voter for voter in voters if game[BALLOT, (proposal, voter)] or is_present(game, voter)]
    return present if set(present) - {game[AUTHOR, proposal]} else voters


def whole_weight(game: View, proposal: Proposal) -> int:
    return sum(weight(game, voter, proposal) for voter in reckoned(game, proposal))


def shortfall(game: View, proposal: Proposal) -> int:
    """How many more must vote for there to be a quorum. It is met if only the absent are missing."""
    if len(ballots(game, proposal)) == len(reckoned(game, proposal)) < len(electorate(game, proposal)):
        return 0
    return game[VOTERS_NEEDED, proposal] - turnout(game, proposal)


def reject_outright(game: Game, proposal: Proposal, why: str) -> None:
    if not proposals.unless_open(game, proposal):
        game[YES_VOTES, proposal], game[NO_VOTES, proposal] = tally(game, proposal)
        proposals.decide(game, proposal, False, why)


def _as_cast(game: View, voters: Collection[Player], proposal: Proposal) -> dict[Player, str]:
    ends = following.deciders(voters, lambda voter: follows(game, voter, proposal), electorate(game, proposal))
    return {each: ballot_kinds.side_of(game, end and game[BALLOT, (proposal, end)]) for each, end in ends.items()}


def sides(game: View, proposal: Proposal) -> dict[Player, str]:
    """The `side` of each who has voted. Asked one by one, they would each walk the same chain of followers."""
    cast, is_adjusted = ballots(game, proposal), side.id in game.law.adjustments
    return {voter: side(game, voter, proposal) for voter in cast} if is_adjusted else _as_cast(game, cast, proposal)


def voters_on(game: View, proposal: Proposal, wanted: str) -> list[Player]:
    """Those whose ballots count on one side, in seat order."""
    return [voter for voter, taken in sides(game, proposal).items() if taken == wanted]


def tally(game: View, proposal: Proposal) -> tuple[int, int]:
    """The weight of Yes and of No."""
    totals = {"yes": 0, "no": 0, "neither": 0}
    for voter, taken in sides(game, proposal).items():
        totals[taken] += weight(game, voter, proposal)
    return totals["yes"], totals["no"]


def vote_for(game: View, voter: Player, ballot: Ballot, proposal: Proposal) -> Vote:
    """A vote on the proposal as it now reads."""
    return Vote(voter, ballot, proposal, game[REVISION, proposal])


def ballots(game: View, proposal: Proposal) -> dict[Player, Ballot]:
    cast = {voter: game[BALLOT, (proposal, voter)] for voter in electorate(game, proposal)}
    return {voter: ballot for voter, ballot in cast.items() if ballot}


def awaiting(game: View, voter: Player) -> list[Proposal]:
    """The open proposals on which this player has yet to vote."""
    if not game[ballot_kinds.KINDS]:
        return []  # as when this rule is not in force
    unanswered = [p for p in proposals.open_ones(game) if not game[BALLOT, (p, voter)] and takes_votes(game, p)]
    return [proposal for proposal in unanswered if voter in electorate(game, proposal)]


@rule.after(proposals.Proposed)
def voting_opens(game: Game, proposed: proposals.Proposed) -> None:
    game.happen(VotingOpens(proposed.proposal))


@rule.after(proposals.Revised)
def a_revision_drops_every_vote(game: Game, revised: proposals.Revised) -> None:
    for voter in (*game.players, HOST):
        game[BALLOT, (revised.proposal, voter)] = None
    game.happen(VotingOpens(revised.proposal))


@rule.after(core.Left)
def a_leavers_votes_go(game: Game, left: core.Left) -> None:
    for proposal in proposals.open_ones(game):
        game[BALLOT, (proposal, left.player)] = None


@rule.on_enact
def voting_opens_on_what_was_waiting(game: Game) -> None:
    for proposal in proposals.open_ones(game):
        game.happen(VotingOpens(proposal))


@rule.carry_out(VotingOpens)
def fix_the_terms(game: Game, opens: VotingOpens) -> None:
    proposal = opens.proposal
    game[VOTERS_NEEDED, proposal] = quorum(game, proposal)
    game[VOTES_SHARE, proposal] = share_of_votes(game, proposal)
    game[VOTERS_SHARE, proposal] = share_of_voters(game, proposal)
    game[RATIO_NEEDED, proposal], game[HEAD_START, proposal] = ratio(game, proposal), handicap(game, proposal)
    if closes_by_the_clock(game, proposal):
        game.schedule(VotingCloses(proposal), hours=period(game, proposal))


@rule.carry_out(VotingOpens)
def some_votes_go_without_saying(game: Game, opens: VotingOpens) -> None:
    proposal, one_person = opens.proposal, len(core.people(game)) == 1
    author = game[AUTHOR, proposal] if author_counts_as_yes(game, proposal) else None
    for voter in electorate(game, proposal):
        if voter == author or (one_person and game[core.IS_BOT, voter]):
            game[BALLOT, (proposal, voter)] = "yes"
    reviews.ask_about(game, [proposal], is_ready)  # it may have no voters at all


@rule.bar(Vote)
def the_host_has_no_vote_unless_a_rule_gives_one(game: View, voter: Player) -> str | None:
    is_shut_out = voter == HOST and not any(HOST in electorate(game, p) for p in proposals.open_ones(game))
    return "Only a player may do that." if is_shut_out else None


@rule.refuse(Vote)
def only_voters_on_open_proposals(game: View, vote: Vote) -> str | None:
    if vote.actor not in electorate(game, vote.proposal):
        return "You have no vote on that proposal."
    return proposals.unless_open(game, vote.proposal) if takes_votes(game, vote.proposal) else "Voting on it has ended."


@rule.refuse(Vote)
def a_vote_binds_to_one_revision(game: View, vote: Vote) -> None:
    proposals.insist_on_the_revision(game, vote.proposal, vote.revision, f"vote {vote.ballot} {vote.proposal}")


@rule.options(Vote, "revision")
def the_current_revision(game: View, voter: Player, ballot: Ballot, proposal: Proposal) -> list[int]:
    return [game[REVISION, proposal]]


@rule.options(Vote, "proposal")
def open_proposals(game: View, voter: Player, ballot: Ballot) -> list[Proposal]:
    return proposals.open_ones(game)


@rule.carry_out(Vote)
def record_it(game: Game, vote: Vote) -> None:
    game[BALLOT, (vote.proposal, vote.actor)] = vote.ballot


@rule.whenever(BALLOT)
def a_vote_may_settle_it(game: Game) -> None:
    reviews.ask_about(game, {proposal for proposal, _ in game.changed(BALLOT)}, is_ready)


@rule.carry_out(reviews.Review)
def the_count_comes_once_it_is_settled(game: Game, review: reviews.Review) -> None:
    if ready := close_early_if_settled(game, reviews.take_together(game, review)):
        count_now(game, ready[0])  # which saves the journal an entry


def is_ready(game: View, proposal: Proposal) -> bool:
    return game.is_scheduled(VotingCloses(proposal)) and closes_early(game, proposal) and is_settled(game, proposal)


def close_early_if_settled(game: Game, among: Iterable[Proposal]) -> list[Proposal]:
    ready = [each for each in among if is_ready(game, each)]
    for proposal in ready:
        game.schedule(VotingCloses(proposal))
    return ready


def count_now(game: Game, proposal: Proposal) -> None:
    game.cancel(VotingCloses(proposal))
    game.happen(VotingCloses(proposal))


@rule.carry_out(VotingCloses)
def count_the_votes(game: Game, closes: VotingCloses) -> None:
    proposal = closes.proposal
    if proposals.unless_open(game, proposal):
        return
    if shortfall(game, proposal) > 0:
        game.happen(Dead(proposal))
        proposals.close(game, proposal, "dead", "too few voted")
        return
    yes, no = game[YES_VOTES, proposal], game[NO_VOTES, proposal] = tally(game, proposal)
    proposals.decide(game, proposal, passes(game, proposal, yes, no), f"{yes} to {no}")


@rule.after(proposals.Closed)
def no_count_is_needed(game: Game, closed: proposals.Closed) -> None:
    game.cancel(VotingCloses(closed.proposal))


@rule.adjust(proposals.can_be_voted_on)
def this_is_a_way_of_voting(game: View, possible: bool) -> bool:
    return True


@rule.adjust(proposals.being_decided)
def while_a_vote_is_open(game: View, being_decided: bool) -> bool:
    return being_decided or any(game.is_scheduled(VotingCloses(proposal)) for proposal in proposals.open_ones(game))


@rule.adjust(core.owed)
def votes_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    waited_for = awaiting(game, player) if is_present(game, player) else ()
    return (*owed, *(f"Vote on proposal {proposal}" for proposal in waited_for))


@invariant(rule)
def every_open_proposal_has_a_deadline(game: View) -> bool:
    timed = (p for p in proposals.open_ones(game) if closes_by_the_clock(game, p) and not is_held_back(game, p))
    return game[core.OUTCOME] is not None or all(game.is_scheduled(VotingCloses(p)) for p in timed)
