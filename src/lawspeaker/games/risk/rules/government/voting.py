"""Each remaining player may vote Yes or No on a proposal, and change their vote, until its author's seat next comes
up. The author counts as Yes unless they say otherwise. Ballots are secret until the count, and then public. More Yes
than No accepts the proposal, and a tie rejects it. The quorum, besides the author, is {quorum}.

A matter that cannot wait for a turn, such as a disputed result, is counted once everyone has voted or after
{vote_hours}, and players who are out have a vote on it.

Bots never decide for people: with two or more people in the game they have no vote, and with one they vote Yes."""

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.games.risk.rules.government import players, turns
from lawspeaker.procedure import proposals, secret_ballots, voting
from lawspeaker.procedure.proposals import AUTHOR, URGENT, Proposal

rule = Rule("risk/voting", "Voting", needs=[turns.rule], includes=[voting.rule, secret_ballots.rule])
CLOSING_SEAT = rule.attribute("closing_seat", of=Proposal, holds=str | None, seen_by=EVERYONE)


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
