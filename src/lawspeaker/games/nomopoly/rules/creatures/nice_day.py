"""A player who is wished a nice day under some rule gains {gift}. Dweebles now appear on the first square of either
board, at random. One that leaves a square is grateful not to have been squashed, and wishes each player there a nice
day. Two players who both survive a duel with each other end it with the same wish."""

from lawspeaker.engine import Event, Game, Rule
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.creatures import dweebles, wishes
from lawspeaker.games.nomopoly.rules.creatures.wishes import Wished
from lawspeaker.games.nomopoly.rules.fighting import ax_duels
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.procedure.money import Dollars, grant

rule = Rule(
    "nomopoly/nice-day", "Have a nice day", needs=[dweebles.rule, ax_duels.rule, money.rule], includes=[wishes.rule]
)
GIFT = rule.setting("gift", Dollars, 100)


@rule.after(Wished)
def a_wish_pays(game: Game, wished: Wished) -> None:
    grant(game, wished.player, game[GIFT])


@rule.replace(dweebles.Hatched)
def on_either_board(game: Game, hatched: dweebles.Hatched) -> Event:
    return dweebles.Hatched(game.pick([boards.first(game, board) for board in boards.BOARDS]))


@rule.after(dweebles.Leaves)
def a_spared_dweeble_is_grateful(game: Game, leaves: dweebles.Leaves) -> None:
    for player in boards.players_on(game, leaves.square):
        game.happen(Wished("A Dweeble, thankful not to be squashed,", player))


@rule.after(ax_duels.Fought)
def survivors_wish_each_other_well(game: Game, duel: ax_duels.Fought) -> None:
    if isinstance(duel.attacker, str) and isinstance(duel.defender, str) and not duel.fatal:
        game.happen(Wished(duel.attacker, duel.defender))
        game.happen(Wished(duel.defender, duel.attacker))
