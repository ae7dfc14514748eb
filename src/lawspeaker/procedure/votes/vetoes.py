"""The Leader may vote Veto, which rejects a proposal there and then. An urgent matter, such as an appeal or a disputed
result, cannot be vetoed."""

from lawspeaker.engine import Game, Rule, View
from lawspeaker.procedure import ballot_kinds, leader, offices, proposals, voting
from lawspeaker.procedure.ballot_kinds import BallotKind

rule = Rule("procedure/vetoes", "The Leader's veto", needs=[voting.rule], brings=[leader.rule])
VETO = rule.add(ballot_kinds.KINDS, BallotKind("veto", "Veto", "no"))


@rule.refuse(voting.Vote)
def only_the_leader_vetoes(game: View, vote: voting.Vote) -> str | None:
    if vote.ballot != VETO:
        return None
    if game[proposals.URGENT, vote.proposal]:
        return "An urgent matter cannot be vetoed."
    return offices.unless_holder(game, vote.actor, leader.LEADER)


@rule.after(voting.Vote)
def a_veto_rejects_it(game: Game, vote: voting.Vote) -> None:
    if vote.ballot == VETO:
        voting.reject_outright(game, vote.proposal, "on the Leader's veto")
