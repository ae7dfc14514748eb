"""For a proposal to be accepted, the share of {of} that is Yes must reach {share}. Where that is half, Yes must
exceed it. Players who are away or idle are counted only if they vote."""

from typing import Literal

from lawspeaker.engine import Rule, Stage, View
from lawspeaker.procedure import voting
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.shares import Share

rule = Rule("procedure/threshold", "The threshold", needs=[voting.rule])
SHARE = rule.setting("share", Share, (2, 3))
OF = rule.setting("of", Literal["the votes cast", "all voters"], "the votes cast")


@rule.adjust(voting.share_of_votes, stage=Stage.SET)
def so_much_of_the_votes(game: View, share: Share, proposal: Proposal) -> Share:
    return game[SHARE] if game[OF] == "the votes cast" else share


@rule.adjust(voting.share_of_voters, stage=Stage.SET)
def or_of_the_voters(game: View, share: Share, proposal: Proposal) -> Share:
    return game[SHARE] if game[OF] == "all voters" else share
