"""Nomic Risk: a war game on a growing hex map, which starts almost empty and is voted into being."""

from lawspeaker.boards.guide import Guided
from lawspeaker.engine import Catalogue
from lawspeaker.games.risk.bot import play
from lawspeaker.games.risk.catalogue import AMENDMENTS, BASE, PRESETS
from lawspeaker.games.risk.drawing.guide import RiskGuide
from lawspeaker.games.risk.drawing.territories import picture
from lawspeaker.games.risk.primer import HOW_TO_PLAY
from lawspeaker.games.risk.rules.government import turn_limit
from lawspeaker.procedure import with_procedure
from lawspeaker.procedure.votes import full_period

CATALOGUE = Catalogue(
    id="risk",
    title="Nomic Risk",
    summary="Spread over a growing map, harvest, spell words for troops and conquer. On your turn, change the rules.",
    how_to_play=HOW_TO_PLAY,
    rules=with_procedure(BASE + AMENDMENTS, without=[full_period.rule]),  # its votes never close early
    presets=PRESETS,
    players=range(2, 7),
    turn_hours=turn_limit.TURN_HOURS,
    bot=play,
    board=Guided(picture, RiskGuide),
)
