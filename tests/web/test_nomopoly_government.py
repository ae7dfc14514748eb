import pytest

from lawspeaker.engine import Refusal
from lawspeaker.service import previews
from lawspeaker.web.visits import hall
from tests.web.tables import Table

PAGES = ("", "rules", "proposals", "proposals/1", "propose", "actions", "history", "replay", "feed", "offices")
ROUTES = ("", "rules", "proposals", "proposals/1", "history")


def shown_to(table, who):
    pages = [table.get(who, page) for page in PAGES]
    pages += [table.from_the_api(who, route) for route in ROUTES] if who != "anonymous" else []
    assert {page.status_code for page in pages} <= {200, 302, 403, 404}
    return " ".join(page.text for page in pages).lower()


@pytest.mark.slow
def test_a_ruleset_is_shown_only_to_its_subjects():
    table = Table("nomopoly", preset="still")
    table.do("host", "decree Agreed: enact rulesets")
    table.do("ann", "study travel")
    table.do("ann", 'propose "Handshake": in the travel ruleset; text Handshake on Fridays.')
    table.do("ann", "vote yes 1")
    for _ in ("open", "accepted"):
        assert "handshake" in shown_to(table, "ann")
        for outsider in ("bob", "anonymous"):
            assert "handshake" not in shown_to(table, outsider)
        with pytest.raises(Refusal):
            previews.ask(hall, table.game, "bob", 1, asker=1, pairs=1)
        hall.change(table.game, lambda admin: admin.set_clock(step=120 * 3600))


def test_one_who_withdrew_is_offered_the_way_back():
    table = Table("nomopoly", preset="still")
    table.do("host", "decree Agreed: enact player-status")
    table.post("bob", "do", command="post Farewell. Therefore, I Withdraw from Nomopoly V")
    assert 'value="rejoin"' not in table.get("bob").text
    hall.change(table.game, lambda admin: admin.set_clock(step=168 * 3600))
    assert 'value="rejoin"' in table.get("bob").text
    assert 'value="rejoin"' not in table.get("stranger").text
    table.post("bob", "do", command="rejoin")
    table.post("bob", "do", command="roll")
    assert "bob returns from the Null Space to A1." in table.history()
