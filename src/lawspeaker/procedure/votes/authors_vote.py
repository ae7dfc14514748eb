"""To make a proposal is not to vote for it. Its author votes like anyone else."""

from lawspeaker.engine import Rule, View
from lawspeaker.procedure import voting
from lawspeaker.procedure.proposals import Proposal

rule = Rule("procedure/authors-vote", "Authors cast their own votes", needs=[voting.rule])


@rule.adjust(voting.author_counts_as_yes)
def nothing_goes_without_saying(game: View, counts: bool, proposal: Proposal) -> bool:
    return False
