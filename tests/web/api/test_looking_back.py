"""The routes for a game's past and its government."""

import pytest
from pydantic import TypeAdapter

from lawspeaker import rulesets
from lawspeaker.client import shapes
from lawspeaker.engine.values import HOUR
from lawspeaker.service import seating, tokens
from tests.stored_games import Party, new_account
from tests.web.api.calling import at


def got(party, who, path, shape):
    response = at(party, who, path)
    assert response.status_code == 200, response.json()
    TypeAdapter(shape).validate_json(response.content, strict=True)
    return response.json()


def passed(party, changes):
    party.do("ann", f'propose "Hats": {changes}')
    party.do("bob", f"vote yes {at(party, 'bob', '/proposals').json()[-1]['number']}")


@pytest.fixture(scope="module")
def hatted():
    """Hats came in, were reworded a day later and went a day after that."""
    party = Party(is_public=True)
    for changes in ("text Wear one.", "reword Hats: Wear two.", "repeal Hats; add 3 to points of bob"):
        passed(party, changes)
        party.hall.change(party.game, lambda admin: admin.set_clock(step=24 * HOUR))
    return party


def test_a_repealed_rule_has_its_history_and_is_in_the_rulebook_of_its_day(hatted):
    versions = got(hatted, "bob", "/rules/hats/history", list[shapes.Version])
    assert [(v["change"], v["proposals"]) for v in versions] == [("enacted", [1]), ("amended", [2]), ("repealed", [3])]
    for version, texts in zip(versions, (["Wear one."], ["Wear two."], []), strict=True):
        found = got(hatted, None, f"/rulebook?search=wear&as_of={version['time']}", list[shapes.Written])
        assert [rule["text"] for rule in found] == texts
    for form in ("md", "txt", "json"):
        exported = got(hatted, None, f"/rulebook/export?format={form}&as_of={versions[0]['time']}", shapes.Export)
        assert rulesets.read(exported["text"]).rules[-1][:2] == ("Hats", "Wear one.")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/rulebook?as_of=soon", 400),
        ("/rulebook/export?format=pdf", 400),
        ("/rules/coats/history", 404),
        ("/history/999/why", 400),
        ("/history/999/view", 400),
        ("/cases/1", 404),
    ],
)
def test_what_is_not_there_is_refused(hatted, path, status):
    assert at(hatted, "ann", path).status_code == status


def test_the_standings_follow_a_score(hatted):
    samples = got(hatted, None, "/standings", list[shapes.Standings])
    assert [samples[end]["numbers"]["points"] for end in (0, -1)] == [{"ann": 0, "bob": 0}, {"ann": 0, "bob": 3}]
    then = got(hatted, None, f"/history/{samples[0]['line']}/view", shapes.Position)
    assert then["proposals"] == []


def test_the_past_keeps_its_secrets():
    party = Party(is_public=True)
    party.do("ann", 'seal "Plan": Swordfish')
    party.do("bob", "roll 1d6")
    last = at(party, None, "/history").json()["lines"][-1]["number"]
    assert got(party, None, f"/history/{last}/why", list[shapes.Reason])[0]["dice"]
    paths = [f"/history/{line}/{end}" for line in range(1, last + 1) for end in ("view", "why", "why?private=1")]
    knows = {
        who: any("Swordfish" in at(party, who, path).text for path in paths) for who in ("ann", "bob", "host", None)
    }
    assert knows == {"ann": True, "bob": False, "host": False, None: False}


def test_a_case_and_a_secret_election():
    party = Party()
    passed(party, "enact regular-elections")
    passed(party, "new office Treasurer")
    party.do("ann", "elect bob as Treasurer")
    [own], [others] = (got(party, who, "/offices", list[shapes.Office]) for who in ("ann", "bob"))
    assert (own["name"], own["votes"], others["votes"]) == ("Treasurer", {"ann": "bob"}, {})
    party.do("ann", "cfj on voting: Proxies count.")
    party.do("bob", "judge 1 false: They do not.")
    [case] = got(party, "ann", "/cases", list[shapes.Case])
    assert (case["judge"], case["verdict"], case["cites"]) == ("bob", "false", ["procedure/voting"])
    assert got(party, "ann", "/cases/1", shapes.Case) == case


def test_a_host_dismisses_only_a_later_one_and_the_last_stays():
    party, later = Party(), new_account()
    party.do("host", "invite a host")
    seating.claim(party.hall, *seating.open_seats(party.game), later)
    party.tokens["later"], first = tokens.make(later, "tests"), party.accounts["host"].username
    assert got(party, "later", "/hosts", list[str]) == [first, later.username]
    assert at(party, "later", f"/hosts/{first}/dismiss", {}).status_code == 409
    assert at(party, "host", f"/hosts/{later.username}/dismiss", {}).json() == [first]
    assert at(party, "host", f"/hosts/{first}/dismiss", {}).status_code == 409
    assert at(party, "later", "/hosts").status_code == 404
