"""While a proposal is being voted on, each voter knows only their own ballot. All are published after the count."""

from lawspeaker.engine import EVERYONE, Event, Game, Prose, Rule, View
from lawspeaker.engine.audience import Crowd
from lawspeaker.engine.rule import veil
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.proposals import AUTHOR, Proposal

rule = Rule("procedure/secret-ballots", "Secret ballots", needs=[voting.rule])


@rule.event("The ballots on {proposal}: {ballots}.", seen_by=proposals.those_concerned)
class Unsealed(Event):
    proposal: Proposal
    ballots: Prose


@veil(rule, voting.BALLOT)
def a_ballot_is_secret_until_the_count(game: View, key: tuple[Proposal, str]) -> list[str] | Crowd:
    proposal, voter = key
    # Once no more are taken, whoever is to tally them by hand must be able to read them.
    is_open = game[proposals.STATUS, proposal] == "voting" and voting.takes_votes(game, proposal)
    return [voter] if is_open else EVERYONE


@veil(rule, voting.Vote)
def so_is_the_casting_of_it(game: View, vote: voting.Vote) -> list[str]:
    return [vote.actor]


@rule.redraw(voting.BALLOT)
def an_author_is_taken_to_vote_yes(game: Game) -> None:
    for proposal in proposals.open_ones(game):
        key = (proposal, game[AUTHOR, proposal])
        if key[1] in voting.electorate(game, proposal) and voting.author_counts_as_yes(game, proposal):
            game[voting.BALLOT, key] = game[voting.BALLOT, key] or "yes"


@rule.after(proposals.Closed)
def the_ballots_are_published(game: Game, closed: proposals.Closed) -> None:
    cast = voting.ballots(game, closed.proposal)
    for voter in game.players:
        game[voting.BALLOT, (closed.proposal, voter)] = cast.get(voter)
    if cast and closed.status in ("accepted", "rejected"):
        game.happen(Unsealed(closed.proposal, ", ".join(f"{voter} {ballot}" for voter, ballot in cast.items())))
