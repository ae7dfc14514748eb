"""A player may vote Deferential, which counts on whichever side the Leader's vote does. If the Leader has taken no
side, it counts towards the quorum, and for neither."""

from lawspeaker.engine import Game, Player, Rule, View
from lawspeaker.procedure import ballot_kinds, leader, offices, reviews, voting
from lawspeaker.procedure.ballot_kinds import BallotKind
from lawspeaker.procedure.proposals import Proposal

rule = Rule("procedure/deferential-votes", "Deferring to the Leader", needs=[voting.rule], brings=[leader.rule])
DEFERENTIAL = rule.add(ballot_kinds.KINDS, BallotKind("deferential", "Deferential"))


@rule.adjust(voting.follows)
def it_follows_the_leader(game: View, other: Player | None, voter: Player, proposal: Proposal) -> Player | None:
    return game[offices.HOLDER, leader.LEADER] if game[voting.BALLOT, (proposal, voter)] == DEFERENTIAL else other


@rule.whenever(offices.HOLDER)
def a_new_leader_may_settle_a_proposal(game: Game) -> None:
    reviews.ask_for_one(game)
