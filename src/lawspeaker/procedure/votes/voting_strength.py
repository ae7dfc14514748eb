"""Each player has a voting strength, which starts at {starting_strength}. A vote weighs as much as its voter's strength
at the count, but never less than nothing or more than {greatest_strength}."""

from lawspeaker.engine import EVERYONE, PLAYERS, Game, Player, Rule, Stage, View
from lawspeaker.procedure import reviews, voting
from lawspeaker.procedure.proposals import Proposal

rule = Rule("procedure/voting-strength", "Voting strength", needs=[voting.rule])
STARTING_STRENGTH = rule.parameter("starting_strength", 3)
GREATEST_STRENGTH = rule.parameter("greatest_strength", 15, least=1)
STRENGTH = rule.attribute("voting_strength", of=Player, holds=int, default=0, seen_by=EVERYONE)


@rule.equip
def all_start_alike(game: Game, player: Player) -> None:
    game[STRENGTH, player] = game[STARTING_STRENGTH]


@rule.adjust(voting.weight, stage=Stage.SET)
def a_vote_weighs_its_strength(game: View, weight: int, voter: Player, proposal: Proposal) -> int:
    return game[STRENGTH, voter] if game.exists(PLAYERS, voter) else game[STARTING_STRENGTH]


@rule.adjust(voting.weight, stage=Stage.LIMIT)
def within_bounds(game: View, weight: int, voter: Player, proposal: Proposal) -> int:
    return min(max(weight, 0), game[GREATEST_STRENGTH])


@rule.whenever(STRENGTH)
def a_new_strength_may_settle_a_proposal(game: Game) -> None:
    reviews.ask_for_one(game)
