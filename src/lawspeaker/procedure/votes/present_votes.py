"""A player may vote Present. That counts towards the quorum, and for neither side."""

from lawspeaker.engine import Rule
from lawspeaker.procedure import ballot_kinds, voting
from lawspeaker.procedure.ballot_kinds import BallotKind

rule = Rule("procedure/present-votes", "Voting Present", needs=[voting.rule])
rule.add(ballot_kinds.KINDS, BallotKind("present", "Present"))
