"""One person holds one seat. The host may admit a newcomer, who enters between turns with all that a
player starts with, and may pass a seat to a new person with all that it holds. A player may resign."""

from lawspeaker.engine import CANCEL, EVERYONE, Cancel, Game, Rule, View
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.procedure import players

rule = Rule("castle/players", "Players", includes=[players.rule])
WAITING = rule.variable("newcomers", holds=tuple[str, ...], default=(), seen_by=EVERYONE)


@rule.replace(players.Arrives)
def a_newcomer_waits_for_the_turn_to_end(game: Game, arrives: players.Arrives) -> Cancel | None:
    if not game[turns.UNDER_WAY]:
        return None
    game[WAITING] += (arrives.name,)
    return CANCEL


@rule.adjust(players.expected)
def those_waiting_are_expected(game: View, expected: tuple[str, ...]) -> tuple[str, ...]:
    return expected + game[WAITING]


@rule.during(turns.RECESS)
def newcomers_enter(game: Game) -> None:
    waiting, game[WAITING] = game[WAITING], ()
    for name in waiting:
        game.happen(players.Arrives(name))
