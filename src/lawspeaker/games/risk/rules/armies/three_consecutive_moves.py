"""A player may make several moves on their turn, now {moves_per_turn}, one straight after another. Any other order to
units or buildings forfeits the rest. A unit may take part in each. A player who has moved may not attack."""

from lawspeaker.engine import OWNER, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import attacks_first, move
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map

rule = Rule("risk/three-consecutive-moves", "Three moves in a row", includes=[attacks_first.rule])
rule.sets(move.MOVES_PER_TURN, 3)
# Private, since the order that broke the run may be a secret.
FORFEITED = rule.attribute("_forfeited", of=tuple[Player, int], holds=bool, default=False, seen_by=OWNER)


@rule.after(turns.BoardOrder)
def another_order_breaks_the_run(game: Game, order: turns.BoardOrder) -> None:
    for which, _ in () if isinstance(order, move.Move) else game.items(move.MOVES_MADE):
        game[FORFEITED, (order.actor, which)] = True


@rule.refuse(move.Move)
def moves_come_in_one_run(game: View, order: move.Move) -> str | None:
    broken = game[FORFEITED, (order.actor, hex_map.map_of(order.origin))]
    return "Your moves must come in a row, and you have given another order since." if broken else None


@rule.after(turns.Ended)
def each_turn_has_its_own_run(game: Game, ended: turns.Ended) -> None:
    game.clear(FORFEITED)
