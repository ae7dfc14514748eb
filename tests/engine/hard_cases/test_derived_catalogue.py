from lawspeaker.engine import Kind, Rule
from tests.small_games import decree, start

army = Rule("test/army", "The army", text="A Soldier costs {soldier_cost}.")
pikes = Rule("test/pikes", "Pikemen", text="A Pikeman costs {pikeman_cost}.", needs=[army])
scuba = Rule("test/scuba", "Scuba", text="Every land unit has a water twin, {surcharge} dearer.", needs=[army])


class UnitKind(Kind):
    cost: int
    domain: str = "land"


KINDS = army.kinds("kind of unit", UnitKind)
army.add(KINDS, UnitKind("soldier", "Soldier", cost=1))
pikes.add(KINDS, UnitKind("pikeman", "Pikeman", cost=3))
SURCHARGE = scuba.parameter("surcharge", 2)


@scuba.derive(KINDS)
def every_land_unit_has_a_twin(figures, kind):
    if kind.domain != "land":
        return []
    return [UnitKind(f"scuba-{kind.id}", f"Scuba {kind.name}", kind.cost + figures[SURCHARGE], "water")]


def prices(game):
    return {kind.id: kind.cost for kind in game.view("ann")[KINDS].values()}


def test_twins_follow_entries_that_are_enacted_repriced_and_repealed_later():
    game = start([army, scuba], [pikes])
    assert prices(game) == {"soldier": 1, "scuba-soldier": 3}
    decree(game, "enact pikes")
    assert prices(game) == {"soldier": 1, "pikeman": 3, "scuba-soldier": 3, "scuba-pikeman": 5}
    decree(game, "set pikes.pikeman_cost 10; set surcharge 1")
    assert prices(game) == {"soldier": 1, "pikeman": 10, "scuba-soldier": 2, "scuba-pikeman": 11}
    decree(game, "repeal pikes")
    assert prices(game) == {"soldier": 1, "scuba-soldier": 2}
    decree(game, "enact pikes; repeal scuba")
    assert prices(game) == {"soldier": 1, "pikeman": 3}
