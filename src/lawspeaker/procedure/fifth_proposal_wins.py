"""When a proposal whose number divides by {winning_multiple} is accepted, the player who made it wins. An appeal or
other urgent business does not count.

Among people a result is provisional until all of them accept it or {accept_hours} pass."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.procedure import ending, proposals

rule = Rule(
    "procedure/fifth-proposal-wins", "Every fifth proposal wins", needs=[proposals.rule], includes=[ending.rule]
)
WINNING_MULTIPLE = rule.parameter("winning_multiple", 5, least=1)


@rule.event(seen_by=EVERYONE)
class Triumphs(Event):
    player: Player
    number: int


@rule.after(proposals.Accepted)
def the_right_number_wins(game: Game, accepted: proposals.Accepted) -> None:
    if accepted.proposal % game[WINNING_MULTIPLE] == 0 and proposals.is_a_players_own(game, accepted.proposal):
        game.happen(Triumphs(accepted.author, accepted.proposal))


@rule.carry_out(Triumphs)
def the_game_is_theirs(game: Game, triumph: Triumphs) -> None:
    ending.declare(game, "won", [triumph.player])
