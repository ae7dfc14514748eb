from collections import Counter
from hashlib import blake2b, sha256

import pytest

from lawspeaker.engine import EVERYONE, Event, Rule, core, report
from lawspeaker.engine.dice import Dice
from tests.small_games import start, told

HOUR = 3600
rule = Rule("test/bells", "Bells", text="Bells ring.")


@rule.event("Bell {number} rings.", seen_by=EVERYONE)
class Rings(Event):
    number: int


@rule.on_enact
def hang_the_bells(game):
    for number, hours in ((3, 5), (1, 2), (2, 2)):
        game.schedule(Rings(number), hours=hours)


@rule.after(Rings)
def the_first_sets_another(game, rings):
    if rings.number == 1:
        game.schedule(Rings(4), hours=1)


class Wall:
    time = 0.0

    def __call__(self):
        return self.time


def rung(game):
    return [(line.text, line.time / HOUR) for line in game.history(None) if "rings" in line.text]


def test_overdue_timers_fire_in_order_at_their_own_times_before_the_next_command():
    wall = Wall()
    game = start([rule], clock_rate=1, wall_clock=wall)
    wall.time = 10 * HOUR
    game.submit("ann", "roll d1")
    assert rung(game) == [("Bell 1 rings.", 2), ("Bell 2 rings.", 2), ("Bell 4 rings.", 3), ("Bell 3 rings.", 5)]
    assert told(game)[-1] == "ann rolls 1d1: 1."


def test_the_clock_can_be_sped_up_and_stopped_and_never_runs_back():
    wall = Wall()
    game = start([rule], clock_rate=4, wall_clock=wall)
    wall.time = HOUR / 2
    game.set_clock(rate=0)
    assert len(rung(game)) == 2
    wall.time = 100 * HOUR
    game.set_clock(rate=1)
    wall.time = 50 * HOUR
    assert (game.now(), len(rung(game))) == (2 * HOUR, 2)


def test_an_outage_counts_as_a_pause():
    wall = Wall()
    game = start([rule], clock_rate=1, wall_clock=wall)
    wall.time = 11 * HOUR
    game.excuse(1 * HOUR, 11 * HOUR)
    game.catch_up()
    assert rung(game) == []
    assert told(game)[-1] == "The server was down for 10 hours. Every deadline has moved back by as much."
    assert game.wall_time(game.next_due()) == 12 * HOUR


def test_a_draw_is_the_keyed_hash_of_its_counter():
    seed = bytes(range(32))
    number = int.from_bytes(blake2b((5).to_bytes(8), key=seed).digest())
    assert Dice(seed, counter=5).roll(3, 6) == tuple(number // 6**place % 6 + 1 for place in range(3))


@pytest.mark.parametrize("handful", [1, 600])
def test_dice_are_fair(handful):
    dice = Dice(b"fair")
    faces = Counter(face for _ in range(6000 // handful) for face in dice.roll(handful, 6))
    chi_squared = sum((faces[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # the 99.9th percentile at five degrees of freedom


def test_the_seeds_hash_comes_first_and_the_seed_only_at_the_end():
    game = start([], seed=None)
    seed, view = game.dice.seed, game.view("ann")
    assert sha256(seed).hexdigest() == view[core.SEED_HASH]
    assert seed.hex() not in str([report.whole(view), told(game, "ann")])
    game.intervene(lambda state: state.finish("drawn", []))
    assert report.whole(view)["seed"] == seed.hex()


def test_after_a_revert_the_dice_are_fresh():
    game = start([])
    game.submit("ann", "roll d1000000")
    first = game.history(None)[-1]
    game.submit("host", f"revert {first.number}: Rolled out of turn.")
    game.submit("ann", "roll d1000000")
    assert told(game)[-1] != first.text


def test_thousands_of_timers_that_fall_due_together_and_each_set_another_are_no_endless_loop():
    peal = Rule("test/peal", "Peal", text="Every bell has an echo.", needs=[rule])
    peal.after(Rings)(lambda game, rings: game.schedule(Rings(-rings.number)) if rings.number > 0 else None)
    game = start([rule, peal])
    game.intervene(lambda state: [state.schedule(Rings(number), hours=1) for number in range(10, 2_010)])
    game.set_clock(step=HOUR)
    assert sum(line.startswith("Bell") for line in told(game)) == 4_000
