"""A newcomer starts on the first square of A, and their twin on the first square of M. That is no landing and no
lap."""

from lawspeaker.engine import Rule, View
from lawspeaker.games.nomopoly.rules.creatures import evil_twins
from lawspeaker.games.nomopoly.rules.government import players

rule = Rule("nomopoly/start-first-square", "Newcomers start at the start", needs=[players.rule, evil_twins.rule])


@rule.adjust(players.starts_on_a_board)
def newcomers_start_as_founders_did(game: View, on_a_board: bool) -> bool:
    return True
