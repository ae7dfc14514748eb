"""A proposal that binds only some players is theirs alone. The others see that its number is taken, and no more.

A game's rule includes this part, adjusts `proposals.binds`, and calls `follow_the_members` when they may have changed.
"""

from typing import Any

from lawspeaker.engine import EVERYONE, Attribute, Game, Player, Rule, Stage, View, amending
from lawspeaker.engine.audience import Crowd
from lawspeaker.engine.rule import veil
from lawspeaker.procedure import proposals, reviews, voting
from lawspeaker.procedure.proposals import AUTHOR, PROPOSALS, Proposal, binds

rule = Rule("procedure/closed-circles", "Proposals for some players", needs=[proposals.rule, voting.rule])

_KEPT = [cell for part in (proposals.rule, voting.rule) for cell in part.stored.values() if isinstance(cell, Attribute)]
_TOLD = [kind for part in (proposals.rule, voting.rule) for kind in part.events if "proposal" in kind.__struct_fields__]


def only_its_members_read_it(game: View, key: Any) -> tuple[Player, ...] | Crowd:
    members = binds(game, key[0] if type(key) is tuple else key)
    return EVERYONE if members is None else members


def _author_alone(game: View, propose: proposals.Propose) -> list[Player]:
    return [propose.actor]


for _cell in _KEPT:
    veil(rule, _cell)(only_its_members_read_it)
for _kind in _TOLD:
    veil(rule, _kind)(proposals.those_concerned)
veil(rule, proposals.Propose)(_author_alone)


@rule.adjust(voting.electorate, stage=Stage.LIMIT)
def only_its_members_vote(game: View, voters: tuple[Player, ...], proposal: Proposal) -> tuple[Player, ...]:
    members = binds(game, proposal)
    return voters if members is None else tuple(voter for voter in voters if voter in members)


def follow_the_members(game: Game) -> None:
    """Whoever has left a circle loses their votes and proposals in it, and its rules bind those who are in it now."""
    for proposal in proposals.open_ones(game):
        if (members := binds(game, proposal)) is not None:
            for outsider in (player for player in game.players if player not in members):
                game[voting.BALLOT, (proposal, outsider)] = None
            if game[AUTHOR, proposal] not in members:
                proposals.close(game, proposal, "withdrawn", "its author is no longer bound by it")
            reviews.ask_about(game, [proposal], voting.is_ready)
    for standing in game.rules:
        if standing.members is not None and standing.proposals:
            amending.confine(game, standing.rule, binds(game, standing.proposals[0]) or ())


@rule.on_repeal
def what_was_secret_goes_unread(game: Game) -> None:
    amending.amend(game, repeal=[s.rule for s in game.rules if s.members is not None and s.proposals])
    for proposal in game.all(PROPOSALS):
        if binds(game, proposal) is not None:
            game.cancel(voting.VotingCloses(proposal))
            game.destroy(PROPOSALS, proposal)
