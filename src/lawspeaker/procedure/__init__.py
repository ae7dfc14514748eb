"""Rules about rules, for any game.

`RULES` may be voted into any game that meets their needs. The other modules are parts that a rule
takes as its own with `includes`: sealed orders, stored choices, a provisional ending.
"""

from lawspeaker.engine import Rule
from lawspeaker.procedure import (
    admin,
    admin_review,
    courtesy,
    days_to_vote,
    elections,
    money,
    obey_rules,
    pause,
    players,
    pledges,
    precedence,
    proposal_prevails,
    proposals,
    regular_elections,
    retraction_fee,
    revising,
    secret_ballots,
    two_to_one_majority,
    voting,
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
    money.rule,
]


def with_procedure(rules: list[Rule]) -> list[Rule]:
    """A game's own rules, then every rule of procedure that none of them is or includes."""
    present = {part for rule in rules for part in rule.parts}
    return rules + [rule for rule in RULES if rule not in present]
