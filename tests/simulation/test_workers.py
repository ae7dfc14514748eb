"""The seed alone decides a result, wherever the games are played and whoever wrote the bots."""

import pytest

from lawspeaker.engine import Malformed
from lawspeaker.simulation.batch import simulate
from tests.manual import EXAMPLES

EXAMPLE = EXAMPLES / "bots/recruiter.py"


def played(*arguments, **named):
    summary = simulate(*arguments, **named)
    summary.seconds = 0
    return summary


@pytest.mark.slow
def test_a_cluster_and_any_number_of_processes_give_the_same_results():
    from distributed import LocalCluster

    batches = [{"game": "risk", "chaos": True, "games": 2}, {"game": "castle", "bots": [EXAMPLE], "games": 4}]
    alone = [played(**batch, players=2, workers=1) for batch in batches]
    assert [played(**batch, players=2, workers=2) for batch in batches] == alone
    quiet = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **quiet) as cluster:
        assert [played(**batch, players=2, cluster=cluster.scheduler_address) for batch in batches] == alone


def test_the_example_bot_plays_the_first_seat_and_loses_to_the_games_own():
    summary = played("castle", players=2, games=2, workers=1, bots=[EXAMPLE])
    assert (summary.faults, summary.wins_by_seat) == (0, [0, 2])


def test_a_failing_bot_is_reported_with_its_file(tmp_path):
    (file := tmp_path / "mine.py").write_text("def play(view, chance):\n    return 1 / 0\n")
    (report,) = played("nomic", players=2, games=1, bots=[file]).fault_reports
    assert "The bot of Bot1 failed" in report
    assert "mine.py, line 2" in report
    assert f"--bot {file}" in report


@pytest.mark.parametrize(
    ("source", "cause"), [(None, "Cannot read"), ("def play(:", "SyntaxError"), ("", "must define play")]
)
def test_a_file_that_is_no_bot_is_refused(tmp_path, source, cause):
    if source is not None:
        (tmp_path / "mine.py").write_text(source)
    with pytest.raises(Malformed, match=cause):
        simulate("nomic", bots=[tmp_path / "mine.py"])
