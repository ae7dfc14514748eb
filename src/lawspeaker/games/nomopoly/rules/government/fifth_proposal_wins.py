"""The rule of procedure, with its win reckoned beside every other."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.procedure import fifth_proposal_wins as portable

rule = Rule(
    "nomopoly/fifth-proposal-wins",
    portable.rule.title,
    text=portable.rule.text,
    needs=[game_end.rule],
    includes=[portable.rule],
)


@rule.carry_out(portable.Triumphs, overrides=[portable.the_game_is_theirs])
def the_author_qualifies(game: Game, triumph: portable.Triumphs) -> None:
    game_end.win(game, [triumph.player], f"proposal {triumph.number}")
