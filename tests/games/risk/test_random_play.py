"""Whatever legal orders are given, and whichever amendments come and go, the game holds together."""

import pytest

from lawspeaker.games.risk.rules.armies import mercenaries, units
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.combat import hit_points
from lawspeaker.games.risk.rules.government import players
from lawspeaker.games.risk.rules.land import expanding_map, hex_map, map_radius_cap, water, water_by_distance
from lawspeaker.procedure.money import MONEY
from tests.games.risk.random_play import random_play


def check(game):
    laws = game.law.rules
    for unit in game.all(units.UNITS):
        kind, owner, place = (game[attribute, unit] for attribute in units.DISPOSITIONS)
        assert owner in players.remaining(game)
        assert kind in game[units.KINDS]
        assert units.can_stand(game, kind, place)
        assert units.notes(game.view(None), unit) is not None
        if units.on_surface(game, unit):
            assert units.holder(game, place) == owner
            assert not game[mercenaries.LURKING, place] or place in game[mercenaries.hiding.ENCOUNTERS, owner]
        if expanding_map.rule.id in laws and map_radius_cap.rule.id not in laws:
            assert len(game[hex_map.BORDERS, place]) == 6
        if hit_points.rule.id in laws:
            assert 0 < game[hit_points.HIT_POINTS, unit] <= game[hit_points.LEVEL, unit] + 1
    for building in game.all(buildings.BUILDINGS):
        assert game[buildings.TYPE, building] in game[buildings.KINDS]
        assert units.holder(game, game[buildings.SITE, building]) in (None, game[buildings.KEEPER, building])
    assert all(balance >= 0 for _, balance in game.items(MONEY))


def check_the_map(game):
    player = game.players[0]
    for territory in hex_map.territories(game):
        assert hex_map.marks(game.view(player), territory)
        for other in hex_map.adjacent(game, player, territory):
            assert territory in hex_map.adjacent(game, player, other)
    if water_by_distance.rule.id in game.law.rules:
        steps = {which * hex_map.MAP_SPAN + 3: 0 for which in hex_map.maps(game)}
        reached = list(steps)
        for territory in reached:
            for other in set(water.overland(game, territory)) - set(steps):
                steps[other] = steps[territory] + 1
                reached.append(other)
        assert dict(game.items(water_by_distance.STEPS)) == steps


@pytest.mark.parametrize(("seed", "upheaval"), [(1, 0), (2, 0.05), (3, 0.15), (4, 0.3), (5, 0.3)])
def test_the_game_holds_together(seed, upheaval):
    for count, admin in enumerate(random_play(seed, 200, upheaval)):
        assert not admin.faults
        check(admin.game)
        if count % 20 == 0:
            check_the_map(admin.game)
    assert count > 50
