"""What the standings say of each player."""

from lawspeaker.boards.guide import Guide
from lawspeaker.engine import Player
from lawspeaker.games.castle.rules.government.proposals import HAS_PASSED
from lawspeaker.games.castle.rules.land.castles import HAS_PICKED, MUST_SITE, NAME
from lawspeaker.procedure.sealed_orders import HAS_SENT

STAGES = {HAS_PICKED: "site picked", MUST_SITE: "picking a site", HAS_SENT: "orders sent", HAS_PASSED: "passed"}


class CastleGuide(Guide):
    shown_elsewhere = (*STAGES, NAME)

    def seats(self) -> dict[Player, str]:
        view = self.view
        return {
            player: next((words for stage, words in STAGES.items() if view[stage, player]), "")
            for player in view.players
        }
