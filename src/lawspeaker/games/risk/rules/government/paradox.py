"""A player who cannot legally complete their turn wins, and the game ends. That is so when the rules demand results
that cannot all hold, or set each other off without end. A refused order, or a fault in the software, is no paradox.

Among people the result is provisional until all of them accept it or {accept_hours} pass."""

from lawspeaker.engine import Game, Rule, core
from lawspeaker.games.risk.rules.government import players, turns, victory

rule = Rule("risk/paradox", "Paradox", needs=[turns.rule], includes=[victory.rule])


@rule.after(core.Looped)
def an_endless_loop_is_an_impasse(game: Game, looped: core.Looped) -> None:
    seats = game[players.SEATS]
    # A loop at the start of a turn was undone along with that start, so the turn is the next seat's.
    coming = [*seats[game[turns.SEAT] + 1 :], *seats]
    player = game[turns.ON_TURN] or next((seat for seat in coming if seat in players.remaining(game)), None)
    if player:
        game.happen(turns.Impasse(player, "the rules set each other off without end", looped.rules))


@rule.carry_out(turns.Impasse)
def its_player_wins(game: Game, impasse: turns.Impasse) -> None:
    game.happen(victory.Decided("paradox", (impasse.player,)))
