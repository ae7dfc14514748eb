"""The worked examples that need fractions, or a look inside an event. The others are scenarios."""

from fractions import Fraction as F
from itertools import product
from random import Random

import pytest

from lawspeaker.games.risk.odds import odds
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.combat import attack, hit_points
from lawspeaker.games.risk.rules.combat.chances import pairs_won
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.figures import clamped
from lawspeaker.games.risk.rules.land import hex_map, water, water_by_distance
from lawspeaker.games.risk.rules.letters import letters
from lawspeaker.games.risk.rules.space import demolition, space
from tests.games.risk.positions import decree, start, station

ARMED = "enact money, attack, harvesting, move, unit-training, grenadier-pikeman, lazy-shell, space"
S, A, P = "soldier", "artillery", "pikeman"
BATTLES = {
    "B1": ([S], [S], [F(7, 12), F(5, 12)]),
    "B2": ([S, S, S], [S], [F(49, 144), F(95, 144)]),
    "B3": ([S, S], [S, S], [F(581, 1296), F(35, 108), F(295, 1296)]),
    "B4": ([S, S, S], [S, S], [F(2275, 7776), F(2611, 7776), F(1445, 3888)]),
    "B5": ([A], [S], [F(7, 20), F(13, 20)]),
    "B6": ([S], [P], [F(19, 24), F(5, 24)]),
    "B7": (["harvester-peon"], ["harvester-peon"], [1, 0]),
    "B8": ([A, A, A], [P, P], [F(17111, 48000), F(16769, 48000), F(353, 1200)]),
    "B9": ([A, S, "scout"], [P, S], [F(5279, 12960), F(146, 405), F(1003, 4320)]),
    "B10": (["artillery-satellite"], ["satellite-hunter"], [F(3, 8), F(5, 8)]),
}


@pytest.mark.parametrize("example", BATTLES)
def test_the_odds_of_one_round(example):
    attackers, defenders, expected = BATTLES[example]
    admin = start(changes=ARMED)
    squad = station(admin, "Ann", 8, *attackers)
    station(admin, "Bob", 2, *defenders)
    order = (space.Intercept if example == "B10" else attack.Attack)("Ann", 8, 2, squad)
    assert admin.view("Ann").objection(order) is None
    assert list(odds(admin.view("Ann"), order).pairs_won) == expected


def test_the_odds_agree_with_counting_every_throw():
    chance = Random(1)
    for _ in range(40):
        sides = [tuple(chance.randint(1, 5) for _ in range(chance.randint(1, 3))) for _ in range(2)]
        pairs, sent = chance.randint(1, 3), len(sides[0])
        wins = []
        for throw in product(*(range(faces) for faces in (*sides[0], *sides[1]))):
            ranked = zip(sorted(throw[:sent], reverse=True), sorted(throw[sent:], reverse=True), strict=False)
            wins.append(sum(ours > theirs for ours, theirs in list(ranked)[:pairs]))
        exact = pairs_won(*sides, pairs)
        assert list(exact) == [F(wins.count(won), len(wins)) for won in range(len(exact))]
        assert sum(exact) == 1


def test_the_odds_use_the_dice_that_are_really_rolled_and_only_what_the_attacker_knows():
    admin = start(changes=f"{ARMED}, altitude")
    decree(admin, "edit height of 8 to 4; edit height of 2 to 1")
    station(admin, "Ann", 8, S, S)
    harvester, *_ = station(admin, "Bob", 2, S, A, S)
    decree(admin, f"edit harvesting of {harvester} to 2")
    order = attack.Attack("Ann", 8, 2)
    before = odds(admin.view("Ann"), order)
    assert (before.attack_dice, before.defence_dice, before.may_be_better) == ((9, 9), (10, 6), True)
    assert harvester in before.defenders
    admin.dice.scripted_faces = (9, 9, 10, 6)
    admin.act(order)
    assert harvester not in odds(admin.view("Ann"), order).defenders


def test_c2_a_chance_is_clamped():
    admin = start(changes="enact water; set water_percent 0; set extra_territories 450")
    decree(admin, "enact water-by-distance; set water_percent 30")
    far = hex_map.at(admin.game, (0, -11))  # 12 steps from (0, 1)
    shores = [hex_map.at(admin.game, point) for point in ((1, -11), (-1, -10), (-1, -11), (0, -12), (1, -12))]
    decree(admin, "; ".join(f"edit water of {shore} to yes" for shore in shores))
    assert water_by_distance.steps_from_the_centre(admin.game, far) == 12
    assert (water.water_chance(admin.game, far), clamped(104)) == (104, 100)


def test_c4_a_soldier_against_a_free_mercenary():
    """Every way that the fight can go is played out, with the chance of each round from the odds."""
    lose, win = pairs_won((6,), (6,), 2)
    total = 0
    for rounds in ((1, 1), (1, 0, 1), (0, 1, 1), (0, 0), (0, 1, 0), (1, 0, 0)):
        admin = start(changes="enact money, attack, harvesting, move, hit-points, mercenaries; set mercenary_percent 0")
        decree(admin, "edit hidden_mercenaries of 9 to 1")
        admin.dice.scripted_faces = tuple(face for won in rounds for face in ((2, 1) if won else (1, 1)))
        admin.submit("Ann", "move 8 to 9; fight")
        assert not admin.dice.scripted_faces
        if units.holder(admin.game, 9) == "Ann":
            assert admin.game[hit_points.HIT_POINTS, 1] == 2 - rounds.count(0)
            total += win ** sum(rounds) * lose ** rounds.count(0)
    assert total == F(325, 864)


@pytest.mark.parametrize(("preset", "e", "z"), [("after-8", F(3, 25), F(1, 70)), ("after-38", F(3, 50), F(1, 35))])
def test_c7_the_chance_of_a_letter(preset, e, z):
    chances = letters.chances(start(preset).game)
    assert (chances["E"], chances["Z"], sum(chances.values())) == (e, z, 1)


def test_c11_a_shortfall_is_shared_to_the_dollar():
    admin = start(changes=ARMED)
    station(admin, "Ann", 8, "harvester-peon", "lazy-shell")
    decree(admin, "edit resources of 8 to 3M")
    admin.submit("Ann", "harvest 8; end turn")
    admin.submit("Bob", "end turn")
    (paid,) = [h.event for entry in admin.entries for h in entry.happenings if type(h.event) is harvesting.Harvested]
    assert [share for _, share in paid.shares] == [545_455, 1_090_909, 1_363_636]
    assert admin.game[harvesting.RESOURCES, 8] == 0


@pytest.mark.parametrize(("satellites", "turns", "expected"), [(1, 2, F(1, 6)), (1, 3, F(29, 108)), (2, 2, F(65, 72))])
def test_c13_the_chance_of_a_demolition(satellites, turns, expected):
    game = start(changes=ARMED).game
    throws = [sum(dice) for dice in product(range(1, 7), repeat=satellites)]
    campaigns = list(product(throws, repeat=turns))
    fell = [any(demolition.falls(game, *two) for two in zip((0, *each), each, strict=False)) for each in campaigns]
    assert F(sum(fell), len(campaigns)) == expected


def test_c16_new_territories_are_numbered_in_direction_order():
    admin = start(changes="enact water, expanding-map; set water_percent 0")
    decree(admin, "edit territory of 1 to 35")
    positions = [hex_map.position(admin.game, territory) for territory in (35, 45, 46, 47)]
    assert positions == [(3, -3), (4, -3), (3, -4), (4, -4)]
    assert len(hex_map.territories(admin.game)) == 47
