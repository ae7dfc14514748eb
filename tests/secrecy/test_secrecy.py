"""Every installed game, in every preset, keeps its secrets. A new game needs only its list in `secrets/`."""

from itertools import islice

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from lawspeaker import games
from lawspeaker.engine import HOST
from tests.secrecy.checking import check, first_points_with
from tests.secrecy.listing import secrets_of
from tests.secrecy.recording import PRESETS, SEEDS, recorded


@pytest.mark.parametrize(("name", "preset"), PRESETS)
@settings(max_examples=8, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(data=st.data())
def test_what_a_viewer_may_not_know_changes_nothing_that_they_get(name, preset, data):
    recording = recorded(name, preset, data.draw(st.sampled_from(SEEDS), label="seed"))
    point = data.draw(st.sampled_from(recording.points), label="point")
    viewer = data.draw(st.sampled_from([*recording.players, HOST, None]), label="viewer")
    check(recording, secrets_of(name), point, viewer, data.draw(st.integers(0, 2**32), label="luck"))


@pytest.mark.parametrize("name", games.names())
def test_each_listed_secret_arises_and_is_varied_in_every_way_that_fits_it(name):
    secrets = secrets_of(name)
    catalogue = games.load(name)
    presets = sorted(
        (preset for game, preset in PRESETS if game == name), key=lambda preset: -len(catalogue.presets[preset].rules)
    )
    for secret in secrets:
        wanted = {"imagined", "scrambled"}
        wanted |= {"resealed"} if secret.sealed_by else set()
        wanted |= {"redrawn"} if secret.drawn else set()
        recordings = (recorded(name, preset, seed) for preset in presets for seed in SEEDS)
        occasions = ((recording, point) for recording in recordings for point in first_points_with(secret, recording))
        for recording, point in islice(occasions, 10):
            # Whoever moves next is the player with most to gain from a leak.
            mover = recording.entries[point].commands[0].actor if recording.entries[point].commands else None
            for viewer in dict.fromkeys([mover, HOST, None]):
                varied = check(recording, secrets, point, viewer, luck=point)
                wanted -= {way for way, which in varied if which == secret}
            if not wanted:
                break
        assert not wanted, f"{secret.name}: never {' or '.join(sorted(wanted))}"


def test_a_game_with_no_list_fails():
    with pytest.raises(AssertionError, match="must list its secrets"):
        secrets_of("unlisted")
