"""Nomic with no board: the rules are the whole game."""

from lawspeaker.engine import Catalogue, Preset
from lawspeaker.games.nomic.bot import play
from lawspeaker.games.nomic.rules import points, winning
from lawspeaker.procedure import (
    admin,
    admin_review,
    obey_rules,
    players,
    precedence,
    proposals,
    voting,
    with_procedure,
)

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

CATALOGUE = Catalogue(
    id="nomic",
    title="Nomic",
    summary="No board: propose, vote, and make the game up as you go.",
    rules=with_procedure(SIMPLE),
    presets={"simple": Preset("Propose at any time; more Yes than No passes.", SIMPLE)},
    turn_hours=voting.VOTE_HOURS,
    bot=play,
)
