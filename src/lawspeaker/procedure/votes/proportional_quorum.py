"""The quorum is {share} of the players who are neither away nor idle when voting opens, rounded up. Where that is half,
it is more than half. The author's vote counts towards it."""

from lawspeaker.engine import Rule, Stage, View
from lawspeaker.procedure import shares, voting
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.shares import Share

rule = Rule("procedure/proportional-quorum", "A quorum in proportion", needs=[voting.rule])
SHARE = rule.setting("share", Share, shares.HALF)


@rule.adjust(voting.quorum, stage=Stage.SET)
def a_share_of_those_present(game: View, quorum: int, proposal: Proposal) -> int:
    return shares.least_of(len(voting.reckoned(game, proposal)), game[SHARE])


@rule.adjust(voting.turnout, stage=Stage.SET)
def every_voter_counts(game: View, turnout: int, proposal: Proposal) -> int:
    return len(voting.ballots(game, proposal))
