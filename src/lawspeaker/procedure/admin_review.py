"""The host may undo an illegal action, along with everything that followed it. The undoing is public,
the history keeps what was undone, and any dice are rolled afresh."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Game, Prose, Rule, Sender
from lawspeaker.engine.rewinding import rewind
from lawspeaker.procedure import admin, ratification

rule = Rule("procedure/admin-review", "Undoing an illegal action", needs=[admin.rule])


@rule.action(
    "revert [line] {line}: {reason}",
    text="The host undoes everything from line {line} of the history on. The reason: {reason}",
    seen_by=EVERYONE,
    sender=Sender.HOST,
)
class Revert(admin.Power):
    """Undo the command behind a numbered line of the history, and all that came after it."""

    line: Annotated[int, Meta(ge=1)]
    reason: Prose


@rule.carry_out(Revert)
def put_the_game_back(game: Game, revert: Revert) -> None:
    ratifications = game[ratification.RATIFICATIONS]
    rewind(game, revert.line)
    if game[ratification.RATIFICATIONS] != ratifications:
        game.refuse("The game has been ratified since then, so that cannot be undone.")
