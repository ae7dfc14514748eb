"""At the start of their turn, a player receives one Soldier for every {territories_per_soldier} territories that they
own, rounded down, and at least {least_reinforcement}."""

from lawspeaker.engine import Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.government import turns

rule = Rule("risk/reinforcements", "Reinforcements", needs=[units.rule])
TERRITORIES_PER_SOLDIER = rule.parameter("territories_per_soldier", 2, least=1)
LEAST = rule.parameter("least_reinforcement", 1, most=units.MOST_AT_ONCE)


@rule.query
def reinforcement(game: View, player: Player) -> int:
    return max(len(units.realm(game, player)) // game[TERRITORIES_PER_SOLDIER], game[LEAST])


@rule.during(turns.MUSTER)
def territories_raise_soldiers(game: Game) -> None:
    player = turns.player(game)
    units.receive(game, player, reinforcement(game, player), "the land that they hold")
