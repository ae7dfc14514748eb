"""A player may make several moves on their turn, now {moves_per_turn}, with any other orders between them. A player
who has moved may not attack."""

from lawspeaker.engine import Rule, View
from lawspeaker.games.risk.rules.armies import attacks_first, move, three_consecutive_moves

rule = Rule("risk/three-moves", "Three moves", includes=[attacks_first.rule])
rule.sets(move.MOVES_PER_TURN, 3)


@rule.refuse(move.Move, overrides=[three_consecutive_moves.moves_come_in_one_run])
def other_orders_may_come_between(game: View, order: move.Move) -> None:
    return None
