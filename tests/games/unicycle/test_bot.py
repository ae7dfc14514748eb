from random import Random

import pytest

from lawspeaker import games
from lawspeaker.engine import core
from lawspeaker.games.unicycle.bot.campaign import ORDERS
from lawspeaker.procedure import bots, pledges, sealed_orders
from lawspeaker.simulation.playing import play_on, seat_bots

CATALOGUE = games.load("unicycle")


def played(seed, players=4, preset="classic", bot=None):
    admin = seat_bots(CATALOGUE, preset, players, seed)
    admin.bot = bot or admin.bot
    commands = [command for entries in play_on(admin) for entry in entries for command in entry.commands]
    assert not admin.faults
    return admin.game, commands


def test_bots_conquer_the_board_with_every_kind_of_order_at_every_size_of_table():
    given = set()
    for players in range(2, 9):
        game, commands = played(6, players)
        assert game[core.OUTCOME] == "won"
        given |= {type(order) for command in commands for order in getattr(command, "orders", ())}
    assert given == set(ORDERS)


def test_bots_found_the_game_and_keep_their_pledge():
    game, _ = played(1, preset="founding")
    assert (game[core.OUTCOME], game[pledges.STATUS, 1]) == ("won", "kept")


def at_random(view, chance: Random):
    if view[sealed_orders.HAS_SENT, view.viewer] or not bots.may(view, sealed_orders.Send):
        return ()
    return [bots.sheet(view, [order for _ in range(20) for order in bots.new_order(view, chance)])]


@pytest.mark.slow
def test_one_bot_beats_three_that_give_legal_orders_at_random():
    def table(view, chance):
        return (CATALOGUE.bot if view.viewer == "Bot1" else at_random)(view, chance)

    assert [played(seed, bot=table)[0][core.WINNERS] for seed in range(5)] == [("Bot1",)] * 5
