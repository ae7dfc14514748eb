"""Who knows when the timebomb goes off."""

from lawspeaker import games
from lawspeaker.engine import HOST, Admin
from lawspeaker.engine.imagining import imagine
from lawspeaker.engine.values import HOUR
from lawspeaker.games.nomopoly.rules.creatures.timebomb.fuse import RunsOut

VIEWERS = ("Ann", "Bob", "Cat", HOST, None)


def armed(seed=1):
    players = ["Ann", "Bob", "Cat"]
    admin = Admin.found(
        games.load("nomopoly"), players, preset="still", seed=seed, clock_rate=0, wall_clock=lambda: 946_684_800.0
    )
    admin.game._dice.scripted_picks = ("m12",)
    admin.submit(HOST, "decree Test: enact timebomb")
    return admin


def in_the_know(admin):
    return [viewer for viewer in VIEWERS if admin.view(viewer).timers(RunsOut)]


def test_it_is_known_to_those_who_have_been_near_since_the_last_blast():
    admin = armed()
    [(_, due)] = admin.game.timers(RunsOut)
    assert 48 * HOUR <= due - admin.now() <= 96 * HOUR
    assert in_the_know(admin) == []
    admin.submit(HOST, "decree Test: send Ann to M28; send Bob to M12; send Cat to A12")
    admin.submit(HOST, "decree Test: send Ann to A2; send Bob to A3")
    assert in_the_know(admin) == ["Ann", "Bob"]
    assert admin.view("Ann").timers(RunsOut) == [(RunsOut(), due)]
    admin.game._dice.scripted_picks = ("m12",)
    admin.set_clock(step=due - admin.now() + 24 * HOUR)
    assert admin.game.timers(RunsOut)
    assert in_the_know(admin) == []


def test_a_copy_of_the_game_keeps_it_only_for_one_who_knows():
    one, other = armed(1), armed(2)
    assert one.game.timers(RunsOut) != other.game.timers(RunsOut)
    assert imagine(one, "Ann", 5).game.timers(RunsOut) == imagine(other, "Ann", 5).game.timers(RunsOut) != []
    one.submit(HOST, "decree Test: send Ann to M12")
    assert imagine(one, "Ann", 5).game.timers(RunsOut) == one.game.timers(RunsOut)
