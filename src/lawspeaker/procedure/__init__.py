"""Rules about rules, for any game.

`RULES` may be voted into any game that meets their needs. The other modules are parts that a rule
takes as its own with `includes`: sealed orders, stored choices, a provisional ending.
"""

from collections.abc import Collection

from lawspeaker.engine import Rule
from lawspeaker.procedure import (
    admin,
    admin_review,
    courtesy,
    days_to_vote,
    elections,
    fifth_proposal_wins,
    judiciary,
    leader,
    legistatic,
    money,
    obey_rules,
    pause,
    players,
    pledges,
    points,
    precedence,
    proposal_prevails,
    proposal_scores,
    proposals,
    regular_elections,
    rejection_payouts,
    retraction_fee,
    revising,
    secret_ballots,
    two_to_one_majority,
    voting,
)
from lawspeaker.procedure.pace import daily_limit, idling, proposing_in_turn
from lawspeaker.procedure.ruleset import immutability, mutable_limit, power, rank, renumbering, revision_numbers
from lawspeaker.procedure.votes import (
    adoption_index,
    authors_vote,
    deferential_votes,
    early_decisions,
    endorsements,
    full_period,
    hand_tally,
    judgement_by_vote,
    present_votes,
    proportional_quorum,
    queue,
    second_thoughts,
    threshold,
    turnout_quorum,
    vetoes,
    voting_strength,
)

RULES = [
    obey_rules.rule,
    proposal_prevails.rule,
    precedence.rule,
    admin_review.rule,
    admin.rule,
    players.rule,
    courtesy.rule,
    proposals.rule,
    voting.rule,
    pause.rule,
    revising.rule,
    secret_ballots.rule,
    elections.rule,
    regular_elections.rule,
    pledges.rule,
    two_to_one_majority.rule,
    days_to_vote.rule,
    retraction_fee.rule,
    rejection_payouts.rule,
    fifth_proposal_wins.rule,
    judiciary.rule,
    legistatic.rule,
    money.rule,
    threshold.rule,
    proportional_quorum.rule,
    turnout_quorum.rule,
    full_period.rule,
    early_decisions.rule,
    queue.rule,
    authors_vote.rule,
    voting_strength.rule,
    present_votes.rule,
    endorsements.rule,
    deferential_votes.rule,
    vetoes.rule,
    second_thoughts.rule,
    adoption_index.rule,
    hand_tally.rule,
    judgement_by_vote.rule,
    immutability.rule,
    mutable_limit.rule,
    power.rule,
    rank.rule,
    renumbering.rule,
    revision_numbers.rule,
    proposing_in_turn.rule,
    daily_limit.rule,
    idling.rule,
    leader.rule,
    points.rule,
    proposal_scores.rule,
]


def with_procedure(rules: list[Rule], *, without: Collection[Rule] = ()) -> list[Rule]:
    """A game's own rules, then every rule of procedure that none of them is, includes or has the name of."""
    present = {part for rule in rules for part in rule.parts} | {*without}
    names = {rule.short_id for rule in rules}
    return rules + [rule for rule in RULES if rule not in present and rule.short_id not in names]
