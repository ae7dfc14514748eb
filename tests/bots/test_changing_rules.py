"""Every game's bot plays on, legally, whatever is done to the rules."""

import pytest

from lawspeaker import games
from lawspeaker.procedure import changes
from tests.bots.upheaval import play_through_upheaval


@pytest.mark.parametrize("name", games.names())
def test_no_bot_or_rule_fails_while_the_rules_change_at_random(name):
    catalogue = games.load(name)
    largest = max(catalogue.presets, key=lambda preset: len(catalogue.presets[preset].rules))
    kinds_made = set()
    for seed in range(8):
        admin, made = play_through_upheaval(catalogue, largest, seed, moves=200)
        assert not admin.faults, f"seed {seed}"
        kinds_made |= set(map(type, made))
    assert kinds_made == {changes.Enact, changes.Repeal, changes.SetParameter}
