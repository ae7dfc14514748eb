"""The Unicycle game: Gnomes fight over a unicycle, with sealed orders and no dice."""

from lawspeaker.boards.guide import Guided
from lawspeaker.engine import Catalogue
from lawspeaker.games.unicycle.bot import play
from lawspeaker.games.unicycle.catalogue import BOARD_GAME, NOMIC, PRESETS
from lawspeaker.games.unicycle.drawing.guide import UnicycleGuide
from lawspeaker.games.unicycle.drawing.territories import picture
from lawspeaker.games.unicycle.primer import HOW_TO_PLAY
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.procedure import with_procedure

CATALOGUE = Catalogue(
    id="unicycle",
    title="The Unicycle game",
    summary="Gnomes fight over a unicycle with sealed orders and no dice. Mind the Wheel: it turns.",
    how_to_play=HOW_TO_PLAY,
    rules=with_procedure(NOMIC + BOARD_GAME),
    presets=PRESETS,
    players=range(2, 9),
    turn_hours=turns.ORDER_HOURS,
    bot=play,
    board=Guided(picture, UnicycleGuide),
)
