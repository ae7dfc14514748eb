"""Players treat each other and the host with respect. The host may warn a player who does not, and a
player who has had {warnings_to_remove} warnings is removed from the game."""

from lawspeaker.engine import EVERYONE, Count, Game, Player, Prose, Rule, Sender, core
from lawspeaker.procedure import admin, players

rule = Rule("procedure/courtesy", "Courtesy", needs=[players.rule])
WARNINGS_TO_REMOVE = rule.parameter("warnings_to_remove", 2, least=1)
WARNINGS = rule.attribute("warnings", of=Player, holds=Count, default=0, seen_by=EVERYONE)


@rule.action("warn {player}: {reason}", text="The host warns {player}: {reason}", seen_by=EVERYONE, sender=Sender.HOST)
class Warn(admin.Power):
    """Warn a player for rudeness."""

    player: Player
    reason: Prose


@rule.carry_out(Warn)
def the_last_warning_removes(game: Game, warn: Warn) -> None:
    game[WARNINGS, warn.player] += 1
    if game[WARNINGS, warn.player] >= game[WARNINGS_TO_REMOVE]:
        game.happen(core.Left(warn.player))
