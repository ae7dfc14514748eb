"""Each remaining player may vote Yes or No on a proposal, and change their vote, until its author's seat next comes
up. The author counts as Yes unless they say otherwise. Ballots are secret until the count, and then public. More Yes
than No accepts the proposal, and a tie rejects it. The quorum, besides the author, is {quorum}.

A matter that cannot wait for a turn, such as a disputed result, is counted once everyone has voted or after
{vote_hours}, and players who are out have a vote on it.

Bots never decide for people: with two or more people in the game they have no vote, and with one they vote Yes."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Prose, Rule, View
from lawspeaker.engine.audience import Crowd
from lawspeaker.engine.rule import veil
from lawspeaker.games.risk.rules.government import players, turns
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.proposals import AUTHOR, URGENT, Proposal

rule = Rule("risk/voting", "Voting", needs=[turns.rule], includes=[voting.rule])
CLOSING_SEAT = rule.attribute("closing_seat", of=Proposal, holds=str | None, seen_by=EVERYONE)


@rule.event("The ballots on {proposal}: {ballots}.", seen_by=EVERYONE)
class Unsealed(Event):
    proposal: Proposal
    ballots: Prose


@rule.adjust(voting.closes_by_the_clock)
def only_urgent_matters_are_timed(game: View, timed: bool, proposal: Proposal) -> bool:
    return game[URGENT, proposal]


@rule.adjust(voting.electorate)
def those_who_are_out_have_no_vote(game: View, voters: tuple[Player, ...], proposal: Proposal) -> tuple[Player, ...]:
    out = set() if game[URGENT, proposal] else set(game.players) - set(players.remaining(game))
    return tuple(voter for voter in voters if voter not in out)


@rule.on_enact
def each_open_proposal_waits_for_a_seat(game: Game) -> None:
    seats = game[players.SEATS]
    for proposal in proposals.open_ones(game):
        if not (game[CLOSING_SEAT, proposal] or game[URGENT, proposal]):
            author = game[AUTHOR, proposal]
            game[CLOSING_SEAT, proposal] = author if author in seats else game[turns.ON_TURN] or next(iter(seats), None)


@rule.after(proposals.Proposed)
def so_does_a_new_one(game: Game, proposed: proposals.Proposed) -> None:
    each_open_proposal_waits_for_a_seat(game)


@rule.after(turns.SeatComesUp)
def its_proposals_close_in_number_order(game: Game, comes_up: turns.SeatComesUp) -> None:
    for proposal in proposals.open_ones(game):
        # Read afresh each time, since one proposal may repeal this rule before the next is counted.
        if game[CLOSING_SEAT, proposal] == comes_up.seat:
            game.happen(voting.VotingCloses(proposal))


@veil(rule, voting.BALLOT)
def a_ballot_is_secret_until_the_count(game: View, key: tuple[Proposal, str]) -> list[str] | Crowd:
    proposal, voter = key
    return [voter] if game[proposals.STATUS, proposal] == "voting" else EVERYONE


@veil(rule, voting.Vote)
def so_is_the_casting_of_it(game: View, vote: voting.Vote) -> list[str]:
    return [vote.actor]


@rule.redraw(voting.BALLOT)
def an_author_is_taken_to_vote_yes(game: Game) -> None:
    for proposal in proposals.open_ones(game):
        key = (proposal, game[AUTHOR, proposal])
        if key[1] in voting.electorate(game, proposal):
            game[voting.BALLOT, key] = game[voting.BALLOT, key] or "yes"


@rule.after(proposals.Closed)
def the_ballots_are_published(game: Game, closed: proposals.Closed) -> None:
    cast = voting.ballots(game, closed.proposal)
    for voter in game.players:
        game[voting.BALLOT, (closed.proposal, voter)] = cast.get(voter)
    if cast and closed.status in ("accepted", "rejected"):
        game.happen(Unsealed(closed.proposal, ", ".join(f"{voter} {ballot}" for voter, ballot in cast.items())))
