"""Instead of choosing a side, a player may endorse another voter. Their vote then counts on whichever side that voter's
does at the count, and with its own weight. If that leads to no vote, or round in a circle, it counts towards the
quorum, and for neither side."""

from lawspeaker.engine import OWNER, Action, Game, Player, Rule, View
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/endorsements", "Endorsing a voter", needs=[voting.rule])
ENDORSING = "to endorse "  # the ballot holds the name, and so is secret whenever ballots are


@rule.action("endorse {voter} on {proposal} [revision {revision}]", seen_by=OWNER)
class Endorse(Action, Business):
    """Vote however another player does."""

    voter: Player
    proposal: Proposal
    revision: int = 1

    def as_a_vote(self) -> voting.Vote:
        return voting.Vote(self.actor, ENDORSING + self.voter, self.proposal, self.revision)


@rule.bar(Endorse)
def there_must_be_a_vote(game: View, player: Player) -> str | None:
    return None if proposals.open_ones(game) else "Nothing is being voted on."


@rule.options(Endorse, "voter")
def the_others(game: View, player: Player) -> list[Player]:
    return [other for other in game.players if other != player]


rule.options(Endorse, "proposal")(voting.open_proposals)
rule.options(Endorse, "revision")(voting.the_current_revision)


@rule.refuse(Endorse)
def only_another_voter_is_endorsed(game: View, endorse: Endorse) -> str | None:
    if endorse.voter == endorse.actor or endorse.voter not in voting.electorate(game, endorse.proposal):
        return "Endorse someone else who has a vote on it."
    again = f"endorse {endorse.voter} on {endorse.proposal}"
    proposals.insist_on_the_revision(game, endorse.proposal, endorse.revision, again)
    refusal = game.objection(endorse.as_a_vote())
    return refusal.reason if refusal else None


@rule.carry_out(Endorse)
def it_is_a_vote(game: Game, endorse: Endorse) -> None:
    game.happen(endorse.as_a_vote())


@rule.adjust(voting.follows)
def it_follows_the_one_endorsed(game: View, other: Player | None, voter: Player, proposal: Proposal) -> Player | None:
    ballot = game[voting.BALLOT, (proposal, voter)] or ""
    return ballot.removeprefix(ENDORSING) if ballot.startswith(ENDORSING) else other
