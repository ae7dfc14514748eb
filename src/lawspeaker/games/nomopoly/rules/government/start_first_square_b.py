"""Whoever joins is placed on the first square of A, and their twin on the first square of M."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.government import players, start_first_square

rival = start_first_square.rule
rule = Rule("nomopoly/start-first-square-b", "Placing new players", needs=rival.needs, conflicts=[rival])
rule.adjust(players.starts_on_a_board)(start_first_square.newcomers_start_as_founders_did)
