"""A player who has moved may not attack for the rest of that turn."""

from lawspeaker.engine import Player, Rule, View
from lawspeaker.games.risk.rules.armies import move
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.land import hex_map

rule = Rule("risk/attacks-first", "Attacks come first", needs=[move.rule])
TOO_LATE = "You may not attack once you have moved."


@rule.bar(attack.Offensive)
def no_attack_after_a_move(game: View, player: Player) -> str | None:
    return TOO_LATE if all(game.each(move.MOVES_MADE, hex_map.maps(game))) else None


@rule.refuse(attack.Offensive)
def each_map_is_judged_apart(game: View, order: attack.Offensive) -> str | None:
    return TOO_LATE if game[move.MOVES_MADE, hex_map.map_of(order.origin)] else None
