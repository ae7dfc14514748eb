import pytest

from lawspeaker import games
from lawspeaker.engine import HOST, Admin
from lawspeaker.procedure import proposals


@pytest.mark.parametrize(("days", "least_yes"), [(2, 8), (5, 5), (8, 2)])
def test_the_yes_votes_needed_against_four(days, least_yes):
    players = [f"P{seat}" for seat in range(12)]
    admin = Admin.found(games.load("nomic"), players, clock_rate=0)
    admin.submit(HOST, "decree agreed: enact days-to-vote")
    for number, yes in enumerate((least_yes - 1, least_yes), start=1):
        admin.submit("P0", f'propose "Hats": days {days}; text Hats.')
        for voter, ballot in [*((p, "yes") for p in players[:yes]), *((p, "no") for p in players[-4:])]:
            admin.submit(voter, f"vote {ballot} {number}")
    admin.set_clock(step=days * 24 * 3600)
    assert [admin.game[proposals.STATUS, number] for number in (1, 2)] == ["rejected", "accepted"]
