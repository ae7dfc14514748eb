"""Nomic with no board: the rules are the whole game."""

from lawspeaker.engine import Catalogue
from lawspeaker.games.nomic.bot import play
from lawspeaker.games.nomic.presets import PRESETS
from lawspeaker.games.nomic.primer import HOW_TO_PLAY
from lawspeaker.procedure import voting, with_procedure

CATALOGUE = Catalogue(
    id="nomic",
    title="Nomic",
    summary="No board: propose, vote, and make the game up as you go.",
    how_to_play=HOW_TO_PLAY,
    rules=with_procedure(list(dict.fromkeys(rule for preset in PRESETS.values() for rule in preset.rules))),
    presets=PRESETS,
    turn_hours=voting.VOTE_HOURS,
    bot=play,
)
