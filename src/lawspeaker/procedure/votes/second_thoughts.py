"""An author who votes No on their own proposal rejects it there and then."""

from lawspeaker.engine import Game, Rule
from lawspeaker.procedure import ballot_kinds, proposals, voting

rule = Rule("procedure/second-thoughts", "Second thoughts", needs=[voting.rule])


@rule.after(voting.Vote)
def its_author_sinks_it(game: Game, vote: voting.Vote) -> None:
    if vote.ballot == ballot_kinds.NO and vote.actor == game[proposals.AUTHOR, vote.proposal]:
        voting.reject_outright(game, vote.proposal, "as its author is against it")
