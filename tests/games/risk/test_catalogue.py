"""The catalogue as a whole: its ids, presets, texts and figures."""

import csv
import hashlib
import re
from pathlib import Path
from random import Random

import pytest

from lawspeaker.engine import Admin, amending
from lawspeaker.games.risk import CATALOGUE
from lawspeaker.games.risk.catalogue import AMENDMENTS, BASE
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.buildings import buildings, missile_silo
from lawspeaker.games.risk.rules.government import players, turns
from lawspeaker.games.risk.rules.land import hex_map, water
from lawspeaker.games.risk.rules.letters import letters
from lawspeaker.procedure import proposals
from lawspeaker.simulation.scenario import play
from tests.games.risk.positions import decree, start

HERE = Path(__file__).parent
VOTES = list(csv.DictReader((HERE / "votes.csv").read_text().splitlines()))
BASE_IDS = "rule-priority admin players hex-map units turns turn-limit proposals voting elimination conquest paradox"
M = 1_000_000

# From, cost, turns, attack, defence, harvest, movement, surveys.
LAND_UNITS = {
    "Soldier": (None, None, None, 6, 6, M, "ordinary", True),
    "Scout": ("Soldier", 2 * M, 1, 3, 3, M, 4, True),
    "Artillery": ("Soldier", 4 * M, 2, 10, 10, 0, "slow", False),
    "Harvester Peon": ("Soldier", M, 0, 1, 1, 2 * M, "ordinary", True),
    "Grenade Thrower": ("Artillery", 2 * M, 1, 10, 10, 0, "slow", False),
    "Pikeman": ("Soldier", 2 * M, 1, 3, 12, 0, "ordinary", True),
    "Harvesting Peon Wearing Lazy Shell": ("Harvester Peon", 2 * M, 1, 3, 6, 2.5 * M, "ordinary", True),
    "Mobile ICBM": ("Soldier", 5 * M, 2, 9, 3, 0, "ordinary", True),
    "Fixed ICBM": (None, 3 * M, 2, 5, 7, 0, "fixed", False),
    "Medic": ("Soldier", 3 * M, 1, 3, 3, 0, "ordinary", True),
}
SPACE_UNITS = {
    "Spy Satellite": ("Scout", 5 * M, 2, 0, 0, 0, 10, True),
    "Artillery Satellite": ("Artillery", 5 * M, 2, 12, 6, 0, "slow", False),
    "Satellite Hunter": ("Soldier", 5 * M, 2, 8, 8, 0, "ordinary", False),
    "Demolition Satellite": ("Soldier", 10 * M, 3, 0, 6, 0, "ordinary", False),
    "Space Shuttle": ("Spy Satellite", M, 1, 0, 0, 0, 10, True),
}


def in_force(admin):
    return [standing.rule.short_id for standing in admin.game.rules]


def test_the_catalogue_is_the_base_game_and_the_55_proposals():
    assert [rule.short_id for rule in BASE + AMENDMENTS] == BASE_IDS.split() + [row["id"] for row in VOTES]
    assert next(iter(CATALOGUE.presets)) == "final"


@pytest.mark.parametrize("number", range(56))
def test_a_preset_holds_what_was_accepted_by_then_each_younger_than_the_last(number):
    admin = start(f"after-{number}")
    accepted = [row["id"] for row in VOTES[:number] if row["outcome"] == "accepted"]
    assert in_force(admin) == BASE_IDS.split() + accepted
    assert [standing.edition for standing in admin.game.rules[12:]] == list(range(1, len(accepted) + 1))
    admin.submit("Ann", "end turn")
    assert (admin.game[turns.ON_TURN], admin.faults) == ("Bob", [])


def test_voting_on_all_55_leads_from_initial_to_final():
    played, final = play(HERE.parents[2] / "examples" / "risk-all-proposals.play").admin, start("final")
    for row in VOTES:
        kept = [
            played.game[cell, int(row["number"])] for cell in (proposals.AUTHOR, proposals.REMARK, proposals.STATUS)
        ]
        assert kept == [row["proposer"], f"{row['yes']} to {row['no']}", row["outcome"]]
    assert in_force(played) == in_force(final) == in_force(start("after-54"))
    assert played.game.law.values == final.game.law.values


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_new_game_joins_every_player_to_territory_3(seats):
    for seed in range(4):
        game = Admin.found(CATALOGUE, list("ABCDEF"[:seats]), seed=seed).game
        starts = [units.territories(game, player) for player in game[players.SEATS]]
        assert starts == [[(8, 10, 12, 14, 16, 18)[6 * seat // seats]] for seat in range(seats)]
        reached = {3}
        for _ in range(44):
            reached |= {t for r in reached for t in hex_map.adjacent(game, "A", r) if not game[water.IS_WATER, t]}
        assert {first for (first,) in starts} <= reached
        assert len(hex_map.territories(game)) == 44


@pytest.mark.parametrize("rule", BASE + AMENDMENTS, ids=lambda rule: rule.short_id)
def test_a_text_shows_exactly_its_rules_parameters(rule):
    assert set(re.findall(r"{(\w+)}", rule.text)) == set(rule.all_parameters)


def test_a_text_shows_the_figure_that_a_later_amendment_set():
    game = start("final").game
    texts = {standing.rule.short_id: game.law.text(standing.rule, standing) for standing in game.rules}
    assert "A Port costs $4,000,000 and takes 2 turns" in texts["port"]
    assert "is paid $0 as" in texts["money"]
    assert "digit from 2 to 3 with a chance of 10%, one of AEIOU with 30%" in texts["letters"]


def test_the_26_types_of_unit():
    kinds = start("final").game[units.KINDS]
    found = {
        k.name: (
            k.domain, k.upgrades_from and kinds[k.upgrades_from].name, k.cost, k.turns, k.attack, k.defence,
            k.harvest or 0, k.steps or k.pace, k.surveys,
        )
        for k in kinds.values()
    }  # fmt: skip
    assert found == {
        **{name: ("land", *row) for name, row in LAND_UNITS.items()},
        **{f"Scuba {name}": ("water", row[0] and f"Scuba {row[0]}", *row[1:]) for name, row in LAND_UNITS.items()},
        "Coral Stripper": ("water", None, 1.5 * M, 1, 1, 1, 2 * M, "ordinary", True),
        **{name: ("space", *row) for name, row in SPACE_UNITS.items()},
    }


def test_the_buildings_and_missiles():
    game = start("final", "enact coastal-port, missile-silo").game
    on_land = {
        "Port": (4, 2),
        "Spaceport": (10, 3),
        "Hospital": (6, 2),
        "Coastal Port": (2, 1),
        "Missile Silo": (10, 3),
    }
    twins = {f"Scuba {name}": (cost + 2, time) for name, (cost, time) in on_land.items()}
    assert {k.name: (k.cost / M, k.turns) for k in game[buildings.KINDS].values()} == on_land | twins
    missiles = {k.id: (k.cost / M, k.turns, k.range) for k in game[missile_silo.KINDS].values()}
    assert missiles == {"neutron": (2.5, 1, 3), "chemical": (1.5, 1, 6), "cruise": (5, 2, 3)}


def test_the_word_list_is_the_published_one():
    listing = "".join(f"{word.lower()}\n" for word in sorted(letters.words()))
    assert len(letters.words()) == 79_551
    assert hashlib.sha256(listing.encode()).hexdigest() == (
        "a558305a98c152c93edf8b915111ab26a7aff0bea583ed9bb4835dd831c88b79"
    )


@pytest.mark.parametrize("seed", range(3))
def test_amendments_come_and_go_in_any_order_and_leave_nothing(seed):
    admin, chance = start(), Random(seed)
    tables, figures = set(admin.game.law.stored), admin.game.law.values
    for verb, argument, wanted in (("enact", "enacting", False), ("repeal", "repealing", True)):
        while waiting := [rule for rule in AMENDMENTS if (rule.id in admin.game.law.rules) == wanted]:
            possible = [rule for rule in waiting if not amending.obstacle(admin.game, **{argument: [rule]})]
            decree(admin, f"{verb} {chance.choice(possible).short_id}")
            admin.submit(admin.game[turns.ON_TURN], "end turn")
    assert (in_force(admin), admin.game.law.values, admin.faults) == (BASE_IDS.split(), figures, [])
    assert set(admin.snapshot().tables) <= tables
