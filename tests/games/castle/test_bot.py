from random import Random

import pytest

from lawspeaker import games
from lawspeaker.engine import Admin, core, forms
from lawspeaker.games.castle.bot import play
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import moving, recruiting
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castle_defence, castles, ownership_bids
from lawspeaker.procedure import bots, sealed_orders
from lawspeaker.procedure.sealed_orders import Order, Send
from lawspeaker.simulation.playing import play_on, seat_bots

CASTLE = games.load("castle")


def holds(view, chance):
    return []


def plays_at_random(view, chance):
    kinds = [kind for kind in forms.available(view) if issubclass(kind, Order)]
    return [order for kind in chance.choices(kinds, k=12) if (order := bots.improvise(view, kind, chance))]


def beats(orders_of_rival, preset, seed, decree=None):
    """Whether the bot wins a duel. The seats change with the seed."""
    admin = seat_bots(CASTLE, preset, 2, seed)
    champion = admin.game.players[seed % 2]
    if decree:
        admin.bot = None
        admin.submit("host", f"decree Setting up: {decree}")

    def either(view, chance):
        actions = play(view, chance)
        if view.viewer != champion and Send in map(type, actions):
            return [bots.sheet(view, orders_of_rival(view, chance))]
        return actions

    admin.bot = either
    for _ in play_on(admin):
        assert not admin.faults
    return admin.game[core.OUTCOME] == "won" and admin.game[core.WINNERS] == (champion,)


@pytest.mark.parametrize("preset", CASTLE.presets)
def test_it_always_beats_a_player_who_holds(preset):
    assert all(beats(holds, preset, seed) for seed in range(3))


def test_with_no_faith_it_breaches_a_castle_by_magic():
    assert all(beats(holds, "full", seed, "repeal faith, experience") for seed in range(3))


def test_it_nearly_always_beats_a_player_who_orders_at_random():
    assert sum(beats(plays_at_random, "full", seed) for seed in range(10)) >= 9


def duel(green="2,2", red="7,7", decree=None):
    """Turn 1 of a classic game in which nobody moves unasked."""
    admin = Admin.found(CASTLE, ["Green", "Red"], preset="classic", seed=1, clock_rate=0)
    admin.submit("Green", f"castle at {green}")
    admin.submit("Red", f"castle at {red}")
    if decree:
        admin.submit("host", f"decree Setting up: {decree}")
    return admin


def orders(admin, kind, seed=0):
    (send,) = play(admin.view("Green"), Random(seed))
    admin.act(send)
    return [order for order in send.orders if isinstance(order, kind)]


def test_it_sends_one_sheet_and_then_has_nothing_to_do():
    admin = duel()
    assert orders(admin, Order)
    assert play(admin.view("Green"), Random(0)) == ()


def test_it_repairs_a_damaged_castle():
    admin = duel(decree="edit defence of Green to 5; edit gold of Green to 20")
    assert orders(admin, castle_defence.Repair) == [castle_defence.Repair("Green", 3)]


def test_it_bids_for_disputed_land_within_its_gold():
    sheets = [orders(duel("2,2", "3,3"), ownership_bids.Bid, seed) for seed in range(8)]
    assert {bid.square for bids in sheets for bid in bids} == {(2, 3), (3, 2)}
    assert all(sum(bid.gold for bid in bids) <= 2 for bids in sheets)


def test_it_turns_back_to_lift_a_siege():
    admin = duel(decree="edit square of 1 to 4,4; place knight for Red at 2,2")
    assert orders(admin, moving.Move) == [moving.Move("Green", 1, ((3, 3), (2, 2)))]


def test_it_judges_units_by_their_figures():
    rich = "edit gold of Green to 20; edit food of Green to 20; erect militia-hall for Green at 2,3"

    def favourite(decree):
        bought = [buy.kind for buy in orders(duel(decree=decree), recruiting.Buy)]
        return max(bought, key=bought.count)

    assert favourite(rich) == "knight"
    assert favourite(f"{rich}; set peasant_combat 6") == "peasant"


def test_free_units_do_not_flood_the_board():
    admin = seat_bots(CASTLE, "classic", 2, seed=1)
    admin.bot = None
    admin.submit("host", "decree Plenty: set knight_cost_gold 0; set knight_cost_food 0; set full_defence 1000")
    admin.bot = play
    for _ in play_on(admin):
        assert len(admin.game.all(units.UNITS)) <= 60
        if admin.game[turns.TURN] > 30:
            break
    assert admin.game[turns.TURN] > 30


def test_it_waits_for_a_person_and_never_keeps_them_waiting():
    admin = Admin.found(CASTLE, ["Green", "Red", "Blue"], preset="full", bots=["Red", "Blue"], seed=1, clock_rate=0)
    admin.bot = play
    while admin.game[castles.MUST_SITE, "Green"]:
        admin.act(*play(admin.view("Green"), Random(len(admin.entries))))
    for turn in range(1, 6):
        assert admin.game[turns.TURN] == turn
        assert admin.game.where(sealed_orders.HAS_SENT, True) == ["Blue", "Red"]
        admin.submit("Green", "hold")
        admin.submit("Green", "pass")
    assert not admin.faults
