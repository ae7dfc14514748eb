"""Games that differ only in what the asker cannot know give the same preview."""

from random import Random

import msgspec
import pytest

from lawspeaker import games
from lawspeaker.engine import HOST
from lawspeaker.engine.commands import Parts
from lawspeaker.procedure.changes import AddScript, Change
from lawspeaker.simulation.previews.case import case_of
from tests.scripting import tables
from tests.secrecy import twins
from tests.secrecy.listing import secrets_of
from tests.secrecy.recording import Recording
from tests.simulation.previews.trying import game, preview, propose

TESTS_THE_LAIR = """
@rule.during(turns.TURN_END)
def fail_if_it_is_there(game: Game) -> None:
    if game[dragon.LAIR] is not None:
        raise ValueError(str(game[dragon.LAIR]))
"""
PLOTS = """
from typing import Annotated

PLOTS = rule.pieces("plot", seen_by=OWNER)
Plot = Annotated[int, PLOTS]
PLOTTER = rule.attribute("plotter", of=Plot, holds=Player, seen_by=OWNER, is_owner=True)

@rule.action("plot {hours}", seen_by=OWNER)
class Hatch(Action):
    hours: int

@rule.event(seen_by=OWNER)
class Ripens(Event):
    player: Player
    plot: Plot

@rule.carry_out(Hatch)
def hatch_it(game: Game, hatch: Hatch) -> None:
    plot = game.create(PLOTS)
    game[PLOTTER, plot] = hatch.actor
    game.schedule(Ripens(hatch.actor, plot), hours=hatch.hours)
"""


def encoded(admin, viewer, subject):
    case = case_of(admin, viewer, subject)
    return case.key(), msgspec.json.encode(case)


def test_a_script_that_tests_the_lair_learns_nothing_from_the_findings_or_the_scenario():
    found = []
    for seed, lair, orders in ((1, (9, 9), "hold"), (2, (1, 8), "move 2 to 7,8")):
        admin = game("castle", ["Ann", "Bob"], seed, wall_clock=lambda: 0.0)
        admin.dice.scripted_picks = (lair,)
        admin.submit("Ann", "castle 4,2")
        admin.submit("Bob", "castle 7,7")
        source = tables.script(admin, TESTS_THE_LAIR, rule="reads=[dragon.LAIR]")
        admin.submit("Bob", orders)
        found.append(preview(admin, [AddScript("Ann", source)]))
    assert found[0].verdict == "faults"
    assert found[0] == found[1]


def test_hidden_pieces_and_timers_leave_no_id_count_or_order_behind():
    cases = []
    for seed, plots_of_bob in ((1, []), (2, [5, 900, 7])):
        admin = tables.enact(game("nomic", seed=seed, wall_clock=lambda: 0.0), PLOTS)
        for hours in (100, 200, 300):
            for theirs in plots_of_bob:
                admin.submit("Bob", f"plot {theirs}")
            admin.submit("Ann", f"plot {hours}")
        number = propose(admin, "add 1 to points of Ann")
        cases.append([encoded(admin, viewer, number) for viewer in ("Ann", HOST, None, "Bob")])
    assert cases[0][:3] == cases[1][:3]
    assert cases[0][3] != cases[1][3]


@pytest.mark.parametrize("name", games.names())
def test_in_the_middle_of_any_game_other_secrets_give_the_same_case(name):
    secrets, catalogue, chance = secrets_of(name), games.load(name), Random(1)
    recording = Recording(catalogue, catalogue.preset_name(None), 5, secrets, most_entries=60)
    sealing = {command: secret.examples for secret in secrets for command in secret.sealed_by}
    for point in chance.sample(recording.points, 4):
        real = recording.at(point)
        for viewer in (recording.players[-1], None):
            draft = Parts(Change).read(real.view(HOST), "text Hats.")
            others = (
                twins.scrambled(recording, real, viewer, chance),
                twins.resealed(recording, point, viewer, sealing, chance),
            )
            assert {encoded(twin, viewer, draft) for twin in others if twin} == {encoded(real, viewer, draft)}
