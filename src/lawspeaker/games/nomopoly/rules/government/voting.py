"""Voting on a proposal is open for {vote_hours}. Each player, its author too, may cast a vote and change it, and nobody
else sees it until the count. More Yes than No accepts the proposal, and a tie rejects it. The quorum is {quorum}. The
author of an accepted proposal gets a Warp Bubble.

Bots never decide for people: with two or more people in the game they have no vote, and with one they vote Yes."""

from lawspeaker.engine import Game, Rule, View
from lawspeaker.games.nomopoly.rules.things import items, warp_bubbles
from lawspeaker.procedure import proposals, secret_ballots, voting
from lawspeaker.procedure.proposals import Proposal

rule = Rule("nomopoly/voting", "Voting", needs=[warp_bubbles.rule], includes=[voting.rule, secret_ballots.rule])
rule.sets(voting.VOTE_HOURS, 120)


@rule.adjust(voting.closes_early)
@rule.adjust(voting.author_counts_as_yes)
def nothing_is_taken_for_granted(game: View, taken: bool, proposal: Proposal) -> bool:
    return False


@rule.after(proposals.Accepted)
def the_author_gets_a_warp_bubble(game: Game, accepted: proposals.Accepted) -> None:
    if proposals.is_a_players_own(game, accepted.proposal):
        items.give(game, accepted.author, warp_bubbles.WARP_BUBBLE)
