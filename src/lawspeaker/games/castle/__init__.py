"""CastleNomic: castles, knights and a hidden dragon on a board whose edges meet."""

from lawspeaker.boards.guide import Guided
from lawspeaker.engine import Catalogue
from lawspeaker.games.castle.bot import play
from lawspeaker.games.castle.catalogue import AMENDMENTS, BASE, PRESETS
from lawspeaker.games.castle.drawing import picture
from lawspeaker.games.castle.guide import CastleGuide
from lawspeaker.games.castle.primer import HOW_TO_PLAY
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.procedure import with_procedure

CATALOGUE = Catalogue(
    id="castle",
    title="CastleNomic",
    summary="Raise knights, hunt the dragon and storm the other castles. Between turns, change the rules.",
    how_to_play=HOW_TO_PLAY,
    rules=with_procedure(BASE + AMENDMENTS),
    presets=PRESETS,
    players=range(2, 9),
    board=Guided(picture, CastleGuide),
    turn_hours=turns.ORDER_HOURS,
    bot=play,
)
