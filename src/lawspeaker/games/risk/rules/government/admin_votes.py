"""The Admin has a vote on every proposal that is made from now on. The host casts it, and otherwise it abstains. The
Admin is still no player."""

from lawspeaker.engine import EVERYONE, HOST, Count, Game, Player, Rule, View
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.proposals import Proposal

rule = Rule("risk/admin-votes", "A vote for the Admin", needs=[voting.rule])
LAST_WITHOUT = rule.variable("_last_proposal_without", holds=Count, default=0, seen_by=EVERYONE)


@rule.on_enact
def earlier_proposals_are_not_affected(game: Game) -> None:
    game[LAST_WITHOUT] = max(game.all(proposals.PROPOSALS), default=0)


@rule.adjust(voting.electorate)
def the_admin_votes(game: View, voters: tuple[Player, ...], proposal: Proposal) -> tuple[Player, ...]:
    return (*voters, HOST) if proposal > game[LAST_WITHOUT] else voters
