"""agora-tallies.csv holds figures from the record that Agora's players keep at github.com/AgoraNomic/assessor."""

import csv
from pathlib import Path

import pytest

from lawspeaker import games
from lawspeaker.engine import HOST, Admin, report
from lawspeaker.engine.values import HOUR
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.votes import threshold, voting_strength

# Enough voters to make up any tally in the record, with none above Agora's greatest strength.
FOR = {f"For {seat}": strength for seat, strength in enumerate([15] * 12 + [8, 4, 2, 1])}
AGAINST = {f"Against {seat}": strength for seat, strength in enumerate([15] * 8 + [8, 4, 2, 1])}


def making_up(total, bench):
    for voter, strength in bench.items():
        if strength <= total:
            total -= strength
            yield voter


def test_the_agora_preset_decides_1001_real_proposals_as_agora_did():
    with Path(__file__).with_name("agora-tallies.csv").open() as file:
        record = list(csv.DictReader(file))
    admin = Admin.found(games.load("nomic"), [*FOR, *AGAINST], preset="agora", clock_rate=0)
    game = admin.game
    for voter, strength in (FOR | AGAINST).items():
        admin.submit(HOST, f'decree "Strengths": edit voting_strength of "{voter}" to {strength}')
    assert game[voting_strength.GREATEST_STRENGTH] == 15

    for number, row in enumerate(record, start=1):
        admin.submit(
            "For 0", f'propose "{row["proposal"]}": index {row["adoption_index"]}; edit points of "For 0" to 1'
        )
        for ballot, bench in (("for", FOR), ("against", AGAINST)):
            for voter in making_up(int(row[ballot]), bench):
                admin.submit(voter, f"vote {ballot} {number}")
        silent = [voter for voter in game.players if not game[voting.BALLOT, (number, voter)]]
        for voter in silent[: max(voting.shortfall(game, number), 0)]:  # every one of them was quorate
            admin.submit(voter, f"vote present {number}")
        admin.set_clock(step=7 * 24 * HOUR)

    outcomes = {"adopted": "accepted", "rejected": "rejected"}
    assert len(record) == 1001
    assert [(game[proposals.STATUS, n], game[proposals.REMARK, n]) for n in game.all(proposals.PROPOSALS)] == [
        (outcomes[row["outcome"]], f"{row['for']} to {row['against']}") for row in record
    ]


def passed(admin, changes):
    admin.submit("Ann", f'propose "Hats": {changes}')
    number = admin.game.all(proposals.PROPOSALS)[-1]
    for voter in admin.game.players:
        admin.submit(voter, f"vote yes {number}")
    admin.set_clock(step=7 * 24 * HOUR if admin.game[proposals.STATUS, number] == "voting" else 0)
    assert admin.game[proposals.STATUS, number] == "accepted"


def hats(admin):
    return next(rule for rule in report.whole(admin.view(None))["rules"] if rule["id"] == "hats")


@pytest.mark.parametrize(
    ("preset", "players", "first", "then", "revision"),
    [
        ("simple", ["Ann", "Bob"], 10, 10, None),
        ("suber", ["Ann"], 301, 303, None),
        ("agora", ["Ann", "Bob"], 21, 21, 2),
    ],
)
def test_an_amended_rule_is_numbered_by_the_scheme_and_its_first_number_still_leads_to_it(
    preset, players, first, then, revision
):
    admin = Admin.found(games.load("nomic"), players, preset=preset, clock_rate=0)
    passed(admin, "text Hats on Fridays.")
    assert hats(admin)["number"] == first
    passed(admin, f"reword {first}: Hats on Mondays.")
    passed(admin, f"reword rule {first}: Hats on Sundays.")
    assert (hats(admin)["number"], hats(admin)["revision"], hats(admin)["text"]) == (then, revision, "Hats on Sundays.")


def test_rules_that_one_proposal_changes_get_numbers_of_their_own():
    admin = Admin.found(games.load("nomic"), ["Ann"], preset="suber", clock_rate=0)
    passed(admin, "set threshold.share 2/3; set threshold.of the votes cast; set voting.quorum 0; text Hats.")
    numbers = [admin.game.law.rules[rule].cited_as for rule in ("house/hats", threshold.rule.id, voting.rule.id)]
    assert numbers == ["301", "301.2", "301.3"]


def test_rank_goes_by_mutability_then_power_then_number():
    admin = Admin.found(games.load("nomic"), ["Ann"], preset="suber", clock_rate=0)
    admin.submit(HOST, "decree Agreed: enact power")
    admin.submit(HOST, "decree Agreed: empower 210 to 2; transmute 212")
    ranked = dict.fromkeys(standing.cited_as for standing in admin.game.law.holders.values())
    assert [number for number in ranked if number in ("101", "201", "202", "210", "212")] == [
        "101", "212", "210", "201", "202",
    ]  # fmt: skip
