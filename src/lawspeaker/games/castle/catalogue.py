"""CastleNomic's rules in the order that numbers them, and its presets."""

from lawspeaker.engine import Preset
from lawspeaker.games.castle.rules.armies import combat, elves, experience, faith, knights, leap, turn_order, units
from lawspeaker.games.castle.rules.economy import (
    buildings,
    chocolate,
    chocolate_reward,
    food_income,
    itemization,
    items,
    market_day,
    merchants_guild,
    mines_and_dwarves,
    resources,
)
from lawspeaker.games.castle.rules.government import (
    diplomacy_school,
    inactivity,
    players,
    proposals,
    turns,
    victory,
    voting,
)
from lawspeaker.games.castle.rules.land import board, castle_defence, castle_income, castles, ownership_bids, torus
from lawspeaker.games.castle.rules.magic import wizardry
from lawspeaker.games.castle.rules.wilds import dragon, princesses, raiders
from lawspeaker.procedure import admin, admin_review, courtesy, obey_rules, pause, precedence, proposal_prevails

BASE = [
    obey_rules.rule,
    proposal_prevails.rule,
    precedence.rule,
    admin_review.rule,
    admin.rule,
    players.rule,
    inactivity.rule,
    courtesy.rule,
    resources.rule,
    food_income.rule,
    board.rule,
    ownership_bids.rule,
    torus.rule,
    turns.rule,
    turn_order.rule,
    castles.rule,
    castle_income.rule,
    castle_defence.rule,
    units.rule,
    combat.rule,
    knights.rule,
    items.rule,
    proposals.rule,
    voting.rule,
    pause.rule,
    victory.rule,
    dragon.rule,
    princesses.rule,
    buildings.rule,
    faith.rule,
]
AMENDMENTS = [
    leap.rule,
    merchants_guild.rule,
    mines_and_dwarves.rule,
    elves.rule,
    market_day.rule,
    chocolate.rule,
    experience.rule,
    chocolate_reward.rule,
    wizardry.rule,
    itemization.rule,
    diplomacy_school.rule,
    raiders.rule,
]

PRESETS = {
    "classic": Preset("The ruleset as it stood in 2005. The other twelve rules wait to be voted in.", BASE),
    "full": Preset("Every rule that was ever proposed: wizards, raiders, mines and all.", BASE + AMENDMENTS),
    "recorded": Preset(
        "The classic rules as they were really played, with half the food.", BASE, {food_income.FOOD_PER_SQUARE: 1}
    ),
}
