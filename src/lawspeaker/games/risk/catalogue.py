"""Nomic Risk's rules in the order in which they were proposed, and its presets."""

from lawspeaker.engine import Preset
from lawspeaker.games.risk.rules.armies import (
    buy_soldiers,
    grenadier_pikeman,
    lazy_shell,
    mercenaries,
    move,
    place_adjacent,
    place_anywhere,
    reinforcements,
    scuba_units,
    three_consecutive_moves,
    three_moves,
    unit_training,
    units,
)
from lawspeaker.games.risk.rules.buildings import (
    coastal_port,
    coral_rename,
    coral_stripper,
    missile_silo,
    port,
    scuba_buildings,
    structure_capture,
)
from lawspeaker.games.risk.rules.combat import (
    attack,
    conquest_fee,
    hit_points,
    medic,
    strongest_fight,
    undefended_capture,
)
from lawspeaker.games.risk.rules.economy import harvesting, money, no_stipend
from lawspeaker.games.risk.rules.government import (
    admin_pause,
    admin_proposals,
    admin_votes,
    conquest,
    elimination,
    late_join,
    no_elimination,
    one_proposal,
    paradox,
    play_on,
    players,
    proposal_reward,
    proposals,
    rule_priority,
    timeout_penalty,
    turn_limit,
    turns,
    two_proposals,
    two_proposals_weekly,
    voting,
)
from lawspeaker.games.risk.rules.land import (
    altitude,
    expanding_map,
    hex_map,
    islands,
    map_radius_cap,
    names_on_map,
    parallel_universe,
    territory_names,
    water,
    water_by_distance,
)
from lawspeaker.games.risk.rules.letters import digit_bonus, letter_odds_swap, letters, scrabble_scoring
from lawspeaker.games.risk.rules.space import icbm, space, space_shuttle
from lawspeaker.procedure import admin

BASE = [
    rule_priority.rule,
    admin.rule,
    players.rule,
    hex_map.rule,
    units.rule,
    turns.rule,
    turn_limit.rule,
    proposals.rule,
    voting.rule,
    elimination.rule,
    conquest.rule,
    paradox.rule,
]

ACCEPTED, REJECTED = True, False
# Proposals 1 to 55 of the game as it was first played, and how each vote went.
RECORD = [
    (no_elimination.rule, REJECTED),
    (proposal_reward.rule, ACCEPTED),
    (money.rule, ACCEPTED),
    (water.rule, ACCEPTED),
    (attack.rule, ACCEPTED),
    (place_anywhere.rule, REJECTED),
    (place_adjacent.rule, ACCEPTED),
    (letters.rule, ACCEPTED),
    (territory_names.rule, ACCEPTED),
    (harvesting.rule, ACCEPTED),
    (move.rule, ACCEPTED),
    (two_proposals_weekly.rule, REJECTED),
    (expanding_map.rule, ACCEPTED),
    (unit_training.rule, ACCEPTED),
    (water_by_distance.rule, ACCEPTED),
    (port.rule, ACCEPTED),
    (two_proposals.rule, ACCEPTED),
    (altitude.rule, REJECTED),
    (mercenaries.rule, ACCEPTED),
    (buy_soldiers.rule, REJECTED),
    (names_on_map.rule, REJECTED),
    (reinforcements.rule, ACCEPTED),
    (digit_bonus.rule, ACCEPTED),
    (space.rule, ACCEPTED),
    (grenadier_pikeman.rule, ACCEPTED),
    (undefended_capture.rule, ACCEPTED),
    (late_join.rule, REJECTED),
    (lazy_shell.rule, ACCEPTED),
    (coral_stripper.rule, ACCEPTED),
    (parallel_universe.rule, REJECTED),
    (timeout_penalty.rule, REJECTED),
    (three_consecutive_moves.rule, ACCEPTED),
    (scuba_units.rule, ACCEPTED),
    (space_shuttle.rule, ACCEPTED),
    (admin_votes.rule, REJECTED),
    (icbm.rule, ACCEPTED),
    (coral_rename.rule, ACCEPTED),
    (letter_odds_swap.rule, ACCEPTED),
    (islands.rule, ACCEPTED),
    (admin_proposals.rule, REJECTED),
    (three_moves.rule, ACCEPTED),
    (map_radius_cap.rule, REJECTED),
    (hit_points.rule, ACCEPTED),
    (conquest_fee.rule, REJECTED),
    (structure_capture.rule, ACCEPTED),
    (admin_pause.rule, ACCEPTED),
    (one_proposal.rule, ACCEPTED),
    (coastal_port.rule, REJECTED),
    (no_stipend.rule, ACCEPTED),
    (medic.rule, ACCEPTED),
    (scuba_buildings.rule, ACCEPTED),
    (strongest_fight.rule, ACCEPTED),
    (missile_silo.rule, REJECTED),
    (scrabble_scoring.rule, ACCEPTED),
    (play_on.rule, REJECTED),
]
AMENDMENTS = [rule for rule, _ in RECORD]


def after(number: int, summary: str = "") -> Preset:
    """A fresh game with every accepted proposal up to this number. One with no summary of its own is in no menu."""
    accepted = [rule for rule, was_accepted in RECORD[:number] if was_accepted]
    described = summary or f"The rules as they stood after proposal {number}."
    return Preset(described, BASE + accepted, amendments=accepted, featured=bool(summary))


FEATURED = {14: "Water, letters, harvests, Scouts and Artillery, with the rest still to vote on."}
PRESETS = {
    "final": after(len(RECORD), "All 39 accepted proposals: mercenaries, hit points, scuba units and satellites."),
    "initial": after(0, "One Soldier each, and no way to move or fight until you vote one in."),
    **{f"after-{number}": after(number, FEATURED.get(number, "")) for number in range(len(RECORD) + 1)},
}
