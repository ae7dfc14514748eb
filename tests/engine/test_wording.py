import pytest

from lawspeaker.engine import counted
from lawspeaker.engine.notation import Period
from lawspeaker.engine.values import duration


def test_things_are_counted_in_english():
    things = [(1, "Pikeman"), (2, "Pikeman"), (2, "Artillery"), (0, "turn"), (1_000_000, "hour")]
    assert [counted(*thing) for thing in things] == [
        "1 Pikeman",
        "2 Pikemen",
        "2 Artillery",
        "0 turns",
        "1000000 hours",
    ]


@pytest.mark.parametrize("hours", [1 / 3600, 0.25, 1.5, 96, 1000, 100_000, 20.5])
def test_a_length_of_time_reads_back_as_it_is_written(hours):
    assert Period.hours_in(duration(hours)) == pytest.approx(hours)
