"""An author who votes No on their own proposal rejects it there and then. That does not hold for an urgent matter,
such as an appeal or a disputed result."""

from lawspeaker.engine import Game, Rule
from lawspeaker.procedure import ballot_kinds, proposals, voting

rule = Rule("procedure/second-thoughts", "Second thoughts", needs=[voting.rule])


@rule.after(voting.Vote)
def its_author_sinks_it(game: Game, vote: voting.Vote) -> None:
    is_own = vote.actor == game[proposals.AUTHOR, vote.proposal] and proposals.is_a_players_own(game, vote.proposal)
    if is_own and vote.ballot == ballot_kinds.NO:
        voting.reject_outright(game, vote.proposal, "as its author is against it")
