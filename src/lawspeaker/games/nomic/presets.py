"""Starting rules after the ways of three long-lived Nomics, and a plain set."""

from lawspeaker.engine import Game, Preset, adopting, core
from lawspeaker.games.nomic.rules import (
    claims_of_victory,
    deadlock,
    first_to_win,
    last_mover_judges,
    points,
    unanimity_lapses,
    winning,
)
from lawspeaker.procedure import (
    admin,
    admin_review,
    elections,
    leader,
    obey_rules,
    offices,
    players,
    precedence,
    proposal_scores,
    proposals,
    shares,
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
    judgement_by_vote,
    present_votes,
    queue,
    second_thoughts,
    threshold,
    turnout_quorum,
    vetoes,
    voting_strength,
)

DAY = 24

SIMPLE = [
    obey_rules.rule,
    precedence.rule,
    players.rule,
    proposals.rule,
    voting.rule,
    points.rule,
    winning.rule,
    admin.rule,
    admin_review.rule,
]

SUBER_IMMUTABLE = [
    obey_rules.rule,
    immutability.rule,
    proposals.rule,
    renumbering.rule,
    players.rule,
    admin.rule,
    admin_review.rule,
]
SUBER_MUTABLE = [
    proposing_in_turn.rule,
    voting.rule,
    authors_vote.rule,
    threshold.rule,
    unanimity_lapses.rule,
    points.rule,
    proposal_scores.rule,
    first_to_win.rule,
    mutable_limit.rule,
    rank.rule,
    last_mover_judges.rule,
    deadlock.rule,
]

AGORA_POWERS = {
    obey_rules.rule: "3",
    rank.rule: "3",
    power.rule: "3",
    players.rule: "3",
    proposals.rule: "3",
    voting.rule: "3",
    adoption_index.rule: "3",
    full_period.rule: "3",
    authors_vote.rule: "3",
    present_votes.rule: "3",
    endorsements.rule: "3",
    voting_strength.rule: "3",
    turnout_quorum.rule: "3",
    admin.rule: "3",
    admin_review.rule: "3",
    elections.rule: "2",
    idling.rule: "2",
    revision_numbers.rule: "1",
    points.rule: "1",
    winning.rule: "1",
}

BLOGNOMIC = [
    *SIMPLE,
    queue.rule,
    early_decisions.rule,
    second_thoughts.rule,
    daily_limit.rule,
    leader.rule,
    vetoes.rule,
    deferential_votes.rule,
    judgement_by_vote.rule,
    claims_of_victory.rule,
    idling.rule,
]


def number_from_101_and_201(game: Game) -> None:
    for first, rules, mutable in ((101, SUBER_IMMUTABLE, False), (201, SUBER_MUTABLE, True)):
        for number, rule in enumerate(rules, start=first):
            adopting.restate(game, rule.id, number=str(number), mutable=mutable)


def give_each_rule_its_power(game: Game) -> None:
    for rule, strength in AGORA_POWERS.items():
        adopting.restate(game, rule.id, power=strength, revision=0)


def the_first_seat_leads(game: Game) -> None:
    game.happen(offices.Installed((core.people(game) or game.players)[0], leader.LEADER))


PRESETS = {
    "simple": Preset("Propose at any time; more Yes than No passes.", SIMPLE),
    "suber": Preset(
        "After Peter Suber's original: turns, unanimity at first, immutable rules, and a race to 200 points.",
        SUBER_IMMUTABLE + SUBER_MUTABLE,
        {
            proposals.FIRST_NUMBER: 301,
            threshold.SHARE: shares.ALL,
            threshold.OF: "all voters",
            proposal_scores.OFFSET: 291,
        },
        opening=number_from_101_and_201,
    ),
    "agora": Preset(
        "After Agora: week-long votes with weights and endorsements, and rules that take more to change.",
        list(AGORA_POWERS),
        {voting.VOTE_HOURS: 7 * DAY, idling.SILENT_HOURS: 30 * DAY},
        opening=give_each_rule_its_power,
    ),
    "blognomic": Preset(
        "In BlogNomic's style: a quick queue of proposals, and a Leader with a veto.",
        BLOGNOMIC,
        {voting.VOTE_HOURS: 2 * DAY, proposals.OPEN_LIMIT: 2},
        opening=the_first_seat_leads,
    ),
}
