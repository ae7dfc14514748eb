"""When a proposal whose number divides by {winning_multiple} is accepted, the player who made it wins. An office cannot
win, and an appeal or other urgent business does not count. Like any result among people, it is provisional for up to
{accept_hours}."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.procedure import fifth_proposal_wins as portable

rule = Rule(
    "nomopoly/fifth-proposal-wins",
    portable.rule.title,
    needs=[game_end.rule],
    includes=[portable.rule],
)


@rule.carry_out(portable.Triumphs, overrides=[portable.the_game_is_theirs])
def the_author_qualifies(game: Game, triumph: portable.Triumphs) -> None:
    game_end.win(game, [triumph.player], f"proposal {triumph.number}")
