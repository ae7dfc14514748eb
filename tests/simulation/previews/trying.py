"""Previews of games in memory, with no worker process."""

import pytest

from lawspeaker import scripting
from lawspeaker.engine import Admin
from lawspeaker.procedure import proposals
from lawspeaker.simulation import scenario
from lawspeaker.simulation.previews import pairs
from lawspeaker.simulation.previews.case import case_of
from lawspeaker.simulation.previews.glance import glance
from tests.scripting import tables

AT_THE_THIRD_TURN = """
SHARE = rule.variable("share", holds=int, default=0, seen_by=EVERYONE)

@rule.during(turns.TURN_END)
def share_it_out(game: Game) -> None:
    game[SHARE] = 12 // (3 - game[turns.TURN])
"""


def game(name, players=("Ann", "Bob", "Cy"), seed=1, **options):
    return Admin.found(scripting.load_game(name), players, seed=seed, clock_rate=0, **options)


def propose(admin, changes="", body=None, rule="", author="Ann"):
    source = body and tables.script(admin, body, rule=rule)
    admin.submit(author, f'propose "Trial": {changes}' if changes else 'propose "Trial"', source)
    return admin.game.all(proposals.PROPOSALS)[-1]


def preview(admin, subject, viewer="Ann", wanted=0):
    case = case_of(admin, viewer, subject)
    found = glance(case, wanted)
    if found.is_finished:
        return found
    return pairs.with_games(found, case, [pairs.play_pair(case, seed) for seed in range(1, found.pairs_wanted + 1)])


def replayed(text, folder):
    (folder / "fault.play").write_text(text)
    with pytest.raises(scenario.ScenarioFailed) as failure:
        scenario.play(folder / "fault.play")
    return str(failure.value)
