"""Each secret, as a pair of games that differ in nothing else. Bob and a spectator cannot tell them apart."""

from random import Random

import pytest

from lawspeaker.engine import HOST, imagining
from lawspeaker.games.risk.rules.armies import mercenaries, units
from lawspeaker.games.risk.rules.combat import hit_points
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.letters import letters
from tests.games.risk.positions import decree, start, station
from tests.secrecy.outputs import outputs, trials

RULES = """enact money, attack, harvesting, move, unit-training, mercenaries, undefended-capture, no-elimination, medic,
    three-consecutive-moves, letters, place-adjacent, reinforcements; set mercenary_percent 0""".replace("\n", "")
MEDIC, SCOUT, MERCENARY = 3, 4, 5


def order(text):
    return lambda admin: admin.submit("Ann", text)


def setting(attribute, key, value):
    return lambda admin: admin.intervene(lambda game: game.__setitem__((attribute, key), value))


PAIRS = {
    "a ballot": (order("vote yes 1"), order("vote no 1")),
    "letters": (setting(letters.RACK, "Ann", "CAT"), setting(letters.RACK, "Ann", "Q")),
    "resources": (setting(harvesting.RESOURCES, 8, 5), setting(harvesting.RESOURCES, 8, 6)),
    "harvesting": (order("move 8 to 9 with 4; harvest 8"), order("move 8 to 9 with 4")),
    "a free mercenary": (setting(mercenaries.LURKING, 1, 1), setting(mercenaries.LURKING, 3, 2)),
    "a route": (order("move 8 to 3 via 9 with 4"), order("move 8 to 3 via 19 7 1 with 4")),
    "experience": (setting(hit_points.EXPERIENCE, 1, 19), setting(hit_points.EXPERIENCE, 1, 3)),
    "a medic's mode": (order("switch 3 to manual"), order("switch 3 to manual; switch 3 to automatic")),
    "a standing offer": (order("offer 1M"), order("offer 2M")),
    "a withheld wage": (order("withhold 5"), order("withhold 5; pay 5")),
}


def position():
    admin = start(changes=RULES)
    assert station(admin, "Ann", 8, "medic", "scout", "soldier") == (MEDIC, SCOUT, MERCENARY)
    station(admin, "Bob", 2, "soldier", "soldier")
    decree(admin, f"edit wage of {MERCENARY} to 1; edit money of Bob to 9M")
    admin.submit("Ann", 'propose "Hats": text Hats are worn.')
    return admin


def everything(admin, viewer):
    view = admin.view(viewer)
    seen = outputs(admin, viewer, trials(view, [1, 3, 8], Random(1)))
    seen["history"] = [(line.text, line.rule) for line in seen["history"]]
    seen["marks"] = [hex_map.marks(view, territory) for territory in hex_map.territories(view)]
    seen["notes"] = [units.notes(view, unit) for unit in view.all(units.UNITS)]
    return seen


@pytest.mark.parametrize("secret", PAIRS)
def test_nobody_else_can_tell(secret):
    games = [position(), position()]
    for admin, deed in zip(games, PAIRS[secret], strict=True):
        deed(admin)
    assert games[0].snapshot().tables != games[1].snapshot().tables
    assert everything(games[0], None) == everything(games[1], None)
    for admin in games:
        admin.submit("Ann", "end turn")
    for viewer in ("Bob", HOST):
        assert everything(games[0], viewer) == everything(games[1], viewer)


def test_a_survey_and_a_sighting_show_their_age():
    admin = position()
    decree(admin, "enact space; edit resources of 1 to 7M; edit hidden_mercenaries of 1 to 1")
    (spy,) = station(admin, "Ann", 1, "spy-satellite")

    def shown(viewer):
        return [(mark.meaning, mark.stale) for mark in hex_map.marks(admin.view(viewer), 1)[1:]]

    assert sorted(shown("Ann")) == [("Mercenaries in hiding: 1", False), ("Resources $7,000,000", False)]
    admin.submit("Ann", f"move 1 to 4 with {spy}")
    decree(admin, "edit resources of 1 to 0; edit hidden_mercenaries of 1 to 0")
    assert sorted(shown("Ann")) == [
        ("Mercenaries in hiding: 1, as last seen in round 1", True),
        ("Resources $7,000,000, as last seen in round 1", True),
    ]
    assert shown("Bob") == shown(None) == [("Resources unknown", False)]


def test_an_imagined_copy_fits_what_its_viewer_knows_and_invents_the_rest():
    admin = start("final")
    decree(admin, "edit experience of 2 to 60")
    real, copy = admin.game, imagining.imagine(admin, "Ann", seed=5).game
    assert copy[harvesting.RESOURCES, 8] == real[harvesting.RESOURCES, 8]
    assert all(copy[harvesting.RESOURCES, territory] for territory in hex_map.territories(copy))
    assert copy.items(harvesting.RESOURCES) != real.items(harvesting.RESOURCES)
    assert [] != copy.items(mercenaries.LURKING) != real.items(mercenaries.LURKING)
    assert copy[hit_points.EXPERIENCE, 2] == 50
